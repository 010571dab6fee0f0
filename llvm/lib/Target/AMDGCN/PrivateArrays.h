//===- PrivateArrays.h - Arrays that could be in registers ------*- C++ -*-===//

#ifndef SCYTHE_TARGET_AMDGCN_PRIVATEARRAYS_H
#define SCYTHE_TARGET_AMDGCN_PRIVATEARRAYS_H

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

class Backend;

/// The code generator keeps a small array in registers even if it is indexed at
/// run time, but leaves one inside a struct, such as std::array, in scratch
/// memory. This gives each variable that is used as an array the type of one,
/// and moves it to registers if it fits.
void promotePrivateArrays(llvm::Function &F, const Backend &Target);

} // namespace scythe

#endif
