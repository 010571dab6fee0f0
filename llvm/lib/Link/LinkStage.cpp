//===- LinkStage.cpp - From objects' bitcode to a program's images --------===//

#include "scythe/Link/LinkStage.h"

#include "LinkPlan.h"
#include "scythe/Link/Tasks.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace scythe;

namespace {

struct ImageJob {
  SplitModule Part;
  BuildSettings Settings;
  std::string Source;
  std::vector<Image> Result = {};
};

} // namespace

static Expected<std::vector<ImageJob>>
linkAndSplit(LinkPlan &Plan, const LinkOptions &Options) {
  std::vector<std::vector<SplitModule>> Parts(Plan.Units.size());
  std::vector<Task> Tasks;
  for (size_t Index : seq(Plan.Units.size())) {
    const LinkUnit &Unit = Plan.Units[Index];
    const Device &Dev = *Unit.Settings.Dev;
    const ExportMap &Exports = Plan.Exports[&Dev];
    Tasks.push_back(
        {"link '" + Unit.Sources[0].Code->Source + "' for " +
             std::string(Dev.Name),
         [&, Index](LLVMContext &Context) -> Error {
           std::unique_ptr<Module> M;
           if (Error E =
                   linkSources(Unit.Sources, Exports, Context).moveInto(M))
             return E;
           Parts[Index] = splitModule(*M, Dev, Unit.Split);
           return Error::success();
         }});
  }
  if (Error E = runTasks(Tasks, Options.Threads))
    return E;

  std::vector<ImageJob> Jobs;
  DenseMap<const Device *, unsigned> Numbers;
  for (auto [Unit, OfUnit] : zip_equal(Plan.Units, Parts)) {
    for (SplitModule &Part : OfUnit) {
      BuildSettings Settings = Unit.Settings;
      if (!Options.SaveTempsStem.empty())
        Settings.SaveTempsStem = Options.SaveTempsStem + "-" +
                                 std::string(Settings.Dev->Name) + "-" +
                                 utostr(Numbers[Settings.Dev]++);
      Jobs.push_back(
          {std::move(Part), std::move(Settings), Unit.Sources[0].Code->Source});
    }
  }
  return Jobs;
}

static std::string purposeOf(const ImageJob &Job) {
  ArrayRef<Variant> Kernels = Job.Part.Variants;
  std::string Purpose = "build kernel '" + Kernels[0].Properties.DisplayName +
                        "' of '" + Job.Source + "' for " +
                        std::string(Job.Settings.Dev->Name);
  if (Kernels.size() > 1)
    Purpose += ", or one of " + utostr(Kernels.size() - 1) +
               " more in its image (-fsycl-device-code-split=per_kernel tells "
               "which)";
  return Purpose;
}

static Expected<std::vector<Image>> buildAll(std::vector<ImageJob> Jobs,
                                             const LinkOptions &Options) {
  std::vector<Task> Tasks;
  Tasks.reserve(Jobs.size());
  for (ImageJob &Job : Jobs)
    Tasks.push_back({purposeOf(Job), [&](LLVMContext &Context) -> Error {
                       if (Error E =
                               buildImages(Job.Part, Job.Settings, Context)
                                   .moveInto(Job.Result))
                         return createFileError(Job.Source, std::move(E));
                       return Error::success();
                     }});
  if (Error E = runTasks(Tasks, Options.Threads))
    return E;

  std::vector<Image> Images;
  for (ImageJob &Job : Jobs)
    move(Job.Result, std::back_inserter(Images));
  return Images;
}

static Expected<std::string> emitWrapper(ArrayRef<ProgramKernel> Kernels,
                                         ArrayRef<Image> Images,
                                         const Triple &Host) {
  std::unique_ptr<TargetMachine> Machine;
  if (Error E =
          createTargetMachine(Host, "", "", /*OptLevel=*/0).moveInto(Machine))
    return E;
  LLVMContext Context;
  return generateCode(
      *wrapBundle(bundleImages(Kernels, Images), Kernels, Host, Context),
      *Machine, CodeGenFileType::ObjectFile);
}

static Expected<std::string> archiveCPUImages(ArrayRef<Image> Images,
                                              const Triple &Host) {
  std::vector<NewArchiveMember> Members;
  for (const Image &I : Images)
    if (I.Kind == format::ImageKind::NativeCPU)
      Members.emplace_back(MemoryBufferRef(I.Bytes, "native_cpu.o"));
  Expected<std::unique_ptr<MemoryBuffer>> Archive = writeArchiveToBuffer(
      Members, SymtabWritingMode::NormalSymtab,
      object::Archive::getDefaultKindForTriple(Host), /*Deterministic=*/true,
      /*Thin=*/false);
  if (!Archive)
    return Archive.takeError();
  return (*Archive)->getBuffer().str();
}

Expected<LinkResult> scythe::linkDeviceCode(ArrayRef<DeviceCode> Inputs,
                                            const LinkOptions &Options) {
  LinkPlan Plan;
  if (Error E = planLink(Inputs, Options, Plan))
    return E;
  std::vector<ImageJob> Jobs;
  if (Error E = linkAndSplit(Plan, Options).moveInto(Jobs))
    return E;
  std::vector<Image> Images;
  if (Error E = buildAll(std::move(Jobs), Options).moveInto(Images))
    return E;

  LinkResult Result;
  if (Error E = emitWrapper(Plan.Kernels, Images, Options.HostTriple)
                    .moveInto(Result.Wrapper))
    return E;
  if (Error E = archiveCPUImages(Images, Options.HostTriple)
                    .moveInto(Result.CPUImages))
    return E;
  return Result;
}
