//===- ResponseFiles.cpp - Arguments in files -----------------------------===//

#include "scythe/Support/ResponseFiles.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace scythe;

namespace {

struct Expander {
  const ResponseSyntax &Syntax;
  StringSaver Saver;
  SmallVector<const char *, 0> Result = {};
  /// The files that are being expanded, the outermost first.
  SmallVector<sys::fs::UniqueID> Open = {};
  size_t Readings = 0;
  size_t Bytes = 0;

  Error addWords(ArrayRef<const char *> Words);
  Error addFile(StringRef Path, sys::fs::UniqueID ID);
  Error readWords(StringRef Path, SmallVectorImpl<const char *> &Words);
};

} // namespace

static Error refuse(StringRef Path, const Twine &Why) {
  return createStringError("response file '" + Path + "' " + Why);
}

Error Expander::readWords(StringRef Path,
                          SmallVectorImpl<const char *> &Words) {
  std::string Text;
  // Here "-" is a file like any other.
  if (Error E =
          readStart(Path == "-" ? "./-" : Path, MaxResponseBytes - Bytes + 1)
              .moveInto(Text))
    return createStringError("cannot read response file " +
                             toString(std::move(E)));
  Bytes += Text.size();
  if (Bytes > MaxResponseBytes)
    return refuse(Path, "takes the command past its limit of " +
                            utostr(MaxResponseBytes >> 20) +
                            " MiB; gather objects into archives");
  if (ArrayRef<char> Raw(Text.data(), Text.size());
      hasUTF16ByteOrderMark(Raw)) {
    std::string Converted;
    if (!convertUTF16ToUTF8String(Raw, Converted))
      return refuse(Path, "is not valid UTF-16; save it as UTF-8");
    Text = std::move(Converted);
  }
  StringRef Rest = Text;
  Rest.consume_front("\xef\xbb\xbf");
  Syntax.Tokenize(Rest, Saver, Words, Syntax.MarksLineEnds);
  return Error::success();
}

Error Expander::addFile(StringRef Path, sys::fs::UniqueID ID) {
  if (is_contained(Open, ID))
    return refuse(Path, "names itself, directly or through others; remove "
                        "that '@'");
  if (Open.size() == MaxNesting)
    return refuse(Path, "is nested more than " + utostr(MaxNesting) +
                            " deep; join some of the files");
  if (++Readings > MaxReadings)
    return refuse(Path, "takes the command past its limit of " +
                            utostr(MaxReadings) +
                            " such files; name each of them once");
  SmallVector<const char *, 0> Words;
  if (Error E = readWords(Path, Words))
    return E;
  Open.push_back(ID);
  Error Problem = addWords(Words);
  Open.pop_back();
  return Problem;
}

Error Expander::addWords(ArrayRef<const char *> Words) {
  for (const char *Word : Words) {
    StringRef Path = Word;
    sys::fs::file_status Status;
    if (!Path.consume_front("@") || sys::fs::status(Path, Status) ||
        !(Syntax.ReadsPipes || sys::fs::is_regular_file(Status)))
      Result.push_back(Word);
    else if (Error E = addFile(Path, Status.getUniqueID()))
      return E;
  }
  return Error::success();
}

Error scythe::expandResponseFiles(SmallVectorImpl<const char *> &Argv,
                                  const ResponseSyntax &Syntax,
                                  BumpPtrAllocator &Storage) {
  Expander Files = {Syntax, StringSaver(Storage)};
  if (Error E = Files.addWords(Argv))
    return E;
  Argv = std::move(Files.Result);
  return Error::success();
}

Expected<std::unique_ptr<TemporaryDirectory>>
scythe::shortenCommand(std::vector<std::string> &Argv) {
  std::unique_ptr<TemporaryDirectory> Folder;
  if (sys::commandLineFitsWithinSystemLimits(Argv[0],
                                             to_vector_of<StringRef>(Argv)))
    return Folder;
  if (Error E = TemporaryDirectory::create().moveInto(Folder))
    return E;
  std::string Path = Folder->Path + "/arguments";
  if (Error E = writeFile(Path, formatCommand(ArrayRef(Argv).drop_front())))
    return E;
  Argv = {Argv[0], "@" + Path};
  return Folder;
}
