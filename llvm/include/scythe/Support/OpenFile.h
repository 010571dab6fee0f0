//===- OpenFile.h - A file descriptor with an owner -------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_OPENFILE_H
#define SCYTHE_SUPPORT_OPENFILE_H

#include <string>
#include <utility>

#include <unistd.h>

namespace scythe {

class OpenFile {
public:
  explicit OpenFile(int Descriptor = -1) : Descriptor(Descriptor) {}
  OpenFile(OpenFile &&Other) noexcept
      : Descriptor(std::exchange(Other.Descriptor, -1)) {}
  OpenFile &operator=(OpenFile &&Other) noexcept {
    std::swap(Descriptor, Other.Descriptor);
    return *this;
  }
  ~OpenFile() {
    if (*this)
      close(Descriptor);
  }

  explicit operator bool() const { return Descriptor >= 0; }
  int get() const { return Descriptor; }
  /// Opens it anew, even if it has no other name.
  std::string path() const {
    return "/proc/self/fd/" + std::to_string(Descriptor);
  }

private:
  int Descriptor;
};

} // namespace scythe

#endif
