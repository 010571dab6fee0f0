//===- DeviceCode.cpp - Device bitcode in object files --------------------===//

#include "scythe/Object/DeviceCode.h"

#include "Manifest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/Archive.h"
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
    if (isExported(Global))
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
  std::string Manifest = writeManifest(Targets);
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

Expected<std::string>
scythe::embedInObject(StringRef Object, StringRef Packed,
                      ArrayRef<std::string> LocalSymbols) {
  if (Packed.empty())
    return Object.str();
  Expected<std::unique_ptr<object::Binary>> Input =
      createBinary(MemoryBufferRef(Object, ""));
  if (!Input)
    return Input.takeError();

  constexpr StringLiteral Section = ".llvm.offloading";
  objcopy::ConfigManager Config;
  Config.Common.AddSection.emplace_back(
      Section, MemoryBuffer::getMemBuffer(Packed, "", false));
  Config.Common.SetSectionType[Section] = ELF::SHT_LLVM_OFFLOADING;
  Config.Common.SetSectionAlignment[Section] = OffloadBinary::getAlignment();
  Config.Common.SetSectionFlags[Section] = {Section, objcopy::SecExclude |
                                                         objcopy::SecReadonly};
  for (const std::string &Symbol : LocalSymbols)
    cantFail(Config.Common.SymbolsToLocalize.addMatcher(
        objcopy::NameOrPattern::create(Symbol, objcopy::MatchStyle::Literal,
                                       nullptr)));

  std::string Result;
  raw_string_ostream OS(Result);
  if (Error E = objcopy::executeObjcopyOnBinary(Config, **Input, OS))
    return E;
  return Result;
}

static Error damaged(Error Cause) {
  return createStringError("the file is damaged (" +
                           toString(std::move(Cause)) + "); compile it again");
}

static Expected<std::vector<DeviceCode>> unpack(const OffloadBinary &Binary,
                                                DeviceCatalog &Catalog) {
  unsigned Version = 0;
  if (!to_integer(Binary.getString(VersionKey), Version) ||
      Version > ObjectFormatVersion)
    return createStringError("its device code has format version " +
                             Binary.getString(VersionKey) +
                             ", from a newer release; link with that release, "
                             "or compile the file again");
  StringRef Text = Binary.getString(ManifestKey);
  if (Binary.getString(ChecksumKey) != checksum(Text, Binary.getImage()))
    return damaged(createStringError("its device code fails its checksum"));
  Expected<Manifest> Read = readManifest(Text);
  if (!Read)
    return damaged(Read.takeError());
  if (Version == 1)
    Read->Targets = {{Binary.getString("scythe.device").str(), "",
                      Read->Common.BackendOptions}};
  if (!Binary.getImage().empty())
    Read->Common.Bitcode = std::make_shared<std::string>(Binary.getImage());

  std::vector<DeviceCode> Result;
  for (Manifest::Target &Target : Read->Targets) {
    DeviceCode &Code = Result.emplace_back(Read->Common);
    Code.BackendOptions = std::move(Target.BackendOptions);
    if (Error E =
            Catalog.restore(Target.Name, Target.Definition).moveInto(Code.Dev))
      return E;
  }
  return Result;
}

static Error readObject(MemoryBufferRef Buffer, const std::string &Container,
                        DeviceCatalog &Catalog,
                        std::vector<DeviceCode> &Result) {
  if (!is_contained({file_magic::elf_relocatable, file_magic::coff_object,
                     file_magic::bitcode},
                    file_magic::Impl(identify_magic(Buffer.getBuffer()))))
    return Error::success();

  // An archive's members are aligned to two bytes only.
  std::unique_ptr<MemoryBuffer> Aligned;
  if (!isAddrAligned(Align(8), Buffer.getBufferStart())) {
    Aligned = MemoryBuffer::getMemBufferCopy(Buffer.getBuffer());
    Buffer = *Aligned;
  }
  SmallVector<OffloadFile> Files;
  if (Error E = extractOffloadBinaries(Buffer, Files))
    return createFileError(Container, damaged(std::move(E)));

  for (const OffloadFile &File : Files) {
    // OpenMP, CUDA and HIP use the same section.
    if (File.getBinary()->getString(VersionKey).empty())
      continue;
    Expected<std::vector<DeviceCode>> Targets =
        unpack(*File.getBinary(), Catalog);
    if (!Targets)
      return createFileError(Container, Targets.takeError());
    for (DeviceCode &Code : *Targets)
      Result.emplace_back(std::move(Code)).Container = Container;
  }
  return Error::success();
}

static Error readArchive(MemoryBufferRef Buffer, DeviceCatalog &Catalog,
                         std::vector<DeviceCode> &Result) {
  StringRef Path = Buffer.getBufferIdentifier();
  Expected<std::unique_ptr<Archive>> Library = Archive::create(Buffer);
  if (!Library)
    return createFileError(Path, damaged(Library.takeError()));

  Error Problem = Error::success();
  for (const Archive::Child &Child : (*Library)->children(Problem)) {
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    if (!Member)
      return createFileError(Path, damaged(Member.takeError()));
    if (Error E = readObject(
            *Member, (Path + "(" + Member->getBufferIdentifier() + ")").str(),
            Catalog, Result))
      return E;
  }
  if (Problem)
    return createFileError(Path, damaged(std::move(Problem)));
  return Error::success();
}

Expected<std::vector<DeviceCode>>
scythe::readDeviceCode(StringRef Path, DeviceCatalog &Catalog) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());

  std::vector<DeviceCode> Result;
  if (Error E = identify_magic((*Buffer)->getBuffer()) == file_magic::archive
                    ? readArchive(**Buffer, Catalog, Result)
                    : readObject(**Buffer, Path.str(), Catalog, Result))
    return E;
  return Result;
}

bool scythe::holdsDeviceCode(StringRef Path) {
  DeviceCatalog Catalog;
  Expected<std::vector<DeviceCode>> Code = readDeviceCode(Path, Catalog);
  return errorToBool(Code.takeError()) || !Code->empty();
}
