//===- ArchiveMembers.h - Members that are safe to read ---------*- C++ -*-===//

#ifndef SCYTHE_OBJECT_ARCHIVEMEMBERS_H
#define SCYTHE_OBJECT_ARCHIVEMEMBERS_H

#include "llvm/Object/Archive.h"

namespace scythe {

/// LLVM sees that a member ends outside the file only when it steps past it.
inline llvm::Expected<std::vector<llvm::object::Archive::Child>>
listMembers(const llvm::object::Archive &Library) {
  std::vector<llvm::object::Archive::Child> Members;
  llvm::Error Problem = llvm::Error::success();
  for (const llvm::object::Archive::Child &Member : Library.children(Problem))
    Members.push_back(Member);
  if (Problem)
    return Problem;
  return Members;
}

} // namespace scythe

#endif
