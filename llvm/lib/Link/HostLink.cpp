//===- HostLink.cpp - What the host's linker takes ------------------------===//

#include "scythe/Link/HostLink.h"

#include "LinkerInputs.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace scythe;

bool HostLink::isNamed(StringRef Word) const {
  SmallString<128> Path;
  return !sys::fs::real_path(Argv[0], Path) &&
         sys::path::filename(Path).contains(Word);
}

bool scythe::mayTakeDeviceCode(const HostLink &Link) {
  LinkerInputs Inputs = findLinkerInputs(Link);
  return !Inputs.Problems.empty() ||
         any_of(Inputs.Objects, std::mem_fn(&LinkerInput::HoldsDeviceCode));
}

static bool isInDoubt(const LinkerInput &Input) {
  return Input.HoldsDeviceCode && !Input.IsTaken;
}

/// The linker would only say to link with -fsycl, which is no cure for this.
static Error checkNothingWasRemoved(ArrayRef<LinkerInput> Inputs,
                                    ArrayRef<DeviceCode> Code) {
  StringSet<> Known;
  for (const DeviceCode &Each : Code)
    for (const KernelDescription &Kernel : Each.Kernels)
      Known.insert(Kernel.Descriptor);
  MapVector<std::string, const HostObject *, StringMap<unsigned>> Launched;
  for (const auto &[Object, IsInLibrary, IsTaken, HoldsDeviceCode] : Inputs) {
    if (!IsTaken || HoldsDeviceCode)
      continue;
    for (const HostSymbol &Symbol : readGlobalSymbols(Object)) {
      if (!StringRef(Symbol.Name).starts_with(DescriptorPrefix))
        continue;
      // A finished object needs no list of its kernels.
      if (Symbol.IsDefined)
        Known.insert(Symbol.Name);
      else
        Launched.try_emplace(Symbol.Name, &Object);
    }
  }
  for (const auto &[Descriptor, Object] : Launched)
    if (!Known.contains(Descriptor))
      return createFileError(
          Object->displayName(),
          createStringError("it launches kernels but has no device code; "
                            "compile it without -fsycl-host-only, and let no "
                            "tool remove its section " +
                            DeviceCodeSection));
  return Error::success();
}

/// A tool may have made a finished object's descriptors local. They then serve
/// no other object.
static void dropLocalKernels(const HostObject &Object,
                             MutableArrayRef<DeviceCode> Code) {
  if (all_of(Code,
             [](const DeviceCode &Each) { return Each.Bitcode != nullptr; }))
    return;
  StringSet<> Global;
  for (const HostSymbol &Symbol : readGlobalSymbols(Object))
    Global.insert(Symbol.Name);
  for (DeviceCode &Each : Code)
    if (!Each.Bitcode)
      erase_if(Each.Kernels, [&](const KernelDescription &Kernel) {
        return !Global.contains(Kernel.Descriptor);
      });
}

Expected<LinkedInputs> scythe::readLinkedInputs(const HostLink &Link,
                                                ArchiveMembers Members,
                                                DeviceCatalog &Catalog,
                                                bool Verbose) {
  TimeTraceScope Scope("ReadInputs");
  LinkerInputs Inputs = findLinkerInputs(Link);
  if (!Inputs.Problems.empty())
    return createStringError(Inputs.Problems.front());
  if (Members == ArchiveMembers::All) {
    // An object's definition wins over a library's.
    std::vector<LinkerInput> Ordered;
    for (bool InLibrary : {false, true})
      for (const LinkerInput &Input : Inputs.Objects)
        if (Input.IsInLibrary == InLibrary)
          Ordered.emplace_back(Input).IsTaken |= Input.HoldsDeviceCode;
    Inputs.Objects = std::move(Ordered);
  } else if (any_of(Inputs.Objects, isInDoubt)) {
    if (Error E = runTrialLink(Link, Inputs.Objects, Verbose))
      return E;
  }

  LinkedInputs Result;
  for (const auto &[Object, IsInLibrary, IsTaken, HoldsDeviceCode] :
       Inputs.Objects) {
    bool IsSpare = !IsTaken;
    if (IsSpare && !(IsInLibrary && HoldsDeviceCode))
      continue;
    Expected<std::vector<DeviceCode>> Code = readDeviceCode(Object, Catalog);
    if (!Code && !IsSpare)
      return Code.takeError();
    if (!Code) {
      Result.Unreadable.push_back(toString(Code.takeError()));
      continue;
    }
    dropLocalKernels(Object, *Code);
    for (DeviceCode &Each : *Code)
      Result.Code.emplace_back(std::move(Each)).IsSpare = IsSpare;
  }
  if (Error E = checkNothingWasRemoved(Inputs.Objects, Result.Code))
    return E;
  return Result;
}
