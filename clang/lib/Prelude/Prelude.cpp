//===- Prelude.cpp - Precompiled headers, unasked -------------------------===//

#include "Prelude.h"

#include "../SideCompiler.h"
#include "scythe/Support/Cache.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace scythe;

using Directive = Prefix::Directive;

/// How often a prelude must be wanted before it is precompiled, which costs
/// more than a parse. One that only adds some headers to another saves less.
static constexpr unsigned FirstPreludeWants = 2;
static constexpr unsigned FullerPreludeWants = 5;
/// With less, the passes' preludes would push each other out.
static constexpr uint64_t LeastRoom = 64 << 20;

namespace {

class PreludeFinder {
public:
  PreludeFinder(const Prefix &Start, const CompilerInvocation &Invocation,
                const Cache &Store);
  Expected<PrecompiledPrelude> find(HeaderOrder Order) const;

private:
  CacheKey keyOf(PreludeLines Lines) const;
  unsigned countWant(CacheKey Key) const;
  Expected<PrecompiledPrelude> obtain(PreludeLines Lines, unsigned Wants) const;
  std::optional<PrecompiledPrelude>
  findFuller(const PrecompiledPrelude &Base,
             SmallVector<const Directive *> Lines) const;
  SmallVector<const Directive *> exactLines() const;
  llvm::Error checkUses(const PrecompiledPrelude &Prelude) const;
  llvm::Error checkMacros(const PrecompiledPrelude &Prelude,
                          PreludeLines Lines) const;
  llvm::Error checkOtherStandard(const PrecompiledPrelude &Prelude) const;

  const Prefix &Start;
  const Cache &Store;
  /// Has the pass's options, less those that name its own files.
  std::unique_ptr<CompilerInstance> Common;
  std::vector<std::string> Arguments;
};

} // namespace

PreludeFinder::PreludeFinder(const Prefix &Start,
                             const CompilerInvocation &Invocation,
                             const Cache &Store)
    : Start(Start), Store(Store), Common(createSideCompiler(Invocation)) {
  FrontendOptions &Frontend = Common->getFrontendOpts();
  Frontend.ProgramAction = frontend::GeneratePCH;
  Frontend.Inputs.clear();
  Frontend.TimeTraceGranularity = 0;
  Frontend.TimeTraceVerbose = false;
  // A terminal and its width are nothing to the headers.
  Common->getDiagnosticOpts().ShowColors = false;
  Common->getDiagnosticOpts().MessageLength = 0;
  // They are part of the prefix.
  Common->getPreprocessorOpts().Includes.clear();
  CodeGenOptions &Code = Common->getCodeGenOpts();
  Code.CmdArgs.clear();
  Code.OffloadObjects.clear();
  Code.LinkBitcodeFiles.clear();
  for (std::string *Text :
       {&Frontend.OutputFile, &Frontend.TimeTracePath, &Code.MainFileName,
        &Code.DebugCompilationDir, &Code.CoverageCompilationDir,
        &Code.CoverageDataFile, &Code.CoverageNotesFile, &Code.DwarfDebugFlags,
        &Code.RecordCommandLine, &Code.SplitDwarfFile, &Code.SplitDwarfOutput,
        &Code.ObjectFilenameForDebug, &Code.ThinLinkBitcodeFile,
        &Code.OptRecordFile, &Code.StackUsageOutput})
    Text->clear();
  Arguments = Common->getInvocation().getCC1CommandLine();
}

CacheKey PreludeFinder::keyOf(PreludeLines Lines) const {
  CacheKey Key("prelude");
  Key.addAll(Arguments);
  for (const Directive *Line : Lines)
    Key.add(Line->Text).add(Line->Subject);
  return Key;
}

/// An entry of its own has a byte for each time.
unsigned PreludeFinder::countWant(CacheKey Key) const {
  std::unique_ptr<llvm::MemoryBuffer> Entry = Store.find(Key.add("wants"));
  unsigned Count = 1 + (Entry ? Entry->getBufferSize() : 0);
  Store.store(Key, std::string(Count, '+'));
  return Count;
}

Expected<PrecompiledPrelude> PreludeFinder::obtain(PreludeLines Lines,
                                                   unsigned Wants) const {
  CacheKey Key = keyOf(Lines);
  std::optional<PrecompiledPrelude> Prelude;
  if (std::unique_ptr<llvm::MemoryBuffer> Entry = Store.find(Key))
    Prelude = PrecompiledPrelude::open(std::move(Entry));
  if (!Prelude && !Store.couldHold(LeastRoom))
    return llvm::createStringError("the cache has no room for them");
  if (OpenFile Claim = Prelude ? OpenFile() : Store.tryLock(Key);
      Claim && countWant(Key) >= Wants) {
    std::string Made = precompile(Lines, Common->getInvocation());
    Store.store(Key, Made);
    Prelude =
        PrecompiledPrelude::open(llvm::MemoryBuffer::getMemBufferCopy(Made));
  }

  if (!Prelude)
    return llvm::createStringError("they are not in the cache yet");
  if (!Prelude->isUsable())
    return llvm::createStringError("they may differ from file to file");
  if (llvm::Error E = checkUses(*Prelude))
    return E;
  return std::move(*Prelude);
}

/// All of the prefix's headers, and its macros. The pass still reads the
/// prefix, so a macro stays out if its coming early could show, as an include
/// guard's would.
SmallVector<const Directive *> PreludeFinder::exactLines() const {
  llvm::StringMap<size_t> FirstTests, Changes;
  for (auto [Index, Name] : llvm::enumerate(Start.Tested))
    FirstTests.try_emplace(Name, Index);
  for (const Directive &Line : Start.Directives)
    ++Changes[Line.Subject];
  // A macro that only the headers use would seem unused.
  bool TakesMacros =
      Common->getDiagnostics().isIgnored(diag::pp_macro_not_used, {});

  SmallVector<const Directive *> Lines;
  for (const Directive &Line : Start.Directives) {
    auto Test = FirstTests.find(Line.Subject);
    if (Line.Kind != Directive::Macro ||
        (TakesMacros && Changes[Line.Subject] == 1 &&
         (Test == FirstTests.end() || Test->second >= Line.TestsBefore)))
      Lines.push_back(&Line);
  }
  return Lines;
}

static llvm::Error touches(StringRef Name) {
  return llvm::createStringError("they use '" + Name +
                                 "', and so does what precedes them");
}

/// That the prefix's declarations and conditions mean the same after them.
llvm::Error PreludeFinder::checkUses(const PrecompiledPrelude &Prelude) const {
  for (StringRef Name : Start.Code)
    if (Prelude.hasMet(Name))
      return touches(Name);
  for (StringRef Name : Start.Tested)
    if (Prelude.changesMacro(Name))
      return touches(Name);
  return llvm::Error::success();
}

/// That the macros which it lacks could not have changed it, and that it leaves
/// the others as they were.
llvm::Error PreludeFinder::checkMacros(const PrecompiledPrelude &Prelude,
                                       PreludeLines Lines) const {
  llvm::DenseSet<const Directive *> Taken(llvm::from_range, Lines);
  for (const Directive &Line : Start.Directives)
    if (Line.Kind == Directive::Macro &&
        (Taken.contains(&Line) ? Prelude.changesMacro(Line.Subject)
                               : Prelude.hasMet(Line.Subject)))
      return touches(Line.Subject);
  return llvm::Error::success();
}

/// The scan read no standard header, and took their macros for undefined.
llvm::Error
PreludeFinder::checkOtherStandard(const PrecompiledPrelude &Prelude) const {
  ArrayRef<std::string> Unsettled;
  SmallVector<const Directive *> Unread;
  for (const Directive &Line : Start.Directives) {
    if (Line.isInclude() && Prelude.holds(Line.Subject))
      continue;
    Unread.push_back(&Line);
    if (Line.isInclude() && Unsettled.empty())
      Unsettled = ArrayRef(Start.Tested).drop_front(Line.TestsBefore);
  }
  if (!Unsettled.empty() &&
      changesAnyMacro(Unread, Unsettled, Common->getInvocation()))
    return llvm::createStringError(
        "what precedes them uses a system header's macro");
  return llvm::Error::success();
}

/// One of \p Lines and the headers that follow them, if \p Base lacks any.
std::optional<PrecompiledPrelude>
PreludeFinder::findFuller(const PrecompiledPrelude &Base,
                          SmallVector<const Directive *> Lines) const {
  llvm::append_range(Lines, llvm::make_pointer_range(Start.Following));
  if (llvm::all_of(Lines, [&](const Directive *Line) {
        return !Line->isInclude() || Base.holds(Line->Subject);
      }))
    return std::nullopt;
  std::optional<PrecompiledPrelude> Fuller =
      llvm::expectedToOptional(obtain(Lines, FullerPreludeWants));
  if (Fuller && llvm::errorToBool(checkMacros(*Fuller, Lines)))
    return std::nullopt;
  return Fuller;
}

Expected<PrecompiledPrelude> PreludeFinder::find(HeaderOrder Order) const {
  auto Precedes = [&](Directive::KindType Kind) {
    return llvm::any_of(
        ArrayRef(Start.Directives).drop_back(),
        [&](const Directive &Line) { return Line.Kind == Kind; });
  };
  // Its variables would be initialised after those of the other headers.
  if (Precedes(Directive::IncludeOther) && !Start.Code.empty())
    return llvm::createStringError(
        "both code and other libraries' headers precede them");

  // With standard headers alone, all files can share one prelude.
  SmallVector<const Directive *> Lines = {&Start.Directives.back()};
  if (!Precedes(Directive::IncludeOther) && !Precedes(Directive::Diagnostic) &&
      (Order == HeaderOrder::Free || !Precedes(Directive::IncludeStandard))) {
    Expected<PrecompiledPrelude> Plain = obtain(Lines, FirstPreludeWants);
    if (!Plain)
      return Plain;
    if (!llvm::errorToBool(checkMacros(*Plain, Lines))) {
      Lines.clear();
      for (const Directive &Line : Start.Directives)
        if (Line.isInclude())
          Lines.push_back(&Line);
      if (std::optional<PrecompiledPrelude> Fuller = findFuller(*Plain, Lines))
        return std::move(*Fuller);
      if (llvm::Error E = checkOtherStandard(*Plain))
        return E;
      return Plain;
    }
  }

  Lines = exactLines();
  Expected<PrecompiledPrelude> Exact = obtain(Lines, FirstPreludeWants);
  if (!Exact)
    return Exact;
  if (llvm::Error E = checkMacros(*Exact, Lines))
    return E;
  if (std::optional<PrecompiledPrelude> Fuller = findFuller(*Exact, Lines))
    return std::move(*Fuller);
  return Exact;
}

Expected<PrecompiledPrelude>
scythe::findPrelude(const Prefix &Start, const CompilerInvocation &Invocation,
                    HeaderOrder Order) {
  std::optional<Cache> Store = Cache::open();
  if (!Store)
    return llvm::createStringError("there is no cache");
  return PreludeFinder(Start, Invocation, *Store).find(Order);
}
