//===- LinkCache.cpp - What earlier links have made -----------------------===//

#include "LinkCache.h"

#include "Records.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace scythe;

static std::optional<Cache> openCache(const LinkOptions &Options) {
  // Those files come from the very steps that a hit would skip.
  if (!Options.SaveTempsStem.empty())
    return std::nullopt;
  return Cache::open(Options.Tools.Verbose);
}

/// The name of the object is left out: it may be that of a temporary file.
static CacheKey::Digest identify(const DeviceCode &Code,
                                 const CacheKey::Digest &Bitcode,
                                 const ExportMap &Exports) {
  CacheKey Key("input");
  Key.add(writeRecord(Bitcode, Code.Source, Code.IsSpare, Code.IsArchSpecific,
                      Code.Exports));
  for (const std::string &Name : Code.Exports)
    Key.add(Exports.at(Name).front()->Container == Code.Container);
  for (const auto &[Symbol, Alias] : Code.Aliases)
    Key.add(Symbol).add(Alias);
  return Key.digest();
}

/// The table is a part of the toolchain, and a user's record is its text.
static CacheKey::Digest identify(const BuildSettings &Settings) {
  CacheKey Key("target");
  Key.add(Settings.Dev->Name).add(Settings.Dev->Definition);
  for (const std::string &Path : findVendorFiles(Settings))
    Key.addFileIdentity(Path);
  return Key.digest();
}

LinkCache::LinkCache(const LinkPlan &Plan, const LinkOptions &Options)
    : Exports(Plan.Exports), Options(Options),
      Disk(Plan.Units.empty() ? std::nullopt : openCache(Options)) {
  if (!Disk)
    return;
  DenseMap<const std::string *, CacheKey::Digest> Bitcodes;
  for (const DeviceCode &Code : Plan.Inputs) {
    auto [Bitcode, IsNew] = Bitcodes.try_emplace(Code.Bitcode.get());
    if (IsNew && Code.Bitcode)
      Bitcode->second = BLAKE3::hash(arrayRefFromStringRef(*Code.Bitcode));
    Inputs[&Code] = identify(Code, Bitcode->second, Exports);
  }
  for (const LinkUnit &Unit : Plan.Units)
    if (auto [Target, IsNew] = Targets.try_emplace(Unit.Settings.Dev); IsNew)
      Target->second = identify(Unit.Settings);
}

/// What the unit imports is not known before it is linked. So its entry lists
/// the names that it sought, and holds while the same files define them.
CacheKey LinkCache::keyOf(const LinkUnit &Unit) const {
  CacheKey Key("split unit");
  Key.add(writeRecord(Targets.at(Unit.Settings.Dev), Unit.Split));
  for (const auto &[Code, Kernels] : Unit.Sources) {
    Key.add(writeRecord(Inputs.at(Code), Kernels.size()));
    for (const ProgramKernel *Kernel : Kernels)
      Key.add(writeRecord(Kernel->Description.Symbol, Kernel->EntrySymbol,
                          Kernel->Description.Properties));
  }
  return Key;
}

CacheKey::Digest LinkCache::identifyDefiners(ArrayRef<std::string> Names,
                                             const Device &Dev) const {
  CacheKey Key("definers");
  for (const std::string &Name : Names) {
    auto Definers = Exports.find(Name);
    if (Definers == Exports.end())
      continue;
    Key.add(Name).add(Definers->second.front()->IsSpare);
    const DeviceCode *Code = findDefinition(Definers->second, Dev);
    Key.add(Code ? toStringRef(Inputs.at(Code)) : "");
  }
  return Key.digest();
}

std::optional<SplitUnit> LinkCache::find(const LinkUnit &Unit) const {
  std::unique_ptr<MemoryBuffer> Entry =
      Disk ? Disk->find(keyOf(Unit)) : nullptr;
  if (!Entry)
    return std::nullopt;
  RecordReader Read(Entry->getBuffer());
  std::vector<std::string> SoughtNames;
  CacheKey::Digest Definers;
  Read(SoughtNames, Definers);
  if (Definers != identifyDefiners(SoughtNames, *Unit.Settings.Dev))
    return std::nullopt;
  SplitUnit Result;
  Read(Result.Parts, Result.IsArchSpecific);
  return Result;
}

void LinkCache::store(const LinkUnit &Unit, const LinkedModule &Linked,
                      const SplitUnit &Result) const {
  if (!Disk || Linked.NamesAnObject)
    return;
  std::vector<std::string> Names(Linked.SoughtNames.begin(),
                                 Linked.SoughtNames.end());
  Disk->store(keyOf(Unit),
              writeRecord(Names, identifyDefiners(Names, *Unit.Settings.Dev),
                          Result.Parts, Result.IsArchSpecific));
}

/// As in "FILE", "@FILE", "-TFILE" and "--script=FILE".
static void addNamedFiles(CacheKey &Key, StringRef Option) {
  for (StringRef Path :
       {Option, Option.substr(1), Option.substr(2), Option.split('=').second})
    if (sys::fs::is_regular_file(Path))
      Key.addFileIdentity(Path);
}

CacheKey LinkCache::keyOf(const SplitModule &Part,
                          const BuildSettings &Settings) const {
  CacheKey Key("images");
  if (!Disk)
    return Key;
  const auto &[Dev, OptLevel, CodeObjectVersion, WantsWave64, BackendOptions,
               KeepsHostBitcode, SaveTempsStem, Tools] = Settings;
  Key.add(Part.Bitcode)
      .add(writeRecord(Part.Variants, Targets.at(Dev), OptLevel,
                       CodeObjectVersion, BackendOptions, KeepsHostBitcode,
                       Tools.NoDeviceLibraries, Options.CompressionLevel));
  for (const std::string &Option : BackendOptions)
    addNamedFiles(Key, Option);
  return Key;
}

std::optional<BuiltPart> LinkCache::find(const CacheKey &Key,
                                         const Device &Dev) const {
  std::unique_ptr<MemoryBuffer> Entry = Disk ? Disk->find(Key) : nullptr;
  if (!Entry)
    return std::nullopt;
  BuiltPart Result;
  RecordReader(Entry->getBuffer())(Result.Images, Result.Messages);
  for (Image &I : Result.Images)
    I.Dev = &Dev;
  return Result;
}

void LinkCache::store(const CacheKey &Key, const BuildSettings &Settings,
                      const BuiltPart &Result) const {
  // A tool may have been removed or replaced since the key was made.
  if (Disk && identify(Settings) == Targets.at(Settings.Dev))
    Disk->store(Key, writeRecord(Result.Images, Result.Messages));
}
