//===- LinkPlan.cpp - Which kernels go to which targets -------------------===//

#include "LinkPlan.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace scythe;

/// Spare objects give their functions, and the body of each free function
/// kernel that the others only declare.
static void chooseInputs(ArrayRef<DeviceCode> Inputs, LinkPlan &Plan) {
  StringSet<> Declared, Defined;
  for (const DeviceCode &Code : Inputs) {
    if (Code.IsSpare)
      continue;
    Plan.Inputs.push_back(Code);
    for (const KernelDescription &Kernel : Code.Kernels)
      (Kernel.Body.empty() ? Declared : Defined).insert(Kernel.Descriptor);
  }
  StringMap<StringRef> Providers;
  for (const DeviceCode &Code : Inputs) {
    if (!Code.IsSpare || !Code.Bitcode)
      continue;
    erase_if(Plan.Inputs.emplace_back(Code).Kernels,
             [&](const KernelDescription &Kernel) {
               return !Kernel.Parameters || Kernel.Body.empty() ||
                      !Declared.contains(Kernel.Descriptor) ||
                      Defined.contains(Kernel.Descriptor) ||
                      Providers.try_emplace(Kernel.Descriptor, Code.Container)
                              .first->second != Code.Container;
             });
  }
}

static const TargetRequest *findRequest(const LinkOptions &Options,
                                        const Device *Dev) {
  auto Found = find_if(Options.Targets, [&](const TargetRequest &Target) {
    return Target.Dev->Name == Dev->Name;
  });
  return Found == Options.Targets.end() ? nullptr : &*Found;
}

/// Each descriptor and target that a finished object has an image for.
using FinishedImages = DenseSet<std::pair<StringRef, StringRef>>;

static FinishedImages findFinished(ArrayRef<DeviceCode> Inputs) {
  FinishedImages Finished;
  for (const DeviceCode &Code : Inputs)
    if (!Code.Bitcode)
      for (const KernelDescription &Kernel : Code.Kernels)
        Finished.insert({Kernel.Descriptor, Code.Dev->Name});
  return Finished;
}

static Error lacksTarget(const DeviceCode &Code, ArrayRef<StringRef> Present,
                         StringRef Target, const DeviceCode *WhoHasIt) {
  std::string Cure =
      WhoHasIt ? ", as those of '" + WhoHasIt->Container +
                     "' were; compile both with the same -fsycl-targets=, or "
                     "give the link that flag with the targets that they share"
               : "; compile '" + Code.Source +
                     "' with the link's -fsycl-targets=, or leave that flag "
                     "off the link";
  return createFileError(Code.Container,
                         createStringError("its kernels were compiled for " +
                                           join(Present, ", ") +
                                           " but not for " + Target + Cure));
}

/// Otherwise some of a program's kernels would run on a device, and others
/// throw.
static Error checkTargetsPresent(ArrayRef<DeviceCode> Inputs,
                                 const FinishedImages &Finished,
                                 const LinkOptions &Options) {
  struct Copy {
    const DeviceCode *Code;
    SmallSetVector<StringRef, 4> Targets;
    bool IsFinished = true;
  };
  MapVector<std::pair<StringRef, StringRef>, Copy> Copies;
  for (const DeviceCode &Code : Inputs) {
    for (const KernelDescription &Kernel : Code.Kernels) {
      Copy &Known = Copies[{Code.Container, Kernel.Descriptor}];
      Known.Code = &Code;
      Known.Targets.insert(Code.Dev->Name);
      Known.IsFinished &=
          Finished.contains({Kernel.Descriptor, Code.Dev->Name});
    }
  }

  // Each target, and the first object that brings it in.
  MapVector<StringRef, const DeviceCode *> Needed;
  if (Options.TargetsAreExact) {
    for (const TargetRequest &Target : Options.Targets)
      Needed[Target.Dev->Name] = nullptr;
  } else {
    // Finished kernels stand alone, as those of shared libraries do.
    Copies.remove_if([](const auto &Each) { return Each.second.IsFinished; });
    for (const Copy &Each : make_second_range(Copies))
      for (StringRef Target : Each.Targets)
        Needed.try_emplace(Target, Each.Code);
  }

  for (const Copy &Each : make_second_range(Copies))
    for (auto [Target, WhoHasIt] : Needed)
      if (!Each.Targets.contains(Target))
        return lacksTarget(*Each.Code, Each.Targets.getArrayRef(), Target,
                           WhoHasIt);
  return Error::success();
}

/// By its source's name, unless that does not tell it from \p Other.
static std::string describePlace(const KernelDescription &Kernel,
                                 const DeviceCode &Code,
                                 const DeviceCode &Other) {
  return "'" + (Code.Source == Other.Source ? Code.Container : Code.Source) +
         "' (" + Kernel.Properties.Location + ")";
}

/// The host's linker would keep one of the two launch sites, or users would
/// take one kernel for the other.
static Error checkOneBodyEach(ArrayRef<const DeviceCode *> Inputs) {
  StringMap<std::pair<const KernelDescription *, const DeviceCode *>> First;
  for (const DeviceCode *Code : Inputs) {
    for (const KernelDescription &Kernel : Code->Kernels) {
      if (!Kernel.IsShared || Kernel.Body.empty())
        continue;
      auto [Other, OtherCode] =
          First.try_emplace(Kernel.Symbol, &Kernel, Code).first->second;
      if (Other->Body == Kernel.Body)
        continue;
      return make_error<SourceError>(
          SourceLine::parse(Kernel.Properties.Location),
          "kernel '" + Kernel.Properties.DisplayName + "' has one body in " +
              describePlace(*Other, *OtherCode, *Code) + " and another in " +
              describePlace(Kernel, *Code, *OtherCode) +
              "; rename one, or compile both with the same macros");
    }
  }
  return Error::success();
}

static std::string entrySymbol(const KernelDescription &Kernel,
                               unsigned Number) {
  std::string Suffix = Number == 1 ? "" : utostr(Number);
  std::string Symbol = Kernel.Name + Suffix;
  if (!Kernel.Parameters) {
    // Clang names a kernel like the type information of its name, K. This is
    // the name of K::run(), which debuggers and profilers show as a function.
    StringRef Scope =
        StringRef(Kernel.Symbol).drop_front(strlen("_ZTS")).drop_back();
    std::string Member = "run" + Suffix;
    Symbol = ("_Z" + Scope + Twine(Member.size()) + Member + "Ev").str();
  }
  // PTX allows nothing else.
  std::replace_if(
      Symbol.begin(), Symbol.end(),
      [](char C) { return !isAlnum(C) && C != '$'; }, '_');
  return Symbol;
}

/// Returns each descriptor's index in Plan.Kernels. Those that are finished for
/// every target have none.
static StringMap<size_t> collectKernels(ArrayRef<const DeviceCode *> Inputs,
                                        const FinishedImages &Finished,
                                        LinkPlan &Plan) {
  StringMap<size_t> Indices;
  StringSet<> Taken;
  StringMap<unsigned> LastNumbers;
  for (const DeviceCode *Code : Inputs) {
    for (const KernelDescription &Kernel : Code->Kernels) {
      if (Finished.contains({Kernel.Descriptor, Code->Dev->Name}))
        continue;
      auto [Index, IsNew] =
          Indices.try_emplace(Kernel.Descriptor, Plan.Kernels.size());
      if (IsNew) {
        unsigned &Number = LastNumbers[entrySymbol(Kernel, 1)];
        do
          ++Number;
        while (!Taken.insert(entrySymbol(Kernel, Number)).second);
        Plan.Kernels.push_back(
            {Kernel, entrySymbol(Kernel, Number), Code->Silencers});
      }
      ProgramKernel &Known = Plan.Kernels[Index->second];
      if (Known.Description.Body.empty() && !Kernel.Body.empty())
        Known = {Kernel, Known.EntrySymbol, Code->Silencers};
    }
  }
  return Indices;
}

/// For each target and descriptor, the file to take the kernel from. Like the
/// host linker, it takes the first. But a file that only declares the kernel's
/// function may not know all its attributes.
static DenseMap<std::pair<StringRef, StringRef>, const DeviceCode *>
chooseCopies(ArrayRef<const DeviceCode *> Inputs) {
  DenseMap<std::pair<StringRef, StringRef>, const DeviceCode *> Owners;
  for (bool NeedsBody : {true, false})
    for (const DeviceCode *Code : Inputs)
      for (const KernelDescription &Kernel : Code->Kernels)
        if (!NeedsBody || !Kernel.Body.empty())
          Owners.try_emplace({Code->Dev->Name, Kernel.Descriptor}, Code);
  return Owners;
}

static LinkUnit &unitFor(const DeviceCode &Code, const LinkOptions &Options,
                         std::vector<LinkUnit> &Units) {
  BuildSettings Settings;
  Settings.Dev = Code.Dev;
  Settings.OptLevel = Code.OptLevel;
  Settings.Tools = Options.Tools;
  Settings.KeepsHostBitcode = Options.KeepsHostBitcode;
  Settings.CodeObjectVersion = Options.CodeObjectVersion
                                   ? Options.CodeObjectVersion
                                   : Code.CodeObjectVersion;
  const TargetRequest *Request = findRequest(Options, Code.Dev);
  Settings.BackendOptions = Request && !Request->BackendOptions.empty()
                                ? Request->BackendOptions
                                : Code.BackendOptions;

  SplitMode Split = Options.Split.value_or(Code.Split);
  if (Split == SplitMode::Off)
    for (LinkUnit &Unit : Units)
      if (Unit.Split == Split && Unit.Settings.Dev == Settings.Dev &&
          Unit.Settings.CodeObjectVersion == Settings.CodeObjectVersion &&
          Unit.Settings.OptLevel == Settings.OptLevel &&
          Unit.Settings.BackendOptions == Settings.BackendOptions)
        return Unit;
  return Units.emplace_back(LinkUnit{{}, Split, std::move(Settings)});
}

Error scythe::planLink(ArrayRef<DeviceCode> Inputs, const LinkOptions &Options,
                       LinkPlan &Plan) {
  chooseInputs(Inputs, Plan);
  FinishedImages Finished = findFinished(Plan.Inputs);
  if (Error E = checkTargetsPresent(Plan.Inputs, Finished, Options))
    return E;
  std::vector<const DeviceCode *> Wanted;
  for (const DeviceCode &Code : Plan.Inputs)
    if (!Options.TargetsAreExact || findRequest(Options, Code.Dev))
      Wanted.push_back(&Code);

  if (Error E = checkOneBodyEach(Wanted))
    return E;

  for (const DeviceCode &Code : Plan.Inputs)
    for (const std::string &Name : Code.Exports)
      Plan.Exports[Name].push_back(&Code);

  erase_if(Wanted, [](const DeviceCode *Code) { return !Code->Bitcode; });
  StringMap<size_t> Indices = collectKernels(Wanted, Finished, Plan);
  DenseMap<std::pair<StringRef, StringRef>, const DeviceCode *> Owners =
      chooseCopies(Wanted);
  for (const DeviceCode *Code : Wanted) {
    SourceKernels Source = {Code, {}};
    for (const KernelDescription &Kernel : Code->Kernels)
      if (auto Index = Indices.find(Kernel.Descriptor);
          Index != Indices.end() &&
          Owners.lookup({Code->Dev->Name, Kernel.Descriptor}) == Code)
        Source.Kernels.push_back(&Plan.Kernels[Index->second]);
    if (Source.Kernels.empty())
      continue;
    unitFor(*Code, Options, Plan.Units).Sources.push_back(std::move(Source));
  }
  return Error::success();
}
