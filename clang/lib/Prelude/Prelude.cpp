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

namespace {

class PreludeFinder {
public:
  PreludeFinder(const Prefix &Start, const CompilerInvocation &Invocation,
                const Cache &Store);
  Expected<PrecompiledPrelude> find(HeaderOrder Order) const;

private:
  CacheKey keyOf(PreludeLines Lines) const;
  Expected<PrecompiledPrelude> obtain(PreludeLines Lines) const;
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

/// Empty if they are neither in the cache nor worth precompiling yet.
static std::optional<PrecompiledPrelude>
findOrMake(const Cache &Store, const CacheKey &Key,
           llvm::function_ref<std::string()> Make) {
  std::unique_ptr<llvm::MemoryBuffer> Entry = Store.find(Key);
  bool WasWanted = Entry != nullptr;
  if (Entry && Entry->getBufferSize() != 0)
    if (std::optional<PrecompiledPrelude> Current =
            PrecompiledPrelude::open(std::move(Entry)))
      return Current;

  OpenFile Claim = Store.tryLock(Key);
  if (!Claim)
    return std::nullopt;
  // Precompiling costs more than parsing, so the first to want it leaves only
  // an empty entry.
  std::string Made = WasWanted ? Make() : "";
  Store.store(Key, Made);
  if (Made.empty())
    return std::nullopt;
  return PrecompiledPrelude::open(llvm::MemoryBuffer::getMemBufferCopy(Made));
}

Expected<PrecompiledPrelude> PreludeFinder::obtain(PreludeLines Lines) const {
  std::optional<PrecompiledPrelude> Prelude =
      findOrMake(Store, keyOf(Lines),
                 [&] { return precompile(Lines, Common->getInvocation()); });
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
    if (Line.Kind != Directive::Macro && Prelude.holds(Line.Subject))
      continue;
    Unread.push_back(&Line);
    if (Line.Kind != Directive::Macro && Unsettled.empty())
      Unsettled = ArrayRef(Start.Tested).drop_front(Line.TestsBefore);
  }
  if (!Unsettled.empty() &&
      changesAnyMacro(Unread, Unsettled, Common->getInvocation()))
    return llvm::createStringError(
        "what precedes them uses a system header's macro");
  return llvm::Error::success();
}

Expected<PrecompiledPrelude> PreludeFinder::find(HeaderOrder Order) const {
  auto Precedes = [&](Directive::KindType Kind) {
    return llvm::any_of(
        ArrayRef(Start.Directives).drop_back(),
        [&](const Directive &Line) { return Line.Kind == Kind; });
  };
  if (Precedes(Directive::IncludeOther)) {
    // Its variables would be initialised after those of the other headers.
    if (!Start.Code.empty())
      return llvm::createStringError(
          "both code and other libraries' headers precede them");
  } else if (Order == HeaderOrder::Free ||
             !Precedes(Directive::IncludeStandard)) {
    const Directive *Plain = &Start.Directives.back();
    Expected<PrecompiledPrelude> Prelude = obtain(Plain);
    if (!Prelude)
      return Prelude;
    if (!llvm::errorToBool(checkMacros(*Prelude, Plain))) {
      if (llvm::Error E = checkOtherStandard(*Prelude))
        return E;
      return Prelude;
    }
  }

  SmallVector<const Directive *> Exact = exactLines();
  Expected<PrecompiledPrelude> Prelude = obtain(Exact);
  if (Prelude)
    if (llvm::Error E = checkMacros(*Prelude, Exact))
      return E;
  return Prelude;
}

Expected<PrecompiledPrelude>
scythe::findPrelude(const Prefix &Start, const CompilerInvocation &Invocation,
                    HeaderOrder Order) {
  std::optional<Cache> Store = Cache::open();
  if (!Store)
    return llvm::createStringError("there is no cache");
  return PreludeFinder(Start, Invocation, *Store).find(Order);
}
