//===- LinkerArguments.cpp - The syntax of a linker's command -------------===//

#include "LinkerArguments.h"

#include "scythe/Support/ResponseFiles.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace scythe;

Expected<SmallVector<const char *>>
scythe::expandArguments(const HostLink &Link, BumpPtrAllocator &Storage) {
  SmallVector<const char *> Args;
  for (const std::string &Word : drop_begin(Link.Argv))
    Args.push_back(Word.c_str());
  ResponseSyntax Syntax;
  Syntax.ReadsPipes = false;
  if (Link.isMicrosoft()) {
    Syntax.Tokenize = cl::TokenizeWindowsCommandLine;
    StringSaver Saver(Storage);
    for (const char *Variable : {"LINK", "_LINK_"})
      if (const char *Words = std::getenv(Variable))
        cl::TokenizeWindowsCommandLine(Words, Saver, Args);
  }
  if (Error E = expandResponseFiles(Args, Syntax, Storage))
    return E;
  return Args;
}

bool GNUArguments::takeFlag(ArrayRef<StringRef> Flags) {
  StringRef Word = Rest.front();
  StringRef Name = Word.ltrim('-');
  if (Name.empty() || Name == Word || !is_contained(Flags, Name))
    return false;
  Rest.consume_front();
  return true;
}

std::optional<StringRef> GNUArguments::takeValue(StringRef Short,
                                                 StringRef Long) {
  StringRef Word = Rest.front();
  if (takeFlag({Short, Long}))
    return *this ? Rest.consume_front() : "";
  auto [Name, Value] = Word.split('=');
  if (!Name.starts_with("-") || Name.ltrim('-') != Long) {
    Value = Word;
    if (Short.empty() || !Value.consume_front(("-" + Short).str()))
      return std::nullopt;
  }
  Rest.consume_front();
  return Value;
}

StringRef GNUArguments::take() {
  StringRef Word = Rest.front();
  bool HasValue = takeFlag({"o", "output", "R", "just-symbols", "out-implib",
                            "Map", "dependency-file", "soname", "h"});
  if (!HasValue || *this)
    Rest.consume_front();
  return Word;
}

std::optional<StringRef> scythe::microsoftOption(StringRef Word,
                                                 StringRef Name) {
  auto [Key, Value] = Word.substr(1).split(':');
  if (Word.find_first_of("/-") != 0 || !Key.equals_insensitive(Name))
    return std::nullopt;
  return Value;
}

/// Offers each argument to \p Take, which says whether it took it. The link
/// stage reports a response file that cannot be read.
static void scan(const HostLink &Link,
                 function_ref<bool(GNUArguments &)> Take) {
  if (Link.isMicrosoft())
    return;
  BumpPtrAllocator Storage;
  if (auto Words = expectedToOptional(expandArguments(Link, Storage)))
    for (GNUArguments Args(*Words); Args;)
      if (!Take(Args))
        Args.take();
}

bool HostLink::isRelocatable() const {
  bool Found = false;
  scan(*this, [&](GNUArguments &Args) {
    bool Taken = Args.takeFlag({"r", "i", "Ur", "relocatable"});
    Found |= Taken;
    return Taken;
  });
  return Found;
}

std::string HostLink::valueOf(StringRef Option) const {
  std::string Last;
  scan(*this, [&](GNUArguments &Args) {
    std::optional<StringRef> Value = Args.takeValue("", Option);
    if (Value)
      Last = *Value;
    return Value.has_value();
  });
  return Last;
}
