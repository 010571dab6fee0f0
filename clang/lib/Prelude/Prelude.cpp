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
  std::optional<PrecompiledPrelude> find() const;

private:
  CacheKey keyOf(PreludeLines Lines) const;
  std::optional<PrecompiledPrelude> obtain(PreludeLines Lines) const;
  SmallVector<const Directive *> exactLines() const;
  bool wouldNotice(const PrecompiledPrelude &Prelude) const;
  bool canMoveAhead(const PrecompiledPrelude &Prelude,
                    PreludeLines Lines) const;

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

std::optional<PrecompiledPrelude>
PreludeFinder::obtain(PreludeLines Lines) const {
  CacheKey Key = keyOf(Lines);
  std::unique_ptr<llvm::MemoryBuffer> Entry = Store.find(Key);
  // Precompiling costs more than parsing, so the first to want it leaves only
  // an empty entry.
  if (!Entry) {
    if (OpenFile Claim = Store.tryLock(Key))
      Store.store(Key, "");
    return std::nullopt;
  }
  if (Entry->getBufferSize() != 0)
    if (std::optional<PrecompiledPrelude> Current =
            PrecompiledPrelude::open(std::move(Entry)))
      return Current;

  OpenFile Claim = Store.tryLock(Key);
  if (!Claim)
    return std::nullopt;
  std::string Made = precompile(Lines, Common->getInvocation());
  Store.store(Key, Made);
  return PrecompiledPrelude::open(llvm::MemoryBuffer::getMemBufferCopy(Made));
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

/// Whether the prefix could mean something else after the prelude.
bool PreludeFinder::wouldNotice(const PrecompiledPrelude &Prelude) const {
  return llvm::any_of(Start.Code,
                      [&](StringRef Name) { return Prelude.hasMet(Name); }) ||
         llvm::any_of(Start.Tested, [&](StringRef Name) {
           return Prelude.changesMacro(Name);
         });
}

bool PreludeFinder::canMoveAhead(const PrecompiledPrelude &Prelude,
                                 PreludeLines Lines) const {
  if (!Prelude.isUsable() || wouldNotice(Prelude))
    return false;

  ArrayRef<std::string> Unsettled;
  SmallVector<const Directive *> Unread;
  llvm::DenseSet<const Directive *> Taken(llvm::from_range, Lines);
  for (const Directive &Line : Start.Directives) {
    if (Line.Kind == Directive::Macro) {
      if (Taken.contains(&Line) ? Prelude.changesMacro(Line.Subject)
                                : Prelude.hasMet(Line.Subject))
        return false;
      Unread.push_back(&Line);
    } else if (!Prelude.holds(Line.Subject)) {
      if (Unsettled.empty())
        Unsettled = ArrayRef(Start.Tested).drop_front(Line.TestsBefore);
      Unread.push_back(&Line);
    }
  }
  // The scan took those names for no macros, without reading these headers.
  return Unsettled.empty() ||
         !changesAnyMacro(Unread, Unsettled, Common->getInvocation());
}

std::optional<PrecompiledPrelude> PreludeFinder::find() const {
  SmallVector<const Directive *> Plain = {&Start.Directives.back()};
  SmallVector<const Directive *> Exact = exactLines();
  if (llvm::none_of(Start.Directives, [](const Directive &Line) {
        return Line.Kind == Directive::IncludeOther;
      })) {
    std::optional<PrecompiledPrelude> Prelude = obtain(Plain);
    if (!Prelude || canMoveAhead(*Prelude, Plain))
      return Prelude;
    if (Exact == Plain || wouldNotice(*Prelude))
      return std::nullopt;
  } else if (!Start.Code.empty()) {
    // Its variables would be initialised after those of the other headers.
    return std::nullopt;
  }
  std::optional<PrecompiledPrelude> Prelude = obtain(Exact);
  if (Prelude && !canMoveAhead(*Prelude, Exact))
    return std::nullopt;
  return Prelude;
}

std::optional<PrecompiledPrelude>
scythe::findPrelude(const Prefix &Start, const CompilerInvocation &Invocation) {
  std::optional<Cache> Store = Cache::open();
  if (!Store)
    return std::nullopt;
  return PreludeFinder(Start, Invocation, *Store).find();
}
