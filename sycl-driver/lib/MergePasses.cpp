//===- MergePasses.cpp - What all passes read -----------------------------===//

#include "scythe/Driver/MergePasses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace scythe;

/// The position of the first of \p Characters that no backslash escapes.
static size_t findUnescaped(StringRef Text, StringRef Characters) {
  size_t Position = Text.find_first_of(Characters);
  while (Position != StringRef::npos && Position && Text[Position - 1] == '\\')
    Position = Text.find_first_of(Characters, Position + 1);
  return std::min(Position, Text.size());
}

static StringRef firstRule(StringRef File) {
  return File.take_front(findUnescaped(File, "\n"));
}

/// Still escaped as Make wants them.
static SmallVector<StringRef> prerequisites(StringRef File) {
  SmallVector<StringRef> Names;
  StringRef Rest = firstRule(File).split(": ").second;
  while (!Rest.empty()) {
    StringRef Name = Rest.take_front(findUnescaped(Rest, " "));
    Rest = Rest.drop_front(Name.size()).ltrim(' ');
    if (Name != "\\\n")
      Names.push_back(Name);
  }
  return Names;
}

std::string scythe::mergeDependencies(StringRef Host,
                                      ArrayRef<std::string> Devices,
                                      bool AddPhonyTargets) {
  StringSet<> Known(from_range, prerequisites(Host));
  std::string Rule = firstRule(Host).str();
  std::string Rest = Host.drop_front(Rule.size()).str();
  for (const std::string &Device : Devices) {
    for (StringRef Name : prerequisites(Device)) {
      if (!Known.insert(Name).second)
        continue;
      Rule += (" \\\n  " + Name).str();
      if (AddPhonyTargets)
        Rest += (Name + ":\n").str();
    }
  }
  return Rule + Rest;
}

std::string scythe::removeDependencies(StringRef File,
                                       ArrayRef<std::string> Paths) {
  // Some linkers do not escape the spaces in a path.
  std::string Text = File.str();
  for (StringRef Path : Paths)
    Text = join(split(Text, (" " + Path).str()), " ");
  File = Text;
  std::string Rule = File.split(": ").first.str() + ":";
  std::string PhonyTargets;
  for (StringRef Name : prerequisites(File)) {
    // Linkers spell directories in their own ways.
    if (Name.empty() || any_of(Paths, [&](StringRef Path) {
          return sys::path::filename(Path) == sys::path::filename(Name);
        }))
      continue;
    Rule += (" \\\n  " + Name).str();
    PhonyTargets += ("\n" + Name + ":\n").str();
  }
  return Rule + "\n" + PhonyTargets;
}
