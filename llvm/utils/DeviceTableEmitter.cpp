//===- DeviceTableEmitter.cpp - The TableGen back end of the device table -===//
//
// Turns DeviceConfigFile.td into the macro calls that DeviceTable.h expands.
// LLVM's searchable tables would tie the runtime to LLVM's headers.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Main.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;

static cl::opt<bool> ArchitecturesOnly(
    "architectures",
    cl::desc("Write the enumerators of the device architecture extension"));

static std::string quote(StringRef Text) { return '"' + Text.str() + '"'; }

static std::string text(const Record &R, StringRef Field) {
  return quote(R.getValueAsString(Field));
}

static std::string words(const Record &R, StringRef Field) {
  return quote(join(R.getValueAsListOfStrings(Field), " "));
}

static std::string number(const Record &R, StringRef Field) {
  return itostr(R.getValueAsInt(Field));
}

static std::string flag(const Record &R, StringRef Field) {
  return toStringRef(R.getValueAsBit(Field)).str();
}

static std::string aspectSet(const Record &R, StringRef Field) {
  uint64_t Aspects = 0;
  for (const Record *Aspect : R.getValueAsListOfDefs(Field))
    Aspects |= uint64_t(1) << Aspect->getValueAsInt("Value");
  return "0x" + utohexstr(Aspects);
}

static std::string sizeSet(const Record &R, StringRef Field) {
  uint64_t Sizes = 0;
  for (int64_t Size : R.getValueAsListOfInts(Field)) {
    if (!isPowerOf2_64(Size))
      PrintFatalError(&R, "a sub-group size must be a power of two");
    Sizes |= Size;
  }
  return utostr(Sizes);
}

static std::vector<std::string> aspectFields(const Record &R) {
  return {R.getName().str(), number(R, "Value")};
}

static std::vector<std::string> familyFields(const Record &R) {
  return {R.getName().str(),
          R.getValueAsString("Backend").str(),
          words(R, "Spellings"),
          text(R, "FullName"),
          text(R, "Triple"),
          number(R, "GenericAddressSpace"),
          text(R, "DefaultDevice"),
          text(R, "Prefix"),
          text(R, "ExampleArch"),
          number(R, "MaxParameterBytes"),
          number(R, "BytesInFlight"),
          words(R, "Defines"),
          words(R, "Builtins"),
          text(R, "DebugInfo"),
          text(R, "PreciseMathOption"),
          flag(R, "RunsOnHost"),
          flag(R, "IsDefault")};
}

static std::vector<std::string> deviceFields(const Record &R) {
  return {quote(R.getName()),
          R.getValueAsDef("TargetFamily")->getName().str(),
          words(R, "Aliases"),
          text(R, "Arch"),
          words(R, "ArchAliases"),
          text(R, "Processor"),
          text(R, "ClangProcessor"),
          text(R, "Features"),
          words(R, "OptionalFeatures"),
          words(R, "Covers"),
          aspectSet(R, "Aspects"),
          aspectSet(R, "OptionalAspects"),
          flag(R, "MayHaveOtherAspects"),
          sizeSet(R, "SubGroupSizes"),
          number(R, "DefaultSubGroupSize"),
          number(R, "MaxWorkGroupSize"),
          number(R, "LocalMemoryKiB"),
          number(R, "Version"),
          number(R, "Architecture"),
          number(R, "MinCodeObjectVersion"),
          number(R, "ELFMachine"),
          text(R, "TargetMacro"),
          words(R, "Defines"),
          words(R, "Undefines")};
}

static std::vector<const Record *> inOrder(const RecordKeeper &Records,
                                           StringRef Class) {
  std::vector<const Record *> Defs = Records.getAllDerivedDefinitions(Class);
  sort(Defs, LessRecordByID());
  return Defs;
}

static void
emitClass(raw_ostream &OS, const RecordKeeper &Records, StringRef Class,
          function_ref<std::vector<std::string>(const Record &)> Fields) {
  std::string Macro = "SCYTHE_" + Class.upper();
  OS << "#ifdef " << Macro << '\n';
  for (const Record *R : inOrder(Records, Class))
    OS << Macro << '(' << join(Fields(*R), ", ") << ")\n";
  OS << "#undef " << Macro << "\n#endif\n\n";
}

static bool emitDeviceTable(raw_ostream &OS, const RecordKeeper &Records) {
  emitSourceFileHeader("The device table", OS, Records);
  emitClass(OS, Records, "Aspect", aspectFields);
  emitClass(OS, Records, "Family", familyFields);
  emitClass(OS, Records, "Device", deviceFields);
  return false;
}

static bool emitArchitectures(raw_ostream &OS, const RecordKeeper &Records) {
  OS << "// Generated from DeviceConfigFile.td.\n";
  for (const Record *R : inOrder(Records, "Device")) {
    if (R->getValueAsString("Arch").empty())
      continue;
    OS << R->getName() << " = 0x" << utohexstr(R->getValueAsInt("Architecture"))
       << ",\n";
    for (StringRef Alias : R->getValueAsListOfStrings("Aliases"))
      if (!Alias.contains('-'))
        OS << Alias << " = " << R->getName() << ",\n";
  }
  return false;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0],
                      ArchitecturesOnly ? emitArchitectures : emitDeviceTable);
}
