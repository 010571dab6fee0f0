//===- BuildImages.cpp - From a split module to a vendor's format ---------===//

#include "scythe/Link/Steps.h"
#include "scythe/Support/Files.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/LowerMath.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace scythe;

static Error saveTemporary(const BuildSettings &Settings, StringRef Suffix,
                           StringRef Contents) {
  if (Settings.SaveTempsStem.empty())
    return Error::success();
  return writeFile(Settings.SaveTempsStem + Suffix.str(), Contents);
}

static Error saveModule(const BuildSettings &Settings, StringRef Suffix,
                        const Module &M) {
  if (Settings.SaveTempsStem.empty())
    return Error::success();
  std::string Text;
  raw_string_ostream(Text) << M;
  return saveTemporary(Settings, Suffix, Text);
}

StringRef scythe::fileSuffix(format::ImageKind Kind) {
  static constexpr StringLiteral Suffixes[] = {".ptx", ".cubin", ".hsaco",
                                               ".spv", ".o"};
  return Suffixes[static_cast<unsigned>(Kind)];
}

static Error verify(const Module &M) {
  std::string Problems;
  raw_string_ostream OS(Problems);
  if (verifyModule(M, &OS))
    return createStringError("lowering made invalid IR: " + Problems);
  return Error::success();
}

static Error lower(Module &M, Backend &Target,
                   MutableArrayRef<Variant> Variants) {
  TimeTraceScope Scope("Lower");
  if (Error E = Target.retarget(M))
    return E;
  ServiceLowering Services(M, Target);
  if (Error E = Services.prepare())
    return E;
  for (auto *Pass : {lowerGroupScope, lowerWorkGroupStatics, answerQuestions,
                     allocateStaticMemory, inlinePrimitiveUsers})
    if (Error E = Pass(M, Target))
      return E;
  for (Variant &Kernel : Variants)
    if (Function *F = M.getFunction(Kernel.EntrySymbol)) {
      Kernel.Implicit = Services.lower(*F);
      Kernel.ObjectByPointer =
          Target.passesObjectByPointer(KernelProperties::of(*F));
    }
  for (auto *Pass :
       {tuneKernels, lowerPrintf, lowerAtomics, lowerMath, lowerKernels})
    if (Error E = Pass(M, Target))
      return E;
  // Libraries come in before the optimiser, so that it can inline them.
  if (Error E = Target.linkLibraries(M))
    return E;
  return verify(M);
}

static Error optimize(Module &M, const Backend &Target) {
  TimeTraceScope Scope("Optimize");
  Target.optimize(M);
  return Target.legalize(M);
}

static Expected<std::vector<Binary>> assemble(Module &M,
                                              const Backend &Target) {
  TimeTraceScope Scope("Assemble");
  return Target.assemble(M);
}

static void recordChoices(Variant &Kernel, const Module &M,
                          const Backend &Target) {
  Kernel.SubGroupSize = Target.subGroupSize(Kernel.Properties);
  const Function *Entry = M.getFunction(Kernel.EntrySymbol);
  if (!Entry)
    return;
  Kernel.ScratchSize =
      Entry->getFnAttributeAsParsedInteger(ScratchSizeAttribute);
  Kernel.PrefersLargeGroups =
      Entry->hasFnAttribute(PrefersLargeGroupsAttribute);
  Kernel.AwaitsEarlierKernels =
      Entry->hasFnAttribute(AwaitsEarlierKernelsAttribute);
  if (const Function *Tuned = M.getFunction(tunedSymbol(Kernel.EntrySymbol))) {
    Kernel.Tuned = Tuning::of(*Tuned);
    Kernel.AwaitsEarlierKernels &=
        Tuned->hasFnAttribute(AwaitsEarlierKernelsAttribute);
  }
}

/// Only ELF files tell the sizes of their functions.
static void measureCode(Binary &Code) {
  Expected<std::unique_ptr<object::ObjectFile>> File =
      object::ObjectFile::createObjectFile({Code.Bytes, ""});
  if (errorToBool(File.takeError()))
    return;
  if (const auto *ELF = dyn_cast<object::ELFObjectFileBase>(File->get()))
    for (object::ELFSymbolRef Symbol : ELF->symbols())
      if (std::optional<StringRef> Name = expectedToOptional(Symbol.getName()))
        Code.Usage[*Name].CodeBytes = Symbol.getSize();
}

Expected<std::vector<Image>> scythe::buildImages(const SplitModule &Part,
                                                 const BuildSettings &Settings,
                                                 LLVMContext &Context) {
  std::unique_ptr<Module> M;
  if (Error E = parseBitcodeFile(MemoryBufferRef(Part.Bitcode, ""), Context)
                    .moveInto(M))
    return E;
  if (Error E = saveModule(Settings, ".split.ll", *M))
    return E;

  std::unique_ptr<Backend> Target = Backend::create(Settings);
  std::vector<Variant> Variants = Part.Variants;
  if (Error E = lower(*M, *Target, Variants))
    return E;
  if (Error E = optimize(*M, *Target))
    return E;
  if (Error E = saveModule(Settings, ".opt.ll", *M))
    return E;
  for (Variant &Kernel : Variants)
    recordChoices(Kernel, *M, *Target);

  Expected<std::vector<Binary>> Binaries = assemble(*M, *Target);
  if (!Binaries) {
    // As LLVM's own failures are, so that the message names the kernel.
    Context.emitError(toString(Binaries.takeError()));
    return std::vector<Image>();
  }
  std::vector<Image> Images;
  for (Binary &Code : *Binaries) {
    if (Error E = saveTemporary(Settings, fileSuffix(Code.Kind), Code.Bytes))
      return E;
    measureCode(Code);
    for (Variant &Kernel : Variants) {
      Kernel.Usage = Code.Usage.lookup(Kernel.EntrySymbol);
      Kernel.TunedUsage = Code.Usage.lookup(tunedSymbol(Kernel.EntrySymbol));
    }
    Images.push_back({Settings.Dev, Code.Kind, std::move(Code.Bytes),
                      std::move(Code.BuildOptions), Variants});
  }
  return Images;
}
