//===- LinkPlan.cpp - Which kernels go to which targets -------------------===//

#include "LinkPlan.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace scythe;

static Error checkTargetsPresent(ArrayRef<DeviceCode> Inputs,
                                 ArrayRef<TargetRequest> Targets) {
  MapVector<std::pair<StringRef, StringRef>, SmallVector<StringRef>> Present;
  for (const DeviceCode &Code : Inputs)
    if (!Code.Kernels.empty())
      Present[{Code.Container, Code.Source}].push_back(Code.Dev->Name);

  for (const auto &[File, Names] : Present)
    for (const TargetRequest &Target : Targets)
      if (!is_contained(Names, StringRef(Target.Dev->Name)))
        return createFileError(
            File.first,
            createStringError(
                "its kernels were compiled for " + join(Names, ", ") +
                " but not for " + StringRef(Target.Dev->Name) + "; compile '" +
                File.second + "' with the link's -fsycl-targets=, or leave " +
                "that flag off the link"));
  return Error::success();
}

/// Clang names a kernel like the type information of its name, K. This gives
/// the name of K::run(), which debuggers and profilers show as a function.
static std::string entrySymbol(StringRef ClangSymbol, StringSet<> &Taken) {
  std::string Scope = ClangSymbol.drop_front(strlen("_ZTS")).drop_back().str();
  // PTX allows nothing else.
  std::replace_if(
      Scope.begin(), Scope.end(),
      [](char C) { return !isAlnum(C) && C != '$'; }, '_');
  for (unsigned Number = 1;; ++Number) {
    std::string Member = Number == 1 ? "run" : "run" + utostr(Number);
    std::string Symbol =
        ("_Z" + Scope + Twine(Member.size()) + Member + "Ev").str();
    if (Taken.insert(Symbol).second)
      return Symbol;
  }
}

/// Returns each descriptor's index in Plan.Kernels.
static StringMap<size_t> collectKernels(ArrayRef<const DeviceCode *> Inputs,
                                        LinkPlan &Plan) {
  StringMap<size_t> Indices;
  StringSet<> Taken;
  for (const DeviceCode *Code : Inputs)
    for (const KernelDescription &Kernel : Code->Kernels)
      if (Indices.try_emplace(Kernel.Descriptor, Plan.Kernels.size()).second)
        Plan.Kernels.push_back({Kernel, entrySymbol(Kernel.Symbol, Taken)});
  return Indices;
}

static const TargetRequest *findRequest(const LinkOptions &Options,
                                        const Device *Dev) {
  auto Found = find_if(Options.Targets, [&](const TargetRequest &Target) {
    return Target.Dev == Dev;
  });
  return Found == Options.Targets.end() ? nullptr : &*Found;
}

static LinkUnit &unitFor(const DeviceCode &Code, const LinkOptions &Options,
                         std::vector<LinkUnit> &Units) {
  BuildSettings Settings;
  Settings.Dev = Code.Dev;
  Settings.OptLevel = Code.OptLevel;
  Settings.Tools = Options.Tools;
  const TargetRequest *Request = findRequest(Options, Code.Dev);
  Settings.BackendOptions = Request && !Request->BackendOptions.empty()
                                ? Request->BackendOptions
                                : Code.BackendOptions;

  SplitMode Split = Options.Split.value_or(Code.Split);
  if (Split == SplitMode::Off)
    for (LinkUnit &Unit : Units)
      if (Unit.Split == Split && Unit.Settings.Dev == Settings.Dev &&
          Unit.Settings.OptLevel == Settings.OptLevel &&
          Unit.Settings.BackendOptions == Settings.BackendOptions)
        return Unit;
  return Units.emplace_back(LinkUnit{{}, Split, std::move(Settings)});
}

Error scythe::planLink(ArrayRef<DeviceCode> Inputs, const LinkOptions &Options,
                       LinkPlan &Plan) {
  if (Options.TargetsAreExact)
    if (Error E = checkTargetsPresent(Inputs, Options.Targets))
      return E;
  std::vector<const DeviceCode *> Wanted;
  for (const DeviceCode &Code : Inputs)
    if (!Options.TargetsAreExact || findRequest(Options, Code.Dev))
      Wanted.push_back(&Code);

  StringMap<size_t> Indices = collectKernels(Wanted, Plan);
  DenseSet<std::pair<const Device *, size_t>> Placed;
  for (const DeviceCode *Code : Wanted) {
    for (const std::string &Name : Code->Exports)
      Plan.Exports[Code->Dev].try_emplace(Name, Code);

    // Like the host linker, take the first copy of each kernel.
    SourceKernels Source = {Code, {}};
    for (const KernelDescription &Kernel : Code->Kernels) {
      size_t Index = Indices[Kernel.Descriptor];
      if (Placed.insert({Code->Dev, Index}).second)
        Source.Kernels.push_back(&Plan.Kernels[Index]);
    }
    if (!Source.Kernels.empty())
      unitFor(*Code, Options, Plan.Units).Sources.push_back(std::move(Source));
  }
  return Error::success();
}
