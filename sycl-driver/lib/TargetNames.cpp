//===- TargetNames.cpp - Help with the names of targets -------------------===//

#include "TargetNames.h"

#include "scythe/Support/Process.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace scythe;

/// "; did you mean 'X'?" for the nearest of \p Names, if one is near.
static std::string suggest(StringRef Typed, ArrayRef<StringRef> Names) {
  auto Distance = [&](StringRef Name) {
    return Typed.edit_distance_insensitive(Name);
  };
  StringRef Best = *min_element(Names, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
  constexpr unsigned MaxTypos = 2;
  return Distance(Best) <= MaxTypos ? ("; did you mean '" + Best + "'?").str()
                                    : "";
}

std::string scythe::explainUnknownTarget(const DeviceCatalog &Catalog,
                                         StringRef Name) {
  if (const Device *Dev = Catalog.findByArch(Name))
    return "; did you mean '" + std::string(Dev->Name) + "'?";
  SmallVector<StringRef> Names;
  SmallVector<StringRef> Examples;
  for (const Device &Dev : make_pointee_range(Catalog.devices())) {
    Names.push_back(Dev.Name);
    if (Dev.Arch == Dev.family().ExampleArch)
      Examples.push_back(Dev.Name);
  }
  for (const Family &F : FamilyTable)
    append_range(Names, wordsOf(F.Spellings));
  std::string Suggestion = suggest(Name, Names);
  return Suggestion.empty() ? "; use targets such as " + join(Examples, ", ")
                            : Suggestion;
}

std::string scythe::explainUnknownArch(const DeviceCatalog &Catalog,
                                       StringRef Arch, const Family *Among) {
  SmallVector<StringRef> Archs;
  for (const Device &Dev : make_pointee_range(Catalog.devices()))
    if (!Dev.Arch.empty() &&
        (!Among || !Among->hasArchs() || &Dev.family() == Among))
      Archs.push_back(Dev.Arch);
  return suggest(Arch, Archs) + "\nnote: --offload-arch= takes " +
         join(Archs, ", ");
}

Expected<std::vector<std::string>> scythe::findNativeArchs(StringRef Tool) {
  std::string Path =
      Tool.empty() ? SCYTHE_LLVM_BIN_DIR "/offload-arch" : Tool.str();
  ProgramResult Result = runProgram(Path);
  if (Result.Status != 0) {
    StringRef Why = Result.Problem.empty()
                        ? StringRef(Result.Errors).trim().split('\n').first
                        : StringRef(Result.Problem);
    return createStringError("'" + Path + "' failed" +
                             (Why.empty() ? "" : ": ") + Why);
  }
  SmallVector<StringRef> Words = wordsOf(Result.Output);
  return std::vector<std::string>(Words.begin(), Words.end());
}
