//===- Services.h - Lower what kernels ask of the runtime -------*- C++ -*-===//
//
// A kernel that uses a device_global or can fail gets implicit arguments, at
// the end of its function object (ImageFormat.h). Other kernels are untouched.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TRANSFORMS_SERVICES_H
#define SCYTHE_TRANSFORMS_SERVICES_H

#include "scythe/IR/DeviceGlobals.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe {

class Backend;

struct ImplicitArguments {
  std::vector<HostVariable> Variables;
  /// A message for each place where the kernel can fail.
  std::vector<std::string> Failures;
};

class ServiceLowering {
public:
  ServiceLowering(llvm::Module &M, const Backend &Target)
      : M(M), Target(Target) {}

  /// Turns variables and traps into calls, and drops the marks of
  /// specialization constants. Run it before inlinePrimitiveUsers().
  llvm::Error prepare();
  /// Run it after, on each kernel.
  ImplicitArguments lower(llvm::Function &Kernel) const;

private:
  llvm::Error replaceWithCalls(llvm::GlobalVariable &Variable);

  llvm::Module &M;
  const Backend &Target;
  /// By the name of the function that gives the address.
  llvm::StringMap<HostVariable> Variables;
};

} // namespace scythe

#endif
