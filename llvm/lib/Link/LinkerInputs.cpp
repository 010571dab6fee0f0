//===- LinkerInputs.cpp - The files that a linker reads -------------------===//
//
// This need not be exact. A trial link settles what is in doubt, and a file
// that is missed leaves its kernels' descriptors undefined.
//
//===----------------------------------------------------------------------===//

#include "LinkerInputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace llvm;
using namespace scythe;

namespace {

/// Goes through a command line.
class Arguments {
public:
  explicit Arguments(ArrayRef<const char *> Words) : Rest(Words) {}

  explicit operator bool() const { return !Rest.empty(); }
  StringRef take() { return Rest.consume_front(); }

  /// Takes the next argument if it is one of ld's \p Flags, with one dash or
  /// two.
  bool takeFlag(ArrayRef<StringRef> Flags) {
    StringRef Word = Rest.front();
    if (!Word.starts_with("-") || !is_contained(Flags, Word.ltrim('-')))
      return false;
    take();
    return true;
  }

  /// The same for "-Xvalue", "-X value", "--long=value" and "--long value".
  std::optional<StringRef> takeValue(StringRef Short, StringRef Long) {
    StringRef Word = Rest.front();
    if (takeFlag({Short, Long}))
      return *this ? take() : "";
    auto [Name, Value] = Word.split('=');
    if (!Name.starts_with("-") || Name.ltrim('-') != Long) {
      Value = Word;
      if (Short.empty() || !Value.consume_front(("-" + Short).str()))
        return std::nullopt;
    }
    take();
    return Value;
  }

private:
  ArrayRef<const char *> Rest;
};

class InputFinder {
public:
  explicit InputFinder(const HostLink &Link) : Link(Link) {}

  LinkerInputs run();

private:
  void readGNUDirectories(Arguments Args);
  void readGNUInputs(Arguments Args);
  void readMicrosoftInputs(ArrayRef<const char *> Args);
  void readScript(StringRef Path, StringRef Text);
  void followRequests(const HostObject &Object);

  std::string inSysroot(StringRef Path) const;
  /// Returns false if there is no such file.
  bool addFile(const Twine &Name);
  bool addFromDirectories(ArrayRef<std::string> Names);
  bool addLibrary(StringRef Name);
  bool addByName(StringRef Name);

  const HostLink &Link;
  LinkerInputs Found;
  BumpPtrAllocator Storage;
  /// The first path of each file.
  std::map<sys::fs::UniqueID, std::string> Seen;
  std::string Sysroot;
  std::vector<std::string> Directories;
  bool StaticOnly = false;
  bool InLibrary = false;
  bool InScript = false;
};

} // namespace

std::string InputFinder::inSysroot(StringRef Path) const {
  if (Path.consume_front("=") || Path.consume_front("$SYSROOT"))
    return Sysroot + Path.str();
  return Path.str();
}

bool InputFinder::addFile(const Twine &Name) {
  std::string Path = Name.str();
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status))
    return false;
  if (auto [First, IsNew] = Seen.try_emplace(Status.getUniqueID(), Path);
      !IsNew) {
    // The linker may know an archive by either path.
    for (LinkerInput &Input : Found.Objects)
      if (std::vector<std::string> &Paths = Input.Object.Archives;
          is_contained(Paths, First->second) && !is_contained(Paths, Path))
        Paths.push_back(Path);
    return true;
  }

  Expected<std::vector<HostObject>> Objects = readHostObjects(Path);
  if (!Objects || Objects->empty()) {
    std::string Problem = toString(Objects.takeError());
    ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
    StringRef Bytes = File ? (*File)->getBuffer() : "";
    if (!Problem.empty() && mentionsDeviceCode(Bytes))
      Found.Problems.push_back(Problem);
    else if (identify_magic(Bytes) == file_magic::unknown)
      readScript(Path, Bytes);
    return true;
  }

  bool IsArchive = !Objects->front().Archives.empty();
  bool IsLibrary = IsArchive || InLibrary;
  std::vector<LinkerInput> Inputs;
  for (const HostObject &Object : *Objects)
    Inputs.push_back(
        {Object, IsLibrary, !IsLibrary && !InScript, holdsDeviceCode(Object)});
  bool Matters =
      !IsArchive || any_of(Inputs, std::mem_fn(&LinkerInput::HoldsDeviceCode));
  if (Matters)
    append_range(Found.Objects, Inputs);
  // Only lld honours such requests, which are common on Windows alone.
  if ((Matters || Link.isMicrosoft()) && Link.isNamed("lld"))
    for (const HostObject &Object : *Objects)
      followRequests(Object);
  return true;
}

void InputFinder::followRequests(const HostObject &Object) {
  LinkerRequests Requests = readRequests(Object);
  for (StringRef Name : Requests.Libraries)
    if (!addByName(Name))
      addLibrary(Name);
  SmallVector<const char *> Words;
  StringSaver Saver(Storage);
  cl::TokenizeWindowsCommandLine(Requests.Directives, Saver, Words);
  readMicrosoftInputs(Words);
}

bool InputFinder::addFromDirectories(ArrayRef<std::string> Names) {
  for (const std::string &Directory : Directories)
    for (const std::string &Name : Names)
      if (addFile(Twine(Directory) + "/" + Name))
        return true;
  return false;
}

bool InputFinder::addByName(StringRef Name) {
  return addFile(Name) || addFromDirectories(Name.str());
}

/// -lName.
bool InputFinder::addLibrary(StringRef Name) {
  if (Name.consume_front(":"))
    return addFromDirectories(Name.str());
  std::string Stem = Name.str();
  std::vector<std::string> Names;
  if (!StaticOnly && Link.Host.isOSBinFormatELF())
    Names = {"lib" + Stem + ".so"};
  else if (!StaticOnly)
    Names = {"lib" + Stem + ".dll.a", Stem + ".dll.a"};
  Names.push_back("lib" + Stem + ".a");
  if (Link.Host.isOSWindows())
    append_values(Names, Stem + ".lib", "lib" + Stem + ".lib");
  return addFromDirectories(Names);
}

/// Empty at the end of the script.
static StringRef takeScriptWord(StringRef &Text) {
  while (true) {
    Text = Text.ltrim(" \t\r\n;");
    if (Text.starts_with("#"))
      Text = Text.split('\n').second;
    else if (Text.starts_with("/*"))
      Text = Text.split("*/").second;
    else
      break;
  }
  size_t End = Text.starts_with("\"")
                   ? std::min(Text.find('"', 1), Text.size()) + 1
                   : std::max<size_t>(Text.find_first_of("(); \t\r\n"), 1);
  StringRef Word = Text.take_front(End);
  Text = Text.substr(End);
  return Word;
}

/// Reads just the commands that name files.
void InputFinder::readScript(StringRef Path, StringRef Text) {
  SaveAndRestore Scope(InScript, true);
  StringRef Command;
  unsigned Depth = 0;
  for (StringRef Word; !(Word = takeScriptWord(Text)).empty();) {
    if (Word == "(" || Word == ")") {
      Depth += Word == "(" ? 1 : -1;
      continue;
    }
    StringRef Within = Depth || Command == "INCLUDE" ? Command : "";
    if (Depth == 0)
      Command = Word;
    if (Within == "SEARCH_DIR")
      Directories.push_back(inSysroot(Word.trim('"')));
    if (!is_contained({"INPUT", "GROUP", "STARTUP", "INCLUDE"}, Within))
      continue;
    if (Word.consume_front("-l")) {
      addLibrary(Word);
      continue;
    }
    // Linkers differ in where they look first.
    std::string Name = inSysroot(Word.trim('"'));
    if (StringRef Beside = sys::path::parent_path(Path); !Beside.empty())
      addFile(Beside + "/" + Name);
    addByName(Name);
  }
}

/// They apply to every library, wherever they stand.
void InputFinder::readGNUDirectories(Arguments Args) {
  while (Args) {
    if (std::optional<StringRef> Root = Args.takeValue("", "sysroot"))
      Sysroot = *Root;
    else if (std::optional<StringRef> Path =
                 Args.takeValue("L", "library-path"))
      Directories.emplace_back(*Path);
    else
      Args.take();
  }
  // GNU ld has these built in, and Clang does not pass them.
  std::string Multiarch = Link.Host.getArchName().str() + "-linux-gnu";
  if (Link.Host.isOSLinux())
    append_values(Directories, "=/usr/local/lib/" + Multiarch,
                  "=/usr/local/lib64", "=/usr/local/lib");
  for (std::string &Path : Directories)
    Path = inSysroot(Path);
}

void InputFinder::readGNUInputs(Arguments Args) {
  SmallVector<bool> PushedStates;
  bool IsRawData = false;
  while (Args) {
    if (Args.takeFlag({"Bstatic", "static", "dn", "non_shared"})) {
      StaticOnly = true;
    } else if (Args.takeFlag({"Bdynamic", "dy", "call_shared"})) {
      StaticOnly = false;
    } else if (Args.takeFlag({"push-state"})) {
      PushedStates.push_back(StaticOnly);
    } else if (!PushedStates.empty() && Args.takeFlag({"pop-state"})) {
      StaticOnly = PushedStates.pop_back_val();
    } else if (Args.takeFlag({"start-lib"})) {
      InLibrary = true;
    } else if (Args.takeFlag({"end-lib"})) {
      InLibrary = false;
    } else if (Args.takeFlag({"o", "output", "R", "just-symbols", "out-implib",
                              "Map", "soname", "h"})) {
      // It may name an object or an archive, which is then no input.
      if (Args)
        Args.take();
    } else if (std::optional<StringRef> Name = Args.takeValue("l", "library")) {
      addLibrary(*Name);
    } else if (std::optional<StringRef> Path = Args.takeValue("T", "script")) {
      addByName(*Path);
    } else if (std::optional<StringRef> Kind = Args.takeValue("b", "format")) {
      IsRawData = *Kind == "binary";
    } else if (StringRef Word = Args.take(); !IsRawData) {
      addFile(inSysroot(Word));
    }
  }
}

/// The value in "/name:value" or "-name:value".
static std::optional<StringRef> microsoftOption(StringRef Word,
                                                StringRef Name) {
  auto [Key, Value] = Word.substr(1).split(':');
  if (Word.find_first_of("/-") != 0 || !Key.equals_insensitive(Name))
    return std::nullopt;
  return Value;
}

void InputFinder::readMicrosoftInputs(ArrayRef<const char *> Args) {
  for (StringRef Word : Args) {
    std::optional<StringRef> Library = microsoftOption(Word, "defaultlib");
    if (!Library)
      Library = microsoftOption(Word, "wholearchive");
    if (Library && !Library->empty()) {
      if (!addByName(*Library) && !addByName((*Library + ".lib").str()))
        addLibrary(*Library);
    } else if (microsoftOption(Word, "start-lib")) {
      InLibrary = true;
    } else if (microsoftOption(Word, "end-lib")) {
      InLibrary = false;
    } else {
      addByName(Word);
    }
  }
}

LinkerInputs InputFinder::run() {
  SmallVector<const char *> Args;
  // Reading a pipe would leave the linker nothing.
  for (const std::string &Word : drop_begin(Link.Argv))
    if (Word[0] != '@' || sys::fs::is_regular_file(Word.substr(1)))
      Args.push_back(Word.c_str());
  StringSaver Saver(Storage);
  for (const char *Variable : {"LINK", "_LINK_"})
    if (const char *Words = std::getenv(Variable); Words && Link.isMicrosoft())
      cl::TokenizeWindowsCommandLine(Words, Saver, Args);
  // The linker reports a response file that cannot be read.
  consumeError(cl::ExpansionContext(
                   Storage, Link.isMicrosoft() ? cl::TokenizeWindowsCommandLine
                                               : cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Args));
  if (!Link.isMicrosoft()) {
    readGNUDirectories(Arguments(Args));
    readGNUInputs(Arguments(Args));
    return std::move(Found);
  }

  for (StringRef Word : Args)
    if (std::optional<StringRef> Path = microsoftOption(Word, "libpath"))
      Directories.emplace_back(*Path);
  if (std::optional<std::string> Paths = sys::Process::GetEnv("LIB"))
    for (StringRef Path : split(*Paths, ';'))
      Directories.emplace_back(Path);
  readMicrosoftInputs(Args);
  return std::move(Found);
}

LinkerInputs scythe::findLinkerInputs(const HostLink &Link) {
  return InputFinder(Link).run();
}
