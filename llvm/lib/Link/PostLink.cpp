//===- PostLink.cpp - Split a linked module into images -------------------===//

#include "scythe/IR/Primitives.h"
#include "scythe/IR/Reachability.h"
#include "scythe/Link/Steps.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace scythe;

namespace {

struct Group {
  std::vector<Variant> Variants;
  DenseSet<const GlobalValue *> Contents;
};

} // namespace

static AspectSet aspectsOfType(const Type *Ty) {
  if (Ty->getScalarType()->isDoubleTy())
    return aspectBit(Aspect::fp64);
  return Ty->getScalarType()->isHalfTy() ? aspectBit(Aspect::fp16) : 0;
}

static AspectSet aspectsUsedIn(const Function &F) {
  if (AtomicOperation::isAtomicPrimitive(F) && F.getName().ends_with("64"))
    return aspectBit(Aspect::atomic64);
  AspectSet Used = 0;
  for (const Instruction &I : instructions(F)) {
    Used |= aspectsOfType(I.getType());
    for (const Value *Operand : I.operand_values())
      Used |= aspectsOfType(Operand->getType());
  }
  return Used;
}

static std::string whyOmitted(const Variant &Kernel, const Device &Dev) {
  unsigned Size = Kernel.Properties.RequiredSubGroupSize;
  if (Size && Dev.SubGroupSizes &&
      !(isPowerOf2_32(Size) && (Dev.SubGroupSizes & Size))) {
    SmallVector<std::string> Sizes;
    for (unsigned Rest = Dev.SubGroupSizes; Rest; Rest &= Rest - 1)
      Sizes.push_back(utostr(Rest & -Rest));
    return "it requires a sub-group size of " + utostr(Size) + ", and " +
           std::string(Dev.Name) + " has " + join(Sizes, ", ");
  }

  AspectSet Lacking =
      Dev.MayHaveOtherAspects ? 0 : Kernel.RequiredAspects & ~Dev.Aspects;
#define SCYTHE_ASPECT(ID, Value)                                               \
  if (Lacking & aspectBit(Aspect::ID))                                         \
    return "it uses aspect::" #ID ", which " + std::string(Dev.Name) + " lacks";
#include "scythe/Target/DeviceConfigFile.inc"
  return "";
}

/// Kernels may share an image only if this is equal.
static std::pair<AspectSet, unsigned> uncertainNeeds(const Variant &Kernel,
                                                     const Device &Dev) {
  if (!Kernel.OmittedBecause.empty())
    return {0, 0};
  return {Kernel.RequiredAspects & ~Dev.Aspects,
          Dev.SubGroupSizes ? 0 : Kernel.Properties.RequiredSubGroupSize};
}

static std::string extract(const Module &M, const Group &G) {
  ValueToValueMapTy Map;
  std::unique_ptr<Module> Part = CloneModule(
      M, Map, [&](const GlobalValue *GV) { return G.Contents.contains(GV); });
  pruneToKernels(*Part);
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(*Part, OS);
  return Bitcode;
}

std::vector<SplitModule> scythe::splitModule(Module &M, const Device &Dev,
                                             SplitMode Mode) {
  MapVector<std::pair<Function *, std::pair<AspectSet, unsigned>>, Group>
      Groups;
  for (Function *F : kernelsOf(M)) {
    Variant Kernel;
    Kernel.EntrySymbol = F->getName();
    Kernel.Properties = KernelProperties::of(*F);
    MapVector<GlobalValue *, Function *> Reached = reachableFrom(*F);
    for (GlobalValue *Global : Reached.keys())
      if (auto *Callee = dyn_cast<Function>(Global))
        Kernel.RequiredAspects |= aspectsUsedIn(*Callee);
    Kernel.OmittedBecause = whyOmitted(Kernel, Dev);

    Group &G = Groups[{Mode == SplitMode::PerKernel ? F : nullptr,
                       uncertainNeeds(Kernel, Dev)}];
    if (Kernel.OmittedBecause.empty())
      G.Contents.insert_range(Reached.keys());
    G.Variants.push_back(std::move(Kernel));
  }

  std::vector<SplitModule> Parts;
  for (Group &G : Groups.values())
    Parts.push_back({extract(M, G), std::move(G.Variants)});
  return Parts;
}
