//===- HostFile.cpp - Objects, alone or in archives -----------------------===//

#include "scythe/Object/HostFile.h"

#include "ArchiveMembers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/IRSymtab.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::object;
using namespace scythe;

std::string HostObject::displayName() const {
  return Archives.empty() ? Name : Archives.front() + "(" + Name + ")";
}

Error scythe::damagedFile(StringRef Name, Error Cause) {
  return createFileError(Name, createStringError("the file is damaged (" +
                                                 toString(std::move(Cause)) +
                                                 "); build it again"));
}

static bool isObject(MemoryBufferRef Buffer) {
  return is_contained({file_magic::elf_relocatable, file_magic::coff_object,
                       file_magic::bitcode},
                      file_magic::Impl(identify_magic(Buffer.getBuffer())));
}

static bool isBitcode(const HostObject &Object) {
  return identify_magic(Object.Contents.getBuffer()) == file_magic::bitcode;
}

/// GNU ar lists a member of an ordinary archive in a thin one as
/// "/NAME:OFFSET", which LLVM cannot read. Returns that archive's path.
static std::optional<std::string>
findInnerArchive(const Archive::Child &Child) {
  const Archive &Outer = *Child.getParent();
  StringRef Raw = expectedToOptional(Child.getRawName()).value_or("");
  size_t Offset = 0;
  if (!Outer.isThin() || !Raw.consume_front("/") ||
      Raw.consumeInteger(10, Offset) || !Raw.starts_with(":"))
    return std::nullopt;
  SmallString<128> Path(
      Outer.getStringTable().substr(Offset).split("/\n").first);
  sys::path::make_absolute(sys::path::parent_path(Outer.getFileName()), Path);
  return std::string(Path);
}

/// GNU ar never lists one inside another, and two could then list each other.
static bool isThinArchive(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Start =
      MemoryBuffer::getFileSlice(Path, strlen(ThinArchiveMagic), 0);
  return Start && (*Start)->getBuffer() == ThinArchiveMagic;
}

static Expected<std::vector<HostObject>>
readMembers(std::unique_ptr<MemoryBuffer> Buffer) {
  std::string Path = Buffer->getBufferIdentifier().str();
  Expected<std::unique_ptr<Archive>> Library = Archive::create(*Buffer);
  if (!Library)
    return damagedFile(Path, Library.takeError());
  Expected<std::vector<Archive::Child>> Children = listMembers(**Library);
  if (!Children)
    return damagedFile(Path, Children.takeError());
  auto Owner = std::make_shared<OwningBinary<Archive>>(std::move(*Library),
                                                       std::move(Buffer));
  std::vector<HostObject> Members;
  StringSet<> Visited = {Path};
  for (const Archive::Child &Child : *Children) {
    if (std::optional<std::string> Inner = findInnerArchive(Child)) {
      if (!Visited.insert(*Inner).second)
        continue;
      if (isThinArchive(*Inner))
        return damagedFile(
            Path,
            createStringError("'" + *Inner + "' has become a thin archive"));
      Expected<std::vector<HostObject>> More = readHostObjects(*Inner);
      if (!More)
        return More.takeError();
      for (HostObject &Member : *More)
        Members.emplace_back(std::move(Member)).Archives.push_back(Path);
      continue;
    }
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    // A thin archive's member may be gone, and the linker may not need it.
    if (!Member && Owner->getBinary()->isThin())
      consumeError(Member.takeError());
    else if (!Member)
      return damagedFile(Path, Member.takeError());
    else if (isObject(*Member))
      Members.push_back({Owner->getBinary()->isThin()
                             ? cantFail(Child.getFullName())
                             : Member->getBufferIdentifier().str(),
                         {Path},
                         *Member,
                         Owner});
  }
  return Members;
}

Expected<std::vector<HostObject>> scythe::readHostObjects(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  if (identify_magic((*Buffer)->getBuffer()) == file_magic::archive)
    return readMembers(std::move(*Buffer));
  if (!isObject(**Buffer))
    return std::vector<HostObject>();
  MemoryBufferRef Contents = **Buffer;
  return std::vector<HostObject>{
      {Path.str(), {}, Contents, std::shared_ptr(std::move(*Buffer))}};
}

/// LLVM's bitcode reader trusts its input.
static Error withoutCrashing(function_ref<Error()> Read) {
  CrashRecoveryContext::Enable();
  std::string Problem = "LLVM cannot read it";
  CrashRecoveryContext().RunSafely([&] { Problem = toString(Read()); });
  return Problem.empty() ? Error::success() : createStringError(Problem);
}

static Error readEmbeddedBuffers(MemoryBufferRef Bitcode, StringRef Section,
                                 std::vector<std::string> &Found) {
  // Parsing takes long, and the string table has the names of such buffers.
  Expected<BitcodeFileContents> File = getBitcodeFileContents(Bitcode);
  if (!File || !File->StrtabForSymtab.contains("llvm.embedded.object"))
    return File.takeError();
  LLVMContext Context;
  for (BitcodeModule &Each : File->Mods) {
    Expected<std::unique_ptr<Module>> M = Each.getLazyModule(
        Context, /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/false);
    if (!M)
      return M.takeError();
    for (const GlobalVariable &Global : (*M)->globals())
      if (Global.getSection() == Section && Global.hasInitializer())
        if (const auto *Bytes =
                dyn_cast<ConstantDataSequential>(Global.getInitializer()))
          Found.emplace_back(Bytes->getRawDataValues());
  }
  return Error::success();
}

static Error readSections(const ObjectFile &File, StringRef Name,
                          std::vector<std::string> &Found) {
  for (const SectionRef &Section : File.sections()) {
    Expected<StringRef> Text = Section.getName();
    if (!Text)
      return Text.takeError();
    if (*Text != Name)
      continue;
    if (Text = Section.getContents(); !Text)
      return Text.takeError();
    Found.emplace_back(*Text);
  }
  return Error::success();
}

Expected<std::vector<std::string>>
scythe::readSections(const HostObject &Object, StringRef Name) {
  std::vector<std::string> Found;
  if (Error E = withoutCrashing([&]() -> Error {
        if (isBitcode(Object))
          return readEmbeddedBuffers(Object.Contents, Name, Found);
        Expected<std::unique_ptr<ObjectFile>> File =
            ObjectFile::createObjectFile(Object.Contents);
        return File ? ::readSections(**File, Name, Found) : File.takeError();
      }))
    return damagedFile(Object.displayName(), std::move(E));
  return Found;
}

static void
withSymbolTable(MemoryBufferRef Bitcode,
                function_ref<void(const irsymtab::Reader &)> Visit) {
  consumeError(withoutCrashing([&]() -> Error {
    Expected<BitcodeFileContents> File = getBitcodeFileContents(Bitcode);
    if (!File)
      return File.takeError();
    Expected<irsymtab::FileContents> Table = irsymtab::readBitcode(*File);
    if (Table)
      Visit(Table->TheReader);
    return Table.takeError();
  }));
}

std::vector<HostSymbol> scythe::readGlobalSymbols(const HostObject &Object) {
  std::vector<HostSymbol> Symbols;
  if (isBitcode(Object)) {
    withSymbolTable(Object.Contents, [&](const irsymtab::Reader &Table) {
      for (const irsymtab::Symbol &Symbol : Table.symbols())
        if (Symbol.isGlobal() && !Symbol.isFormatSpecific())
          Symbols.push_back(
              {Symbol.getName().str(), !Symbol.isUndefined(), Symbol.isWeak()});
    });
  } else if (std::optional<std::unique_ptr<ObjectFile>> File =
                 expectedToOptional(
                     ObjectFile::createObjectFile(Object.Contents))) {
    for (const SymbolRef &Symbol : (*File)->symbols()) {
      std::optional<uint32_t> Flags = expectedToOptional(Symbol.getFlags());
      // A damaged table may claim billions more.
      if (!Flags)
        break;
      if (*Flags & SymbolRef::SF_Global)
        Symbols.push_back(
            {expectedToOptional(Symbol.getName()).value_or("").str(),
             !(*Flags & SymbolRef::SF_Undefined),
             (*Flags & SymbolRef::SF_Weak) != 0});
    }
  }
  return Symbols;
}

LinkerRequests scythe::readRequests(const HostObject &Object) {
  LinkerRequests Requests;
  if (isBitcode(Object)) {
    withSymbolTable(Object.Contents, [&](const irsymtab::Reader &Table) {
      for (StringRef Library : Table.getDependentLibraries())
        Requests.Libraries.emplace_back(Library);
      Requests.Directives = Table.getCOFFLinkerOpts();
    });
    return Requests;
  }
  auto Read = [&](StringRef Section) {
    return join(expectedToOptional(readSections(Object, Section))
                    .value_or(std::vector<std::string>()),
                "");
  };
  std::string Names = Read(".deplibs");
  for (StringRef Name : split(Names, '\0'))
    if (!Name.empty())
      Requests.Libraries.emplace_back(Name);
  Requests.Directives = Read(".drectve");
  return Requests;
}
