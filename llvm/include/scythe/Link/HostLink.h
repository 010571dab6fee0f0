//===- HostLink.h - What the host's linker takes ----------------*- C++ -*-===//

#ifndef SCYTHE_LINK_HOSTLINK_H
#define SCYTHE_LINK_HOSTLINK_H

#include "scythe/Object/DeviceCode.h"
#include "llvm/TargetParser/Triple.h"

namespace scythe {

inline constexpr llvm::StringLiteral NoStaticRuntime =
    "a static program cannot load GPU drivers, so the SYCL runtime is a shared "
    "library; remove -static";

struct HostLink {
  /// The linker and its arguments.
  std::vector<std::string> Argv;
  llvm::Triple Host;

  /// Whether it takes the options of link.exe. Otherwise it takes those of ld.
  bool isMicrosoft() const { return Host.isWindowsMSVCEnvironment(); }
  /// Whether the program, behind any symbolic link, has \p Word in its name.
  bool isNamed(llvm::StringRef Word) const;
  /// Whether it makes an object for another link, as with -r.
  bool isRelocatable() const;
  /// The last that ld's long \p Option is given, or empty.
  std::string valueOf(llvm::StringRef Option) const;
};

/// Whether any file that the linker could read holds device code. Files that do
/// not exist yet are passed over.
bool mayTakeDeviceCode(const HostLink &Link);

struct LinkedInputs {
  std::vector<DeviceCode> Code;
  /// Why each spare object that is not in Code cannot be read.
  std::vector<std::string> Unreadable;
};

enum class ArchiveMembers : uint8_t {
  /// A trial link tells which. The others are spare.
  Taken,
  All,
};

/// The device code of \p Link's inputs, in their order.
llvm::Expected<LinkedInputs> readLinkedInputs(const HostLink &Link,
                                              ArchiveMembers Members,
                                              DeviceCatalog &Catalog,
                                              bool Verbose);

} // namespace scythe

#endif
