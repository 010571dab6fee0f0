//===- PrecompiledPrelude.cpp - Headers, as the cache has them ------------===//
//
// An entry is a Header, then its arrays in that order. Only the toolchain that
// wrote it reads it, and the cache has checked its bytes.
//
//===----------------------------------------------------------------------===//

#include "PrecompiledPrelude.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace scythe;

namespace {

struct Header {
  uint64_t Names, Macros;
  /// The hashes of their contents.
  uint64_t Files;
  uint64_t ASTBytes;
  /// The rest is paths, each with a null: the files', this many present ones,
  /// and the absent ones.
  uint64_t Present;
};

/// Clang's own would list the headers before the source, which -MP then takes
/// for one of them.
class DependencyWriter final : public clang::DependencyFileGenerator {
public:
  DependencyWriter(const clang::DependencyOutputOptions &Options,
                   ArrayRef<StringRef> Headers)
      : DependencyFileGenerator(Options), Headers(Headers) {}

  void attachToASTReader(clang::ASTReader &) override {}
  void finishedMainFile(clang::DiagnosticsEngine &Diags) override {
    sort(Headers);
    for (StringRef Path : Headers)
      maybeAddDependency(Path, /*FromModule=*/false, /*IsSystem=*/true,
                         /*IsModuleFile=*/false, /*IsMissing=*/false);
    DependencyFileGenerator::finishedMainFile(Diags);
  }

private:
  SmallVector<StringRef, 0> Headers;
};

} // namespace

static uint64_t hash(StringRef Text) { return xxh3_64bits(Text); }

template <typename T>
static void append(std::string &Bytes, ArrayRef<T> Array) {
  Bytes.append(reinterpret_cast<const char *>(Array.data()),
               Array.size() * sizeof(T));
}

template <typename T>
static ArrayRef<T> consume(StringRef &Bytes, size_t Count) {
  ArrayRef<T> Array(reinterpret_cast<const T *>(Bytes.data()), Count);
  Bytes = Bytes.drop_front(Count * sizeof(T));
  return Array;
}

std::string PreludeParts::serialize() const {
  std::string Bytes;
  append<Header>(Bytes, Header{Names.size(), Macros.size(), Files.size(),
                               AST.size(), Present.size()});
  for (const std::vector<StringRef> *Set : {&Names, &Macros}) {
    SmallVector<uint64_t> Hashes = map_to_vector(*Set, hash);
    sort(Hashes);
    append<uint64_t>(Bytes, Hashes);
  }
  append<uint64_t>(Bytes, map_to_vector(make_second_range(Files), hash));
  Bytes += AST;
  for (StringRef Path :
       concat<const StringRef>(make_first_range(Files), Present, Absent))
    (Bytes += Path) += '\0';
  return Bytes;
}

std::optional<PrecompiledPrelude>
PrecompiledPrelude::open(std::unique_ptr<MemoryBuffer> Entry) {
  TimeTraceScope Trace("Check precompiled headers");
  PrecompiledPrelude Result;
  StringRef Rest = Entry->getBuffer();
  Result.Entry = std::move(Entry);
  const Header &Sizes = consume<Header>(Rest, 1).front();
  Result.Names = consume<uint64_t>(Rest, Sizes.Names);
  Result.Macros = consume<uint64_t>(Rest, Sizes.Macros);
  ArrayRef<uint64_t> Hashes = consume<uint64_t>(Rest, Sizes.Files);
  Result.AST = toStringRef(consume<uint8_t>(Rest, Sizes.ASTBytes));

  // By contents, since a time stamp can be kept, or be too coarse.
  while (!Rest.empty()) {
    StringRef Path;
    std::tie(Path, Rest) = Rest.split('\0');
    if (Hashes.empty()) {
      bool WasPresent =
          Result.Dependencies.size() < Sizes.Files + Sizes.Present;
      if (sys::fs::exists(Path) != WasPresent)
        return std::nullopt;
      if (WasPresent)
        Result.Dependencies.push_back(Path);
      continue;
    }
    Result.Dependencies.push_back(Path);
    ErrorOr<std::unique_ptr<MemoryBuffer>> File =
        MemoryBuffer::getFile(Path, /*IsText=*/false,
                              /*RequiresNullTerminator=*/false);
    if (!File || hash((*File)->getBuffer()) != Hashes.consume_front())
      return std::nullopt;
    Result.Files[Path] = std::move(*File);
  }
  return Result;
}

bool PrecompiledPrelude::hasMet(StringRef Name) const {
  return binary_search(Names, hash(Name));
}

bool PrecompiledPrelude::changesMacro(StringRef Name) const {
  return binary_search(Macros, hash(Name));
}

bool PrecompiledPrelude::mentions(StringRef Word) const {
  return any_of(Files, [&](const auto &File) {
    return File.getValue()->getBuffer().contains(Word);
  });
}

void PrecompiledPrelude::loadInto(clang::CompilerInstance &Compiler) const {
  TimeTraceScope Trace("Use precompiled headers");
  constexpr StringLiteral Path = "/<precompiled>/prelude.pch";
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Memory->addFileNoOwn(Path, /*ModificationTime=*/0, {AST, Path});
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      Compiler.getVirtualFileSystemPtr());
  Both->pushOverlay(Memory);
  Compiler.setVirtualFileSystem(Both);

  clang::PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  Options.ImplicitPCHInclude = Path;
  // The key and open() have checked more than Clang would.
  Options.DisablePCHOrModuleValidation =
      clang::DisableValidationForModuleKind::PCH;

  if (clang::DependencyOutputOptions &List = Compiler.getDependencyOutputOpts();
      !List.OutputFile.empty()) {
    Compiler.addDependencyCollector(
        std::make_shared<DependencyWriter>(List, Dependencies));
    List.OutputFile.clear();
  }
}

void PrecompiledPrelude::keepMacros(clang::Preprocessor &PP) {
  std::string Rest;
  for (StringRef Line : split(PP.getPredefines(), '\n'))
    if (!Line.starts_with("#define ") && !Line.starts_with("#undef "))
      (Rest += Line) += '\n';
  PP.setPredefines(std::move(Rest));
}
