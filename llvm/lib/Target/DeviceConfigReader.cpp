//===- DeviceConfigReader.cpp - Records in YAML ---------------------------===//
//
// docs/targets.md describes the keys.
//
//===----------------------------------------------------------------------===//

#include "DeviceConfigReader.h"

#include "scythe/Format/KernelABI.h"
#include "scythe/Format/Limits.h"
#include "scythe/Support/SourceError.h"
#include "scythe/Target/DeviceCatalog.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"

#include <map>

using namespace llvm;
using namespace scythe;

namespace {

/// A word of the file. \p Check returns what is wrong with it, or "".
template <StringRef (*Check)(StringRef)>
struct Word {
  std::string Text;

  unsigned number() const {
    unsigned Value = 0;
    to_integer(Text, Value, 10);
    return Value;
  }
};

} // namespace

static AspectSet findAspect(StringRef Name) {
  for (Aspect A : aspectsIn(AllAspects))
    if (aspectName(A) == Name)
      return aspectBit(A);
  return 0;
}

static const Device *findBuiltIn(StringRef Name) {
  for (const Family &F : FamilyTable)
    if (!F.hasArchs() && is_contained(wordsOf(F.Spellings), Name))
      Name = F.DefaultDevice;
  return DeviceCatalog().findByName(Name);
}

static StringRef checkAspect(StringRef Name) {
  static const std::string Problem =
      "unknown aspect; use " + join(to_vector_of<StringRef>(AspectNames), ", ");
  // Files for DPC++ list its extensions' aspects, which no kernel here needs.
  return findAspect(Name) || Name.starts_with("ext_") ? "" : StringRef(Problem);
}

static StringRef checkSize(StringRef Text) {
  unsigned Size = 0;
  return to_integer(Text, Size, 10) && isPowerOf2_32(Size) &&
                 Size <= format::MaxWorkGroupSize
             ? ""
             : "a size must be a power of two, up to 1024";
}

static StringRef checkBase(StringRef Name) {
  return findBuiltIn(Name) ? ""
                           : "unknown target; --print-sycl-targets lists them";
}

namespace {

struct Entry {
  std::string Name;
  std::optional<Word<checkBase>> BasedOn;
  std::optional<std::vector<Word<checkAspect>>> Aspects;
  std::optional<bool> MayHaveOtherAspects;
  std::optional<std::vector<Word<checkSize>>> SubGroupSizes;
  std::optional<Word<checkSize>> MaxWorkGroupSize;

  /// Null if the file must name one.
  const Device *base() const {
    if (const Device *Dev = findBuiltIn(BasedOn ? BasedOn->Text : Name))
      return Dev;
    // Such a family's images do not depend on the arch.
    for (const Family &F : FamilyTable)
      if (const Device *Dev = findDeviceByName(F.DefaultDevice);
          Dev && Dev->Arch.empty() && F.hasArchs() &&
          StringRef(Name).starts_with(F.Prefix))
        return Dev;
    return nullptr;
  }

  unsigned subGroupSizes() const {
    unsigned Sizes = 0;
    if (SubGroupSizes)
      for (const Word<checkSize> &Size : *SubGroupSizes)
        Sizes |= Size.number();
    return Sizes;
  }
};

using Entries = std::map<std::string, Entry>;

} // namespace

static bool isPlainName(StringRef Name) {
  return !Name.empty() && all_of(Name, [](char C) {
    return isAlnum(C) || C == '_' || C == '-';
  });
}

static std::string findMistake(const Entry &E) {
  if (E.Name.size() > format::MaxRecordNameBytes)
    return "a name may have " + utostr(format::MaxRecordNameBytes) +
           " characters; shorten it";
  if (!isPlainName(E.Name))
    return "the name '" + E.Name + "' must be made of letters, digits, _ and -";
  for (const Family &F : FamilyTable)
    if (is_contained(wordsOf(F.Spellings), E.Name) && !findBuiltIn(E.Name))
      return "'" + E.Name +
             "' names a triple; name one of its records, or a new one";
  const Device *Base = E.base();
  if (!Base)
    return "'" + E.Name +
           "' is a new target; add 'based-on:' with the one whose code it runs";
  if (E.BasedOn && findBuiltIn(E.Name) && findBuiltIn(E.Name) != Base)
    return "'" + E.Name + "' exists already; remove 'based-on:', or rename it";
  // Where the compiler picks the size, it must be able to generate the code.
  if (E.SubGroupSizes && Base->DefaultSubGroupSize &&
      (!E.subGroupSizes() || (E.subGroupSizes() & ~Base->SubGroupSizes)))
    return "the sub-group-sizes of '" + E.Name + "' must be among those of " +
           std::string(Base->Name) + ": " + listSizes(Base->SubGroupSizes);
  return "";
}

namespace llvm::yaml {

template <StringRef (*Check)(StringRef)>
struct ScalarTraits<Word<Check>> {
  static void output(const Word<Check> &W, void *, raw_ostream &OS) {
    OS << W.Text;
  }
  static StringRef input(StringRef Text, void *, Word<Check> &W) {
    W.Text = Text;
    return Check(Text);
  }
  static QuotingType mustQuote(StringRef Text) {
    return isPlainName(Text) ? QuotingType::None : QuotingType::Double;
  }
};

template <StringRef (*Check)(StringRef)>
struct SequenceElementTraits<Word<Check>> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM names it.
  static constexpr bool flow = true;
};

template <>
struct MappingTraits<Entry> {
  static void mapping(IO &File, Entry &E) {
    File.mapOptional("based-on", E.BasedOn);
    File.mapOptional("aspects", E.Aspects);
    File.mapOptional("may_support_other_aspects", E.MayHaveOtherAspects);
    File.mapOptional("sub-group-sizes", E.SubGroupSizes);
    File.mapOptional("max-work-group-size", E.MaxWorkGroupSize);
    // DPC++'s design has these. No target here has such a toolchain.
    std::optional<std::string> Unused;
    File.mapOptional("aot-toolchain", Unused);
    File.mapOptional("aot-toolchain-options", Unused);
  }
  static std::string validate(IO &File, Entry &E) {
    return File.error() ? "" : findMistake(E);
  }
};

template <>
struct CustomMappingTraits<Entries> {
  static void inputOne(IO &File, StringRef Name, Entries &All) {
    Entry &E = All[Name.str()];
    E.Name = Name;
    if (All.size() > format::MaxDeviceFileRecords)
      return File.setError(
          "a file may have " + Twine(format::MaxDeviceFileRecords) +
          " records; remove those that the build does not name");
    File.mapRequired(Name, E);
  }
  static void output(IO &File, Entries &All) {
    for (auto &[Name, E] : All)
      File.mapRequired(Name, E);
  }
};

} // namespace llvm::yaml

static Device makeRecord(const Entry &E, StringSaver &Saver) {
  Device Record = *E.base();
  if (!findBuiltIn(E.Name)) {
    Record.Name = Saver.save(E.Name);
    Record.Aliases = Record.ArchAliases = {};
  }
  if (E.Aspects) {
    Record.Aspects &= DeviceTypes;
    Record.OptionalAspects = 0;
    Record.MayHaveOtherAspects = false;
    for (const Word<checkAspect> &Name : *E.Aspects)
      Record.Aspects |= findAspect(Name.Text);
  }
  Record.MayHaveOtherAspects =
      E.MayHaveOtherAspects.value_or(Record.MayHaveOtherAspects);
  if (E.SubGroupSizes)
    Record.SubGroupSizes = E.subGroupSizes();
  if (Record.DefaultSubGroupSize & ~Record.SubGroupSizes)
    Record.DefaultSubGroupSize = sizesIn(Record.SubGroupSizes).front();
  if (E.MaxWorkGroupSize)
    Record.MaxWorkGroupSize = E.MaxWorkGroupSize->number();

  std::string Definition;
  raw_string_ostream OS(Definition);
  Entries Alone = {{E.Name, E}};
  yaml::Output Writer(OS);
  Writer << Alone;
  Record.Definition = Saver.save(Definition);
  return Record;
}

static void keepFirst(const SMDiagnostic &Problem, void *Slot) {
  auto &First = *static_cast<std::optional<SMDiagnostic> *>(Slot);
  First = First.value_or(Problem);
}

/// Reports an alias, or nesting past \p Levels.
static bool checkShape(yaml::Node *Value, unsigned Levels, yaml::Stream &File) {
  if (Value && (Levels == 0 || isa<yaml::AliasNode>(Value))) {
    File.printError(Value, Levels == 0
                               ? "lists and records nest too deeply"
                               : "an alias is not supported; write its value");
    return false;
  }
  if (auto *List = dyn_cast_if_present<yaml::SequenceNode>(Value))
    for (yaml::Node &Item : *List)
      if (!checkShape(&Item, Levels - 1, File))
        return false;
  if (auto *Record = dyn_cast_if_present<yaml::MappingNode>(Value))
    for (yaml::KeyValueNode &Field : *Record)
      if (!checkShape(Field.getKey(), Levels - 1, File) ||
          !checkShape(Field.getValue(), Levels - 1, File))
        return false;
  return true;
}

/// LLVM's reader would follow any nesting, to the end of the stack.
static std::optional<SMDiagnostic> findSyntaxError(StringRef Text) {
  // A good file has 4. Short of this, the reader's own message says more.
  constexpr unsigned MaxLevels = 32;
  std::optional<SMDiagnostic> First;
  SourceMgr Sources;
  Sources.setDiagHandler(keepFirst, &First);
  yaml::Stream File(Text, Sources);
  for (yaml::Document &Each : File)
    if (!checkShape(Each.getRoot(), MaxLevels, File))
      break;
  return First;
}

static Error refuse(StringRef FileName, const SMDiagnostic &Problem) {
  SourceLine Where = {FileName.str(),
                      static_cast<unsigned>(Problem.getLineNo()),
                      static_cast<unsigned>(Problem.getColumnNo() + 1)};
  Diagnostic D = {
      {Where, Problem.getMessage().str()},
      {{},
       "a record is 'NAME:', then lines indented with spaces, for any of "
       "based-on, aspects, may_support_other_aspects, sub-group-sizes and "
       "max-work-group-size"}};
  // LLVM does not always know the line.
  return inFile(FileName, make_error<SourceError>(std::move(D)));
}

Expected<std::vector<Device>> scythe::readDeviceConfig(StringRef Text,
                                                       StringRef FileName,
                                                       StringSaver &Saver) {
  std::optional<SMDiagnostic> First = findSyntaxError(Text);
  Entries All;
  yaml::Input File(Text, nullptr, keepFirst, &First);
  // It passes over empty documents, so there may be none.
  for (yaml::EmptyContext None; !First && File.setCurrentDocument();
       File.nextDocument())
    yamlize(File, All, /*Required=*/true, None);
  if (First)
    return refuse(FileName, *First);

  std::vector<Device> Records;
  for (const Entry &E : make_second_range(All))
    Records.push_back(makeRecord(E, Saver));
  return Records;
}
