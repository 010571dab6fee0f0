//===- DeviceCode.cpp - Device bitcode in object files --------------------===//

#include "scythe/Object/DeviceCode.h"

#include "Manifest.h"
#include "scythe/IR/DeviceGlobals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::object;
using namespace scythe;

static constexpr StringLiteral VersionKey = "scythe.version";
static constexpr StringLiteral ManifestKey = "scythe.manifest";
static constexpr StringLiteral ChecksumKey = "scythe.checksum";

std::optional<SplitMode> scythe::parseSplitMode(StringRef Name) {
  return StringSwitch<std::optional<SplitMode>>(Name)
      .Cases({"per_source", "auto"}, SplitMode::PerSource)
      .Case("per_kernel", SplitMode::PerKernel)
      .Case("off", SplitMode::Off)
      .Default(std::nullopt);
}

StringRef scythe::splitModeName(SplitMode Mode) {
  static constexpr StringLiteral Names[] = {"per_source", "per_kernel", "off"};
  return Names[static_cast<unsigned>(Mode)];
}

Expected<std::vector<std::string>> scythe::findExports(StringRef Bitcode) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = getLazyBitcodeModule(
      MemoryBufferRef(Bitcode, ""), Context, /*ShouldLazyLoadMetadata=*/true);
  if (!M)
    return M.takeError();
  std::vector<std::string> Exports;
  for (const GlobalValue &Global : (*M)->global_values())
    if (isExported(Global) || isExportedDeviceGlobal(Global))
      Exports.push_back(Global.getName().str());
  return Exports;
}

/// LLVM's bitcode reader trusts its input, so damage must be found before it.
static std::string checksum(StringRef Manifest, StringRef Bitcode) {
  return utohexstr(xxh3_64bits(Manifest) ^ xxh3_64bits(Bitcode));
}

static Expected<std::string> packPass(ArrayRef<DeviceCode> Targets) {
  const std::shared_ptr<const std::string> &Shared = Targets.front().Bitcode;
  StringRef Bitcode = Shared ? StringRef(*Shared) : "";
  std::string Triple;
  if (Shared)
    if (Error E = getBitcodeTargetTriple({Bitcode, ""}).moveInto(Triple))
      return E;
  SmallVector<StringRef> Archs;
  for (const DeviceCode &Code : Targets)
    append_range(Archs, wordsOf(Code.Dev->Arch));
  std::string Arch = join(Archs, ",");
  std::string Version = utostr(ObjectFormatVersion);
  std::string Manifest;
  if (Error E = writeManifest(Targets).moveInto(Manifest))
    return E;
  std::string Checksum = checksum(Manifest, Bitcode);

  OffloadBinary::OffloadingImage Image;
  Image.TheImageKind = Shared ? IMG_Bitcode : IMG_None;
  Image.TheOffloadKind = OFK_SYCL;
  Image.StringData["triple"] = Triple;
  Image.StringData["arch"] = Arch;
  Image.StringData[VersionKey] = Version;
  Image.StringData[ManifestKey] = Manifest;
  Image.StringData[ChecksumKey] = Checksum;
  Image.Image = MemoryBuffer::getMemBuffer(Bitcode);
  return std::string(OffloadBinary::write(Image));
}

Expected<std::string> scythe::packDeviceCode(ArrayRef<DeviceCode> Code) {
  std::string Packed;
  while (!Code.empty()) {
    ArrayRef<DeviceCode> Targets = Code.take_while([&](const DeviceCode &Each) {
      return &Each == Code.begin() ||
             (Each.Bitcode && Each.Bitcode == Code.front().Bitcode);
    });
    Expected<std::string> Binary = packPass(Targets);
    if (!Binary)
      return Binary.takeError();
    Packed += *Binary;
    Code = Code.drop_front(Targets.size());
  }
  return Packed;
}

Expected<std::string> scythe::embedInObject(StringRef Object,
                                            StringRef Packed) {
  if (Packed.empty())
    return Object.str();
  Expected<std::unique_ptr<object::Binary>> Input =
      createBinary(MemoryBufferRef(Object, ""));
  if (!Input)
    return Input.takeError();

  objcopy::ConfigManager Config;
  objcopy::CommonConfig &Edits = Config.Common;
  Edits.AddSection.emplace_back(DeviceCodeSection,
                                MemoryBuffer::getMemBuffer(Packed, "", false));
  Edits.SetSectionFlags[DeviceCodeSection] = {
      DeviceCodeSection, objcopy::SecExclude | objcopy::SecReadonly};
  if ((*Input)->isELF()) {
    Edits.SetSectionType[DeviceCodeSection] = ELF::SHT_LLVM_OFFLOADING;
    Edits.SetSectionAlignment[DeviceCodeSection] =
        OffloadBinary::getAlignment();
  }

  std::string Result;
  raw_string_ostream OS(Result);
  if (Error E = objcopy::executeObjcopyOnBinary(Config, **Input, OS))
    return E;
  return Result;
}

template <typename T>
static std::optional<T> readAt(StringRef Bytes, uint64_t Offset) {
  if (Bytes.substr(Offset).size() < sizeof(T))
    return std::nullopt;
  T Record = {};
  std::memcpy(&Record, Bytes.data() + Offset, sizeof(T));
  return Record;
}

/// The first OffloadBinary of \p Bytes, unless it points outside itself, which
/// LLVM does not check.
static std::optional<StringRef> takeBinary(StringRef Bytes) {
  auto Header = readAt<OffloadBinary::Header>(Bytes, 0);
  if (!Header || Header->Size > Bytes.size())
    return std::nullopt;
  Bytes = Bytes.take_front(Header->Size);
  auto Entry = readAt<OffloadBinary::Entry>(Bytes, Header->EntryOffset);
  if (!Entry ||
      !isAligned(Align::Of<OffloadBinary::Entry>(),
                 Header->EntryOffset | Entry->StringOffset) ||
      Bytes.substr(Entry->ImageOffset).size() < Entry->ImageSize)
    return std::nullopt;
  for (uint64_t Index = 0; Index != Entry->NumStrings; ++Index) {
    auto Pair = readAt<OffloadBinary::StringEntry>(
        Bytes.substr(Entry->StringOffset),
        Index * sizeof(OffloadBinary::StringEntry));
    if (!Pair || !Bytes.substr(std::max(Pair->KeyOffset, Pair->ValueOffset))
                      .contains('\0'))
      return std::nullopt;
  }
  return Bytes;
}

/// OpenMP, CUDA, HIP and stock Clang's SYCL use the same section.
static bool isOurs(const OffloadBinary &Binary) {
  // Damage may have emptied the table of keys, or moved the image over them.
  StringRef Strings = Binary.getData().take_front(Binary.getImage().begin() -
                                                  Binary.getData().begin());
  return any_of(std::array<StringRef, 3>{ManifestKey, ChecksumKey, VersionKey},
                [&](StringRef Key) {
                  return Strings.contains(Key) ||
                         !Binary.getString(Key).empty();
                });
}

/// A size that is too large would hide the binaries that follow.
static bool endsWithItsImage(const OffloadBinary &Binary) {
  return Binary.getData().end() - Binary.getImage().end() <
         static_cast<std::ptrdiff_t>(OffloadBinary::getAlignment());
}

static Error unpack(const OffloadBinary &Binary, const std::string &Container,
                    DeviceCatalog &Catalog, std::vector<DeviceCode> &Result) {
  unsigned Version = 0;
  if (to_integer(Binary.getString(VersionKey), Version) &&
      Version > ObjectFormatVersion)
    return createFileError(
        Container, createStringError(
                       "its device code has format version " + Twine(Version) +
                       ", from a newer release; link with that release, or "
                       "compile the file again"));
  StringRef Text = Binary.getString(ManifestKey);
  if (Version == 0 || !endsWithItsImage(Binary) ||
      Binary.getString(ChecksumKey) != checksum(Text, Binary.getImage()))
    return damagedFile(Container,
                       createStringError("its device code fails its checksum"));
  Expected<Manifest> Read = readManifest(Text);
  if (!Read)
    return damagedFile(Container, Read.takeError());
  if (Version == 1)
    Read->Targets = {{Binary.getString("scythe.device").str(), "",
                      Read->Common.BackendOptions}};
  if (Read->Targets.empty())
    return damagedFile(Container,
                       createStringError("its device code has no target"));
  if (!Binary.getImage().empty())
    Read->Common.Bitcode = std::make_shared<std::string>(Binary.getImage());
  Read->Common.Container = Container;

  for (Manifest::Target &Target : Read->Targets) {
    DeviceCode &Code = Result.emplace_back(Read->Common);
    Code.BackendOptions = std::move(Target.BackendOptions);
    if (Error E =
            Catalog.restore(Target.Name, Target.Definition).moveInto(Code.Dev))
      return createFileError(Container, std::move(E));
  }
  return Error::success();
}

Expected<std::vector<DeviceCode>>
scythe::readDeviceCode(const HostObject &Object, DeviceCatalog &Catalog) {
  Expected<std::vector<std::string>> Sections =
      readSections(Object, DeviceCodeSection);
  if (!Sections)
    return Sections.takeError();

  std::string Container = Object.displayName();
  std::vector<DeviceCode> Result;
  for (StringRef Rest : *Sections) {
    // A relocatable link may pad each input's part.
    while (!(Rest = Rest.ltrim('\0')).empty()) {
      std::optional<StringRef> Bytes = takeBinary(Rest);
      if (!Bytes)
        return damagedFile(Container,
                           createStringError("its device code is incomplete"));
      Rest = Rest.drop_front(Bytes->size());
      std::unique_ptr<MemoryBuffer> Aligned =
          MemoryBuffer::getMemBufferCopy(*Bytes);
      Expected<std::unique_ptr<OffloadBinary>> Binary =
          OffloadBinary::create(*Aligned);
      if (!Binary)
        return damagedFile(Container, Binary.takeError());
      if (isOurs(**Binary))
        if (Error E = unpack(**Binary, Container, Catalog, Result))
          return E;
    }
  }
  return Result;
}

Expected<std::vector<DeviceCode>>
scythe::readDeviceCode(StringRef Path, DeviceCatalog &Catalog) {
  Expected<std::vector<HostObject>> Objects = readHostObjects(Path);
  if (!Objects)
    return Objects.takeError();
  std::vector<DeviceCode> Result;
  for (const HostObject &Object : *Objects) {
    Expected<std::vector<DeviceCode>> Code = readDeviceCode(Object, Catalog);
    if (!Code)
      return Code.takeError();
    move(*Code, std::back_inserter(Result));
  }
  return Result;
}

bool scythe::mentionsDeviceCode(StringRef Bytes) {
  return Bytes.contains(ManifestKey) || Bytes.contains(ChecksumKey) ||
         Bytes.contains(DescriptorPrefix);
}

bool scythe::holdsDeviceCode(const HostObject &Object) {
  Expected<std::vector<std::string>> Sections =
      readSections(Object, DeviceCodeSection);
  if (errorToBool(Sections.takeError()))
    return mentionsDeviceCode(Object.Contents.getBuffer());
  return any_of(*Sections, mentionsDeviceCode);
}
