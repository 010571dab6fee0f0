// Pins what is written in each format that outlives a release.

#include "Samples.h"

#include "scythe/Format/BundleReader.h"
#include "scythe/IR/Services.h"
#include "scythe/Object/FindBundles.h"
#include "scythe/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace scythe;
using namespace scythe::format;

static_assert(offsetof(VariantRecord, Tuned) == 160, "the size of version 3");
static_assert(offsetof(KernelRecord, Constants) == 104 &&
                  offsetof(VariantRecord, Variables) == 128,
              "the sizes of version 2");
static_assert(offsetof(KernelRecord, Name) == 64 &&
                  offsetof(VariantRecord, AspectOrigins) == 64,
              "the sizes of version 1");
static_assert(
    std::is_same_v<CPUEntry, void(const LaunchHeader *, const void *, uint64_t,
                                  uint64_t, void *, void *)>,
    "a change needs a new ProgramVersion, and a caller for the old one");

static std::string pathOfPin(StringRef Format, unsigned Version) {
  return formatv("{0}/pinned/{1}-{2}.txt", STORED_FILES, Format, Version);
}

static void expectPinned(StringRef Format, unsigned Version,
                         const std::string &Today) {
  std::string Path = pathOfPin(Format, Version);
  std::string Pinned = expectedToOptional(readFile(Path)).value_or("");
  if (Today == Pinned)
    return;
  std::string Copy = formatv("{0}/{1}.txt", OUTPUT_DIR, Format);
  cantFail(writeFile(Copy, Today));
  EXPECT_EQ(Pinned, Today)
      << "What is written differs from " << Path
      << ". That needs a new version of the format, and a reader for the old "
         "one: see 'Changing a format' in docs/formats.md. Today's text is in "
      << Copy;
}

#define VALUE(Name) OS << #Name " = " << static_cast<uint64_t>(Name) << '\n'
#define FIELD(Type, Name)                                                      \
  OS << #Type "::" #Name " at " << offsetof(Type, Name) << ", "                \
     << sizeof(decltype(Type::Name)) << " bytes\n"

TEST(Formats, BundleIsPinned) {
  std::string Text;
  raw_string_ostream OS(Text);
  VALUE(ImageKind::PTX);
  VALUE(ImageKind::Cubin);
  VALUE(ImageKind::HSACodeObject);
  VALUE(ImageKind::SPIRV);
  VALUE(ImageKind::NativeCPU);
  VALUE(KernelKind::SingleTask);
  VALUE(KernelKind::Range);
  VALUE(KernelKind::NDRange);
  VALUE(KernelKind::Partitioned);
  VALUE(Compressed);
  VALUE(ArchSpecific);
  VALUE(ObjectByPointer);
  VALUE(RequiresSubGroupSize);
  VALUE(Omitted);
  VALUE(IDsFitInInt);
  VALUE(AwaitsEarlierKernels);
  VALUE(PrefersLargeGroups);
  VALUE(FreeFunction);
  VALUE(NoLocalAccessor);
  VALUE(BundleAlignment);
  VALUE(CoarsenedGroupSize);
  VALUE(coarsenedAxis(1));
  VALUE(coarsenedAxis(2));
  VALUE(coarsenedAxis(3));

  LinkedCode Code = samples::linkedCode();
  std::string Bytes = bundleImages(Code.Kernels, Code.Images).Bytes;
  // It has a pin of its own.
  Bytes[offsetof(BundleHeader, ProgramVersion)] = 0;
  OS << format_bytes_with_ascii(arrayRefFromStringRef(Bytes), 0, 24, 8) << '\n';
  expectPinned("bundle", BundleVersion, Text);
}

TEST(Formats, ProgramIsPinned) {
  std::string Text;
  raw_string_ostream OS(Text);
  VALUE(sizeof(LaunchHeader));
  FIELD(LaunchHeader, Range);
  FIELD(LaunchHeader, Offset);
  FIELD(LaunchHeader, FirstGroup);
  FIELD(LaunchHeader, GroupCount);
  FIELD(LaunchHeader, SliceLength);
  FIELD(LaunchHeader, Workspace);
  FIELD(LaunchHeader, LocalSize);
  FIELD(LaunchHeader, Level);
  VALUE(CPULevel::Baseline);
  VALUE(CPULevel::AVX2);
  VALUE(CPULevel::AVX512);
  VALUE(MaxWorkGroupSize);
  VALUE(BlockAlignment);
  VALUE(implicitArgumentsOffset(9));
  VALUE(sizeof(ModuleRecord));
  FIELD(ModuleRecord, Bundle);
  FIELD(ModuleRecord, CPUEntries);
  FIELD(ModuleRecord, State);
  FIELD(ModuleRecord, Variables);
  VALUE(sizeof(VariableRecord));
  FIELD(VariableRecord, Address);
  FIELD(VariableRecord, Size);
  FIELD(VariableRecord, Alignment);
  VALUE(sizeof(KernelDescriptor));
  FIELD(KernelDescriptor, Cache);
  FIELD(KernelDescriptor, Module);
  FIELD(KernelDescriptor, Kernel);
  VALUE(sizeof(FailureChannel));
  FIELD(FailureChannel, Claim);
  FIELD(FailureChannel, Report);
  FIELD(FailureChannel, Kernel);
  VALUE(sizeof(FailureReport));
  FIELD(FailureReport, Kernel);
  FIELD(FailureReport, GlobalID);
  FIELD(FailureReport, LocalID);
  FIELD(FailureReport, Failure);
  FIELD(FailureReport, IsComplete);
  OS << AbortKernelSymbol << '\n';

  LinkedCode Code = samples::linkedCode();
  Bundle Contents = bundleImages(Code.Kernels, Code.Images);
  Contents.Bytes = "bundle";
  for (const char *Host : {"x86_64-pc-linux-gnu", "x86_64-w64-windows-gnu"}) {
    LLVMContext Context;
    OS << '\n' << *wrapBundle(Contents, Code.Kernels, Triple(Host), Context);
  }
  expectPinned("program", ProgramVersion, Text);
}

static std::unique_ptr<object::OffloadBinary>
openBinary(const std::string &Section) {
  return cantFail(object::OffloadBinary::create({Section, ""}));
}

TEST(Formats, ObjectIsPinned) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (StringRef Name :
       {DeviceCodeSection, FailService, PrintfService, ConstantService})
    OS << Name << '\n';
  for (KernelKind Kind : {KernelKind::SingleTask, KernelKind::Range,
                          KernelKind::NDRange, KernelKind::Partitioned})
    OS << kernelKindName(Kind) << '\n';
  for (SplitMode Mode :
       {SplitMode::PerSource, SplitMode::PerKernel, SplitMode::Off})
    OS << splitModeName(Mode) << '\n';

  DeviceCatalog Catalog;
  for (const DeviceCode &Code : samples::deviceCode(Catalog, nullptr)) {
    std::string Section = cantFail(packDeviceCode(Code));
    std::unique_ptr<object::OffloadBinary> Binary = openBinary(Section);
    VALUE(Binary->getOffloadKind());
    for (const auto &[Key, Value] : Binary->strings()) {
      std::optional<json::Value> Fields =
          expectedToOptional(json::parse(Value));
      OS << formatv("{0}: {1:2}\n", Key, Fields.value_or(Value));
    }
  }

  LLVMContext Context;
  Module M("", Context);
  Function *Kernel =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       GlobalValue::ExternalLinkage, "kernel", M);
  KernelProperties{"saxpy", "a.cpp:7", "a.cpp",   KernelKind::Range, 2,    24,
                   8,       32,        {2, 3, 4}, {5, 6, 7},         true, 9}
      .attachTo(*Kernel);
  setLikelyCaptures(*Kernel, {{8, 16}, {16, 4}});
  OS << M;
  expectPinned("object", ObjectFormatVersion, Text);
}

// Users write these files, so there is no version: a key keeps its meaning.
TEST(Formats, DeviceFileIsPinned) {
  DeviceCatalog Catalog;
  cantFail(Catalog.readConfig(samples::DeviceFile, ""));
  cantFail(Catalog.readConfig(
      cantFail(readFile(STORED_FILES "/version-4/gpus.yaml")), ""));
  std::string Text;
  raw_string_ostream OS(Text);
  for (const Device &Dev : make_pointee_range(Catalog.devices())) {
    if (Dev.Definition.empty())
      continue;
    OS << Dev.Definition << "arch " << Dev.Arch << ", sub-groups of "
       << listSizes(Dev.SubGroupSizes) << ", work-groups of "
       << Dev.MaxWorkGroupSize << '\n';
    for (Aspect A : {Aspect::gpu, Aspect::fp16, Aspect::fp64, Aspect::atomic64})
      OS << aspectName(A)
         << (Dev.Aspects & aspectBit(A)             ? " yes\n"
             : Dev.possibleAspects() & aspectBit(A) ? " maybe\n"
                                                    : " no\n");
  }
  // Objects carry the records.
  expectPinned("device-file", ObjectFormatVersion, Text);
}

// These lists may grow with no new version.
TEST(Formats, StoredNamesKeepTheirMeaning) {
  std::string Names = cantFail(readFile(STORED_FILES "/pinned/targets.txt"));
  DeviceCatalog Catalog;
  for (StringRef Name : wordsOf(Names))
    EXPECT_TRUE(Catalog.findByName(Name))
        << "stored objects name " << Name.str();
  Names = cantFail(readFile(STORED_FILES "/pinned/aspects.txt"));
  for (auto [Value, Name] : enumerate(wordsOf(Names)))
    EXPECT_EQ(AspectNames[Value], Name.str()) << "stored files hold its value";
}

TEST(Formats, EveryVersionHasAStoredSample) {
  std::set<unsigned> Objects, Bundles, Programs;
  for (unsigned Number = 1;; ++Number) {
    std::string Program =
        formatv("{0}/version-{1}/stored", STORED_FILES, Number);
    if (!sys::fs::exists(Program))
      break;
    std::string Bytes = cantFail(findBundles(Program)).at(0);
    const auto &Header = *reinterpret_cast<const BundleHeader *>(Bytes.data());
    Bundles.insert(Header.Version);
    Programs.insert(std::max(Header.ProgramVersion, 1U));
    std::string Section =
        cantFail(readSections(cantFail(readHostObjects(Program + ".o")).at(0),
                              DeviceCodeSection))
            .at(0);
    Objects.insert(
        std::stoul(openBinary(Section)->getString("scythe.version").str()));
  }
  auto UpTo = [](unsigned Last) {
    return testing::ElementsAreArray(to_vector(seq_inclusive(1U, Last)));
  };
  EXPECT_THAT(Objects, UpTo(ObjectFormatVersion));
  EXPECT_THAT(Bundles, UpTo(BundleVersion));
  EXPECT_THAT(Programs, UpTo(ProgramVersion));
}
