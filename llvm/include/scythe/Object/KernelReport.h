//===- KernelReport.h - The kernels that a pass found -----------*- C++ -*-===//
//
// Every pass over a source file writes a report. They must agree, and the
// host's goes into the object file.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_OBJECT_KERNELREPORT_H
#define SCYTHE_OBJECT_KERNELREPORT_H

#include "scythe/IR/Kernel.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"

namespace scythe {

struct KernelDescription {
  /// Of its function in the device bitcode. Unique within one source file only.
  std::string Symbol;
  /// The symbol through which host code launches it. Unique in a program.
  std::string Descriptor;
  /// "file:line" of the user's function object.
  std::string Location;
  /// A hash of what it captures, and where.
  std::string Layout;
  KernelProperties Properties;
};

using KernelReport = std::vector<KernelDescription>;

/// Starts the name of every descriptor, so that a linker that cannot finish
/// device code names the cure when it fails.
inline constexpr llvm::StringLiteral DescriptorPrefix =
    "__scythe_link_with_clangxx_fsycl_to_get_kernel_";

llvm::json::Value toJSON(const KernelDescription &Kernel);
bool fromJSON(const llvm::json::Value &Value, KernelDescription &Kernel,
              llvm::json::Path Path);

llvm::Error writeKernelReport(llvm::StringRef Path, const KernelReport &Report);
llvm::Expected<KernelReport> readKernelReport(llvm::StringRef Path);

/// Fails unless \p Device holds each of the host's kernels, from the same place
/// and with the same layout.
llvm::Error checkReportsAgree(const KernelReport &Host,
                              const KernelReport &Device);

} // namespace scythe

#endif
