//===- LinkerInputs.cpp - The files that a linker reads -------------------===//
//
// This need not be exact. A trial link settles what is in doubt, and a file
// that is missed leaves its kernels' descriptors undefined.
//
//===----------------------------------------------------------------------===//

#include "LinkerInputs.h"

#include "LinkerArguments.h"
#include "scythe/Support/ResponseFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SaveAndRestore.h"

#include <deque>
#include <map>

using namespace llvm;
using namespace scythe;

namespace {

/// How many scripts a linker reads for one input, since it reads each as often
/// as it is named. Empty if there is no such file.
using Readings = std::optional<size_t>;

struct SeenFile {
  std::string FirstPath;
  size_t Scripts = 0;
};

class InputFinder {
public:
  explicit InputFinder(const HostLink &Link) : Link(Link) {}

  LinkerInputs run();

private:
  void readGNUDirectories(GNUArguments Args);
  void readGNUInputs(GNUArguments Args);
  void readMicrosoftInputs(ArrayRef<const char *> Args);
  size_t addScript(StringRef Path, StringRef Text);
  size_t readScript(StringRef Path, StringRef Text);
  size_t addScriptInput(StringRef Script, StringRef Word);
  void addObjects(ArrayRef<HostObject> Objects);
  void followRequests(const HostObject &Object);

  std::string inSysroot(StringRef Path) const;
  Readings addFile(const Twine &Name);
  Readings addFromDirectories(ArrayRef<std::string> Names);
  Readings addLibrary(StringRef Name);
  Readings addByName(StringRef Name);

  const HostLink &Link;
  LinkerInputs Found;
  BumpPtrAllocator Storage;
  std::map<sys::fs::UniqueID, SeenFile> Seen;
  /// Objects whose requests are being followed, or are still to be.
  std::deque<HostObject> Requesters;
  std::string Sysroot;
  std::vector<std::string> Directories;
  bool StaticOnly = false;
  bool InLibrary = false;
  size_t ScriptDepth = 0;
};

} // namespace

static constexpr size_t TooManyScripts = MaxReadings + 1;

std::string InputFinder::inSysroot(StringRef Path) const {
  if (Path.consume_front("=") || Path.consume_front("$SYSROOT"))
    return Sysroot + Path.str();
  return Path.str();
}

Readings InputFinder::addFile(const Twine &Name) {
  std::string Path = Name.str();
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status))
    return std::nullopt;
  auto [Entry, IsNew] = Seen.try_emplace(Status.getUniqueID(), SeenFile{Path});
  SeenFile &Known = Entry->second;
  if (!IsNew) {
    // The linker may know an archive by either path.
    if (Path != Known.FirstPath)
      for (LinkerInput &Input : Found.Objects)
        if (std::vector<std::string> &Paths = Input.Object.Archives;
            is_contained(Paths, Known.FirstPath) && !is_contained(Paths, Path))
          Paths.push_back(Path);
    return Known.Scripts;
  }

  Expected<std::vector<HostObject>> Objects = readHostObjects(Path);
  if (Objects && !Objects->empty()) {
    addObjects(*Objects);
    return 0;
  }
  std::string Problem = toString(Objects.takeError());
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  StringRef Bytes = File ? (*File)->getBuffer() : "";
  if (!Problem.empty() && mentionsDeviceCode(Bytes)) {
    Found.Problems.push_back(Problem);
  } else if (identify_magic(Bytes) == file_magic::unknown) {
    // If it names itself meanwhile, some linkers never end.
    Known.Scripts = TooManyScripts;
    Known.Scripts = addScript(Path, Bytes);
  }
  return Known.Scripts;
}

/// Those of one file.
void InputFinder::addObjects(ArrayRef<HostObject> Objects) {
  bool IsArchive = !Objects.front().Archives.empty();
  bool IsLibrary = IsArchive || InLibrary;
  std::vector<LinkerInput> Inputs;
  for (const HostObject &Object : Objects)
    Inputs.push_back({Object, IsLibrary, !IsLibrary && ScriptDepth == 0,
                      holdsDeviceCode(Object)});
  bool Matters =
      !IsArchive || any_of(Inputs, std::mem_fn(&LinkerInput::HoldsDeviceCode));
  if (Matters)
    append_range(Found.Objects, Inputs);
  // Only lld honours such requests, which are common on Windows alone.
  if (!(Matters || Link.isMicrosoft()) || !Link.isNamed("lld"))
    return;
  // In turn, since a chain of them may be longer than the stack.
  bool IsOutermost = Requesters.empty();
  append_range(Requesters, Objects);
  for (; IsOutermost && !Requesters.empty(); Requesters.pop_front())
    followRequests(Requesters.front());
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

Readings InputFinder::addFromDirectories(ArrayRef<std::string> Names) {
  for (const std::string &Directory : Directories)
    for (const std::string &Name : Names)
      if (Readings Scripts = addFile(Twine(Directory) + "/" + Name))
        return Scripts;
  return std::nullopt;
}

Readings InputFinder::addByName(StringRef Name) {
  Readings Scripts = addFile(Name);
  return Scripts ? Scripts : addFromDirectories(Name.str());
}

/// -lName.
Readings InputFinder::addLibrary(StringRef Name) {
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

size_t InputFinder::addScriptInput(StringRef Script, StringRef Word) {
  if (Word.consume_front("-l"))
    return addLibrary(Word).value_or(0);
  // Linkers differ in where they look first, so the lesser count holds.
  std::string Name = inSysroot(Word.trim('"'));
  StringRef Folder = sys::path::parent_path(Script);
  Readings Beside = Folder.empty() ? Readings() : addFile(Folder + "/" + Name);
  Readings Elsewhere = addByName(Name);
  if (Beside && Elsewhere)
    return std::min(*Beside, *Elsewhere);
  return Beside.value_or(0) + Elsewhere.value_or(0);
}

/// Reads just the commands that name files.
size_t InputFinder::readScript(StringRef Path, StringRef Text) {
  SaveAndRestore Scope(ScriptDepth, ScriptDepth + 1);
  size_t Scripts = 1;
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
    if (is_contained({"INPUT", "GROUP", "STARTUP", "INCLUDE"}, Within))
      Scripts += addScriptInput(Path, Word);
  }
  return std::min(Scripts, TooManyScripts);
}

size_t InputFinder::addScript(StringRef Path, StringRef Text) {
  size_t Scripts =
      ScriptDepth < MaxNesting ? readScript(Path, Text) : TooManyScripts;
  if (Scripts == TooManyScripts && ScriptDepth == 0)
    Found.Problems.push_back("linker script '" + Path.str() +
                             "' names others in a circle, more than " +
                             utostr(MaxNesting) + " deep, or more than " +
                             utostr(MaxReadings) +
                             " times; name each object and library once");
  return Scripts;
}

/// They apply to every library, wherever they stand.
void InputFinder::readGNUDirectories(GNUArguments Args) {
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

void InputFinder::readGNUInputs(GNUArguments Args) {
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
  if (Error E = expandArguments(Link, Storage).moveInto(Args))
    return {{}, {toString(std::move(E))}};
  if (!Link.isMicrosoft()) {
    readGNUDirectories(GNUArguments(Args));
    readGNUInputs(GNUArguments(Args));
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
