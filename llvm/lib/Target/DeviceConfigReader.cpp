//===- DeviceConfigReader.cpp - Records in YAML ---------------------------===//
//
// docs/targets.md describes the keys.
//
//===----------------------------------------------------------------------===//

#include "DeviceConfigReader.h"

#include "scythe/Format/KernelABI.h"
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

static std::string findMistake(const Entry &E) {
  if (E.Name.empty() || !all_of(E.Name, [](char C) {
        return isAlnum(C) || C == '_' || C == '-';
      }))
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
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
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

Expected<std::vector<Device>> scythe::readDeviceConfig(StringRef Text,
                                                       StringRef FileName,
                                                       StringSaver &Saver) {
  std::optional<SMDiagnostic> First;
  yaml::Input File(
      Text, nullptr,
      [](const SMDiagnostic &Problem, void *Context) {
        auto &Slot = *static_cast<std::optional<SMDiagnostic> *>(Context);
        Slot = Slot.value_or(Problem);
      },
      &First);
  Entries All;
  do
    File >> All;
  while (!First && File.nextDocument());
  if (First)
    return make_error<SourceError>(Diagnostic{
        {{FileName.str(), static_cast<unsigned>(First->getLineNo()),
          static_cast<unsigned>(First->getColumnNo() + 1)},
         First->getMessage().str()},
        {{},
         "a record is 'NAME:', then lines indented with spaces, for any of "
         "based-on, aspects, may_support_other_aspects, sub-group-sizes and "
         "max-work-group-size"}});

  std::vector<Device> Records;
  for (const Entry &E : make_second_range(All))
    Records.push_back(makeRecord(E, Saver));
  return Records;
}
