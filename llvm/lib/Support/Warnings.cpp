//===- Warnings.cpp - Notes, and SYCL's named warnings --------------------===//

#include "scythe/Support/Warnings.h"

#include <mutex>

using namespace llvm;
using namespace scythe;

void scythe::printMessage(StringRef Text) {
  static std::mutex Mutex;
  std::scoped_lock Lock(Mutex);
  errs() << Text;
}

static bool isOn(ArrayRef<std::string> Flags, StringRef Name) {
  bool On = true;
  for (StringRef Flag : Flags)
    if (Flag.consume_back(Name) && Flag != "-Wno-error=")
      On = Flag != "-Wno-";
  return On && !is_contained(Flags, "-w");
}

static bool isError(ArrayRef<std::string> Flags, StringRef Name) {
  bool ForAll = false;
  std::optional<bool> ForThis;
  for (StringRef Flag : Flags) {
    if (Flag == "-Werror" || Flag == "-Wno-error")
      ForAll = Flag == "-Werror";
    else if (Flag.consume_back(Name) && Flag.ends_with("error="))
      ForThis = Flag == "-Werror=";
  }
  return ForThis.value_or(ForAll);
}

Error WarningOptions::report(StringRef Name, Diagnostic D) const {
  if (!isOn(Flags, Name))
    return Error::success();
  bool IsError = isError(Flags, Name);
  D.front().Text += ((IsError ? " [-Werror,-W" : " [-W") + Name + "]").str();
  if (IsError)
    return make_error<SourceError>(std::move(D));
  std::string Text;
  raw_string_ostream OS(Text);
  printDiagnostic(OS, D, /*IsError=*/false, "clang++");
  printMessage(Text);
  return Error::success();
}

std::vector<std::string> WarningOptions::silencers() const {
  std::vector<std::string> Result;
  for (StringRef Name : {TargetWarning, SubGroupSizeWarning})
    if (!isOn(Flags, Name))
      Result.push_back(("-Wno-" + Name).str());
  return Result;
}
