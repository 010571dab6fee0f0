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

static std::vector<std::string> aspectFields(const Record &R) {
  return {R.getName().str(), number(R, "Value")};
}

static std::vector<std::string> familyFields(const Record &R) {
  return {R.getName().str(),      words(R, "Spellings"),
          text(R, "Triple"),      text(R, "DefaultArch"),
          text(R, "ExampleArch"), number(R, "MaxParameterBytes"),
          words(R, "Defines"),    words(R, "Undefines"),
          text(R, "DebugInfo"),   flag(R, "RunsOnHost"),
          flag(R, "IsDefault")};
}

static std::vector<std::string> deviceFields(const Record &R) {
  uint64_t Aspects = 0;
  for (const Record *Aspect : R.getValueAsListOfDefs("Aspects"))
    Aspects |= uint64_t(1) << Aspect->getValueAsInt("Value");
  uint64_t Sizes = 0;
  for (int64_t Size : R.getValueAsListOfInts("SubGroupSizes")) {
    if (!isPowerOf2_64(Size))
      PrintFatalError(&R, "a sub-group size must be a power of two");
    Sizes |= Size;
  }
  return {quote(R.getName()),
          R.getValueAsDef("TargetFamily")->getName().str(),
          text(R, "Arch"),
          "0x" + utohexstr(Aspects),
          flag(R, "MayHaveOtherAspects"),
          utostr(Sizes),
          number(R, "DefaultSubGroupSize"),
          number(R, "Version"),
          text(R, "Features"),
          words(R, "Defines")};
}

static void
emitClass(raw_ostream &OS, const RecordKeeper &Records, StringRef Class,
          function_ref<std::vector<std::string>(const Record &)> Fields) {
  std::vector<const Record *> Defs = Records.getAllDerivedDefinitions(Class);
  sort(Defs, LessRecordByID());
  std::string Macro = "SCYTHE_" + Class.upper();
  OS << "#ifdef " << Macro << '\n';
  for (const Record *R : Defs)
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

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0], emitDeviceTable);
}
