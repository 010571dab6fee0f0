//===- HostLink.cpp - What the host's linker takes ------------------------===//

#include "scythe/Link/HostLink.h"

#include "LinkerInputs.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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

Expected<LinkedInputs> scythe::readLinkedInputs(const HostLink &Link,
                                                ArchiveMembers Members,
                                                DeviceCatalog &Catalog,
                                                bool Verbose) {
  LinkerInputs Inputs = findLinkerInputs(Link);
  if (!Inputs.Problems.empty())
    return createStringError(Inputs.Problems.front());
  if (Members == ArchiveMembers::Taken && any_of(Inputs.Objects, isInDoubt))
    if (Error E = runTrialLink(Link, Inputs.Objects, Verbose))
      return E;

  LinkedInputs Result;
  for (const auto &[Object, IsTaken, HoldsDeviceCode] : Inputs.Objects) {
    bool IsSpare = !IsTaken && Members == ArchiveMembers::Taken;
    if (IsSpare && !HoldsDeviceCode)
      continue;
    Expected<std::vector<DeviceCode>> Code = readDeviceCode(Object, Catalog);
    if (!Code && !IsSpare)
      return Code.takeError();
    if (!Code) {
      Result.Unreadable.push_back(toString(Code.takeError()));
      continue;
    }
    for (DeviceCode &Each : *Code)
      Result.Code.emplace_back(std::move(Each)).IsSpare = IsSpare;
  }
  return Result;
}
