//===- TrialLink.cpp - Ask the linker which members it takes --------------===//
//
// Names alone would not do: an archive may have two members of one name, mold
// lists all that it reads, and gold and ld name no member under LTO. So the
// linker traces symbols that tell the members apart.
//
//===----------------------------------------------------------------------===//

#include "LinkerInputs.h"

#include "scythe/Support/Process.h"
#include "scythe/Support/ResponseFiles.h"
#include "scythe/Support/TemporaryFiles.h"
#include "scythe/Support/Warnings.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

#include <cstring>

using namespace llvm;
using namespace scythe;

namespace {

/// A line of the trace: the linker met a symbol in a file that it took.
struct Sighting {
  StringRef File;
  StringRef Symbol;
  bool IsDefined;
};

class Trial {
public:
  explicit Trial(MutableArrayRef<LinkerInput> Inputs);

  std::vector<StringRef> symbolsToTrace() const;
  Error readSymbolTrace(StringRef Text);
  Error readCOFFLog(StringRef Text);

private:
  using InputList = SmallVector<LinkerInput *, 1>;

  InputList holdersOf(StringRef Symbol, bool IsDefined) const {
    return Holders[IsDefined].lookup(Symbol);
  }
  Error takeSighted(ArrayRef<Sighting> Sightings, StringRef Trace);

  MutableArrayRef<LinkerInput> Inputs;
  std::vector<std::vector<HostSymbol>> Symbols;
  /// The inputs that refer to each symbol, then those that define it.
  StringMap<InputList> Holders[2];
};

} // namespace

Trial::Trial(MutableArrayRef<LinkerInput> Inputs) : Inputs(Inputs) {
  for (LinkerInput &Input : Inputs)
    for (const HostSymbol &Symbol :
         Symbols.emplace_back(readGlobalSymbols(Input.Object)))
      Holders[Symbol.IsDefined][Symbol.Name].push_back(&Input);
}

std::vector<StringRef> Trial::symbolsToTrace() const {
  // More than one of each kind: an object's LTO form may lack some.
  constexpr unsigned Enough = 4;
  SetVector<StringRef> Traced;
  for (auto [Input, OfInput] : zip_equal(Inputs, Symbols)) {
    if (Input.IsTaken)
      continue;
    // lld is silent on a weak definition that loses to another.
    unsigned Telling[2] = {};
    for (const HostSymbol &Symbol : OfInput)
      if (!Symbol.IsWeak &&
          holdersOf(Symbol.Name, Symbol.IsDefined).size() == 1 &&
          Telling[Symbol.IsDefined]++ < Enough)
        Traced.insert(Symbol.Name);
    if (Telling[true] == 0)
      for (const HostSymbol &Symbol : OfInput)
        Traced.insert(Symbol.Name);
  }
  return {Traced.begin(), Traced.end()};
}

/// Whether \p Text ends with \p Path, or with a longer path that does.
static bool endsWithPath(StringRef Text, StringRef Path) {
  return Text.consume_back(Path) &&
         (Text.empty() || StringRef("/( ").contains(Text.back()));
}

/// How closely a linker's name for a file fits \p Object; 0 if not at all. The
/// name may lack the directories, and under LTO the archive or the member.
static unsigned fit(StringRef Name, const HostObject &Object) {
  auto FitOf = [](StringRef Text, StringRef Path) -> unsigned {
    Path = sys::path::remove_leading_dotslash(Path);
    return endsWithPath(Text, Path)
               ? 1 + Path.size()
               : endsWithPath(Text, sys::path::filename(Path));
  };
  unsigned Best = FitOf(Name, Object.Name);
  for (StringRef Archive : Object.Archives) {
    Best = std::max(Best, FitOf(Name, Archive));
    std::string Start = sys::path::filename(Archive).str() + "(";
    size_t At = Name.rfind(Start);
    if (At == StringRef::npos || !Name.ends_with(")"))
      continue;
    unsigned OfArchive = FitOf(Name.take_front(At + Start.size() - 1), Archive);
    unsigned OfMember = FitOf(Name.drop_back(), Object.Name);
    if (OfArchive && OfMember)
      Best = std::max(Best, OfArchive + OfMember);
  }
  return Best;
}

static SmallVector<LinkerInput *, 1> bestFits(StringRef Name,
                                              ArrayRef<LinkerInput *> Inputs) {
  SmallVector<LinkerInput *, 1> Best;
  unsigned BestFit = 1;
  for (LinkerInput *Input : Inputs) {
    unsigned Fit = fit(Name, Input->Object);
    if (Fit > BestFit)
      Best.clear();
    if (Fit >= BestFit)
      Best.push_back(Input);
    BestFit = std::max(BestFit, Fit);
  }
  return Best;
}

Error Trial::takeSighted(ArrayRef<Sighting> Sightings, StringRef Trace) {
  std::vector<InputList> Doubts;
  for (const auto &[File, Symbol, IsDefined] : Sightings) {
    InputList Fits = bestFits(File, holdersOf(Symbol, IsDefined));
    if (Fits.size() == 1)
      Fits.front()->IsTaken = true;
    else if (!Fits.empty())
      Doubts.push_back(std::move(Fits));
  }
  // Where GNU ld leaves out a member's archive, it has this line too.
  auto IsListed = [&](const LinkerInput *Input) {
    return any_of(Input->Object.Archives, [&](StringRef Archive) {
      return Trace.contains((sys::path::remove_leading_dotslash(Archive) + ")" +
                             Input->Object.Name + "\n")
                                .str());
    });
  };
  for (InputList &Fits : Doubts) {
    if (any_of(Fits, std::mem_fn(&LinkerInput::IsTaken)))
      continue;
    if (any_of(Fits, IsListed))
      erase_if(Fits, std::not_fn(IsListed));
    // Of an archive's members that look alike, linkers take the first.
    const HostObject &First = Fits.front()->Object;
    for (const LinkerInput *Other : Fits)
      if ((First.Archives.empty() ||
           Other->Object.Archives != First.Archives) &&
          Other->Object.Contents.getBuffer() != First.Contents.getBuffer())
        return createStringError("cannot tell whether the linker takes '" +
                                 First.displayName() + "' or '" +
                                 Other->Object.displayName() +
                                 "'; rename one, or leave one out of the link");
    Fits.front()->IsTaken = true;
  }
  return Error::success();
}

/// "FILE: definition of SYMBOL" and "FILE: reference to SYMBOL".
Error Trial::readSymbolTrace(StringRef Text) {
  std::vector<Sighting> Sightings;
  for (StringRef Line : split(Text, '\n')) {
    auto [File, Event] = Line.rsplit(": ");
    File.consume_back(" (symbol from plugin)");
    bool IsDefined = Event.consume_front("definition of ") ||
                     Event.consume_front("common definition of ");
    if (IsDefined || Event.consume_front("reference to "))
      Sightings.push_back({File, Event, IsDefined});
  }
  return takeSighted(Sightings, Text);
}

/// lld's COFF port traces no symbols. It says "Loaded FILE for SYMBOL" of a
/// member, and "Reading FILE" again when it takes an object of --start-lib.
Error Trial::readCOFFLog(StringRef Text) {
  InputList All(make_pointer_range(Inputs));
  std::vector<Sighting> Sightings;
  StringMap<unsigned> Readings;
  for (StringRef Line : split(Text, '\n')) {
    StringRef Event = Line.split(": ").second;
    auto [File, Symbol] = Event.rsplit(" for ");
    if (Event.consume_front("Reading ")) {
      if (++Readings[Event] == 2)
        for (LinkerInput *Input : All)
          Input->IsTaken |=
              Input->Object.Archives.empty() && Input->Object.Name == Event;
    } else if (File.consume_front("Loaded ")) {
      Sightings.push_back({File, Symbol, /*IsDefined=*/true});
      if (Symbol == "<whole-archive>")
        for (LinkerInput *Input : bestFits(File, All))
          Input->IsTaken = true;
    }
  }
  return takeSighted(Sightings, Text);
}

static bool isLLDForCOFF(const HostLink &Link) {
  return Link.isMicrosoft() || (Link.Host.isOSWindows() && Link.isNamed("lld"));
}

/// They follow the user's, and so override them. LTO stops before it optimises.
static std::vector<std::string> tracingArguments(const HostLink &Link,
                                                 const Trial &Members,
                                                 const std::string &Output) {
  std::vector<std::string> Args;
  if (isLLDForCOFF(Link)) {
    for (std::string Option : {"-verbose", "-demangle:no", "-lldemit:llvm"})
      Args.push_back((Link.isMicrosoft() ? "" : "--Xlink=") + Option);
    if (Link.isMicrosoft())
      append_values(Args, "-out:" + Output, "-implib:" + Output + ".lib",
                    "-debug:none");
    else
      append_values(Args, "-o", Output, "--no-demangle");
    return Args;
  }

  append_values(Args, "-o", Output, "--no-demangle", "--strip-debug", "--trace",
                "--trace");
  // The user's may be a stream, or the very one that takes the trace.
  for (StringRef Option : {"dependency-file", "Map"})
    if (!Link.valueOf(Option).empty())
      Args.push_back(("--" + Option + "=" + Output + "." + Option).str());
  if (Link.isNamed("lld") || is_contained(Link.Argv, "-plugin"))
    Args.emplace_back("-plugin-opt=emit-llvm");
  for (StringRef Symbol : Members.symbolsToTrace())
    Args.push_back("--trace-symbol=" + Symbol.str());
  return Args;
}

Error scythe::runTrialLink(const HostLink &Link,
                           MutableArrayRef<LinkerInput> Inputs, bool Verbose) {
  TimeTraceScope Scope("TrialLink");
  Expected<std::unique_ptr<TemporaryDirectory>> Directory =
      TemporaryDirectory::create();
  if (!Directory)
    return Directory.takeError();
  Trial Members(Inputs);
  std::vector<std::string> Argv = Link.Argv;
  append_range(Argv,
               tracingArguments(Link, Members, (*Directory)->Path + "/trial"));
  if (Verbose)
    printMessage(formatCommand(Argv));
  std::unique_ptr<TemporaryDirectory> Arguments;
  if (Error E = shortenCommand(Argv).moveInto(Arguments))
    return E;

  // GNU's linkers translate their messages.
  setenv("LC_ALL", "C", /*overwrite=*/1);
  ProgramResult Result = runProgram(Argv);
  if (Result.Output.empty() &&
      StringRef(Result.Errors).contains(std::strerror(ENOSPC)))
    Result.Problem = StringRef(Result.Errors).trim();
  // Its trace may lack members, whose kernels would then seem to be missing.
  if (!Result.Problem.empty())
    return createStringError("'" + Argv[0] + "' failed: " + Result.Problem);
  std::string Trace = Result.Output + "\n" + Result.Errors;
  return isLLDForCOFF(Link) ? Members.readCOFFLog(Trace)
                            : Members.readSymbolTrace(Trace);
}
