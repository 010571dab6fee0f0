//===- DeviceCatalog.cpp - The table, with users' records -----------------===//

#include "scythe/Target/DeviceCatalog.h"

#include "DeviceConfigReader.h"
#include "scythe/Format/Limits.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;
using namespace scythe;

SmallVector<StringRef> scythe::wordsOf(StringRef List) {
  SmallVector<StringRef> Words;
  SplitString(List, Words);
  return Words;
}

SmallVector<unsigned> scythe::sizesIn(unsigned Sizes) {
  SmallVector<unsigned> Each;
  for (; Sizes; Sizes &= Sizes - 1)
    Each.push_back(Sizes & -Sizes);
  return Each;
}

std::string scythe::listSizes(unsigned Sizes) {
  SmallVector<std::string> Words;
  for (unsigned Size : sizesIn(Sizes))
    Words.push_back(utostr(Size));
  return join(Words, ", ");
}

SmallVector<Aspect> scythe::aspectsIn(AspectSet Aspects) {
  SmallVector<Aspect> Each;
  for (Aspects &= AllAspects; Aspects; Aspects &= Aspects - 1)
    Each.push_back(static_cast<Aspect>(countr_zero(Aspects)));
  return Each;
}

StringRef scythe::aspectName(Aspect A) {
  return AspectNames[static_cast<unsigned>(A)];
}

DeviceCatalog::DeviceCatalog() {
  for (const Device &Dev : DeviceTable)
    Devices.push_back(&Dev);
}

const Device *DeviceCatalog::intern(Device Record) {
  const Device *&Known =
      Interned[(StringRef(Record.Name) + "\n" + Record.Definition).str()];
  if (!Known)
    Known = new (Storage) Device(Record);
  return Known;
}

Error DeviceCatalog::readConfig(StringRef Text, StringRef Path) {
  if (Text.size() > format::MaxDeviceFileBytes)
    return createFileError(
        Path,
        createStringError(
            "a device file may have " + Twine(format::MaxDeviceFileBytes) +
            " bytes; remove the records that the build does not name"));
  Expected<std::vector<Device>> Records = readDeviceConfig(Text, Path, Saver);
  if (!Records)
    return Records.takeError();
  for (const Device &Record : *Records) {
    auto Same = find_if(
        Devices, [&](const Device *Dev) { return Dev->Name == Record.Name; });
    auto LastOfFamily = find_if(reverse(Devices), [&](const Device *Dev) {
      return Dev->TargetFamily == Record.TargetFamily;
    });
    if (Same != Devices.end())
      *Same = intern(Record);
    else
      Devices.insert(LastOfFamily.base(), intern(Record));
  }
  return Error::success();
}

const Device *DeviceCatalog::findByName(StringRef Name) const {
  for (const Device *Dev : Devices)
    if (Name == StringRef(Dev->Name) ||
        is_contained(wordsOf(Dev->Aliases), Name))
      return Dev;
  return nullptr;
}

const Device *DeviceCatalog::findByArch(StringRef Arch) const {
  // Intel's tools write "acm-g10" and "12.55.8".
  std::string Plain = Arch.str();
  std::replace_if(
      Plain.begin(), Plain.end(), [](char C) { return C == '-' || C == '.'; },
      '_');
  for (const Device *Dev : Devices) {
    SmallVector<StringRef> Spellings = wordsOf(Dev->ArchAliases);
    append_range(Spellings, wordsOf(Dev->Arch));
    for (StringRef Alias : wordsOf(Dev->Aliases))
      if (Alias.consume_front(Dev->family().Prefix))
        Spellings.push_back(Alias);
    if (is_contained(Spellings, Arch) || is_contained(Spellings, Plain))
      return Dev;
  }
  return nullptr;
}

Expected<const Device *> DeviceCatalog::withFeatures(const Device &Base,
                                                     StringRef Features) {
  SmallVector<StringRef> Known = wordsOf(Base.OptionalFeatures);
  StringRef Arch = Base.Arch.empty() ? Base.Name : Base.Arch;
  auto Refuse = [&](const Twine &Problem) {
    return createStringError("invalid target ID '" + Arch + ":" + Features +
                             "': " + Problem);
  };

  std::map<StringRef, char> Signs;
  for (StringRef Feature : split(Features, ':')) {
    StringRef Name = Feature.rtrim("+-");
    if (!is_contained(Known, Name))
      return Refuse(Arch + " has no feature '" + Name + "'; " +
                    (Known.empty() ? "name the arch alone"
                                   : "it has " + join(Known, " and ")));
    if (Feature.size() != Name.size() + 1)
      return Refuse("write " + Name + "+ or " + Name + "-");
    if (!Signs.try_emplace(Name, Feature.back()).second)
      return Refuse("it names " + Name + " twice");
  }

  std::string Suffix;
  std::string ForLLVM(Base.Features);
  for (auto [Name, Sign] : Signs) {
    Suffix += (":" + Name + Twine(Sign)).str();
    ForLLVM += ("," + Twine(Sign) + Name).str();
  }
  Device Record = Base;
  Record.Name = Saver.save(Twine(Base.Name) + Suffix);
  Record.Arch = Saver.save(Twine(Base.Arch) + Suffix);
  Record.Features = Saver.save(ForLLVM);
  return intern(Record);
}

Expected<const Device *> DeviceCatalog::restore(StringRef Name,
                                                StringRef Definition) {
  auto [Plain, Features] = Name.split(':');
  const Device *Dev = findByName(Plain);
  if (!Definition.empty() && (!Dev || Dev->Definition.empty())) {
    Expected<std::vector<Device>> Records =
        readDeviceConfig(Definition, Plain, Saver);
    if (!Records)
      return Records.takeError();
    Dev = Records->empty() ? nullptr : intern(Records->front());
  }
  if (!Dev)
    return createStringError("it was compiled for '" + Name +
                             "', which this release does not know; link with "
                             "the release that compiled it");
  return Features.empty() ? Dev : withFeatures(*Dev, Features);
}

bool DeviceCatalog::comesBefore(const Device &A, const Device &B) const {
  auto Place = [&](const Device &Dev) {
    const Device *Plain = findByName(StringRef(Dev.Name).split(':').first);
    return std::pair(find(Devices, Plain), Dev.Name);
  };
  return Place(A) < Place(B);
}
