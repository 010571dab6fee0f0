//===- DeviceCode.cpp - Device bitcode in object files --------------------===//

#include "scythe/Object/DeviceCode.h"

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
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::object;
using namespace scythe;

static constexpr StringLiteral VersionKey = "scythe.version";
static constexpr StringLiteral DeviceKey = "scythe.device";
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
  for (const Function &F : **M)
    if (!F.isDeclaration() && !F.isDiscardableIfUnused() && !isKernel(F))
      Exports.push_back(F.getName().str());
  return Exports;
}

/// LLVM's bitcode reader trusts its input, so damage must be found before it.
static std::string checksum(StringRef Manifest, StringRef Bitcode) {
  return utohexstr(xxh3_64bits(Manifest) ^ xxh3_64bits(Bitcode));
}

static std::string writeManifest(const DeviceCode &Code) {
  return formatv(
      "{0}", json::Value(json::Object{{"source", json::fixUTF8(Code.Source)},
                                      {"opt-level", Code.OptLevel},
                                      {"split", splitModeName(Code.Split)},
                                      {"backend-options", Code.BackendOptions},
                                      {"kernels", Code.Kernels},
                                      {"exports", Code.Exports}}));
}

static Error readManifest(StringRef Text, DeviceCode &Code) {
  Expected<json::Value> Manifest = json::parse(Text);
  if (!Manifest)
    return Manifest.takeError();
  json::Path::Root Root;
  json::ObjectMapper Fields(*Manifest, Root);
  std::string Split;
  if (!Fields || !Fields.map("source", Code.Source) ||
      !Fields.map("opt-level", Code.OptLevel) || !Fields.map("split", Split) ||
      !Fields.map("backend-options", Code.BackendOptions) ||
      !Fields.map("kernels", Code.Kernels) ||
      !Fields.map("exports", Code.Exports))
    return Root.getError();
  Code.Split = parseSplitMode(Split).value_or(SplitMode::PerSource);
  return Error::success();
}

Expected<std::string> scythe::packDeviceCode(ArrayRef<DeviceCode> Code) {
  std::string Packed;
  for (const DeviceCode &Part : Code) {
    Expected<std::string> Triple =
        getBitcodeTargetTriple(MemoryBufferRef(Part.Bitcode, ""));
    if (!Triple)
      return Triple.takeError();
    std::string Version = utostr(ObjectFormatVersion);
    std::string Manifest = writeManifest(Part);
    std::string Checksum = checksum(Manifest, Part.Bitcode);

    OffloadBinary::OffloadingImage Image;
    Image.TheImageKind = IMG_Bitcode;
    Image.TheOffloadKind = OFK_SYCL;
    Image.StringData["triple"] = *Triple;
    Image.StringData["arch"] = Part.Dev->Arch;
    Image.StringData[VersionKey] = Version;
    Image.StringData[DeviceKey] = Part.Dev->Name;
    Image.StringData[ManifestKey] = Manifest;
    Image.StringData[ChecksumKey] = Checksum;
    Image.Image = MemoryBuffer::getMemBuffer(Part.Bitcode);
    Packed += OffloadBinary::write(Image);
  }
  return Packed;
}

Expected<std::string> scythe::embedInObject(StringRef Object,
                                            StringRef Packed) {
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

static Expected<DeviceCode> unpack(const OffloadBinary &Binary) {
  StringRef Version = Binary.getString(VersionKey);
  if (Version != utostr(ObjectFormatVersion))
    return createStringError("its device code has format version " + Version +
                             ", from a newer release; link with that release, "
                             "or compile the file again");
  StringRef Manifest = Binary.getString(ManifestKey);
  if (Binary.getString(ChecksumKey) != checksum(Manifest, Binary.getImage()))
    return damaged(createStringError("its device code fails its checksum"));

  DeviceCode Code;
  Code.Dev = findDeviceByName(Binary.getString(DeviceKey));
  if (!Code.Dev)
    return createStringError("it was compiled for '" +
                             Binary.getString(DeviceKey) +
                             "', which this release does not know; link with "
                             "the release that compiled it");
  if (Error E = readManifest(Manifest, Code))
    return damaged(std::move(E));
  Code.Bitcode = Binary.getImage();
  return Code;
}

static Error readObject(MemoryBufferRef Buffer, const std::string &Container,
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
    Expected<DeviceCode> Code = unpack(*File.getBinary());
    if (!Code)
      return createFileError(Container, Code.takeError());
    Code->Container = Container;
    Result.push_back(std::move(*Code));
  }
  return Error::success();
}

static Error readArchive(MemoryBufferRef Buffer,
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
            Result))
      return E;
  }
  if (Problem)
    return createFileError(Path, damaged(std::move(Problem)));
  return Error::success();
}

Expected<std::vector<DeviceCode>> scythe::readDeviceCode(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());

  std::vector<DeviceCode> Result;
  if (Error E = identify_magic((*Buffer)->getBuffer()) == file_magic::archive
                    ? readArchive(**Buffer, Result)
                    : readObject(**Buffer, Path.str(), Result))
    return E;
  return Result;
}
