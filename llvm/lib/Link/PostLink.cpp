//===- PostLink.cpp - Split a linked module into images -------------------===//

#include "scythe/IR/Aspects.h"
#include "scythe/IR/Services.h"
#include "scythe/Link/Steps.h"
#include "scythe/Target/CodeGen.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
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

static bool lacksSubGroupSize(const Device &Dev, unsigned Size) {
  return Size && Dev.SubGroupSizes &&
         !(isPowerOf2_32(Size) && (Dev.SubGroupSizes & Size));
}

static std::string whyOmitted(const Variant &Kernel, const Device &Dev) {
  const KernelProperties &P = Kernel.Properties;
  std::string Target(Dev.Name);
  if (Kernel.LacksSubGroupSize)
    return "it requires a sub-group size of " + utostr(P.RequiredSubGroupSize) +
           ", and " + Target + " has " + listSizes(Dev.SubGroupSizes);

  uint64_t Items = 1;
  for (uint32_t Extent : P.RequiredGroupSize)
    Items *= Extent;
  if (Items > Dev.MaxWorkGroupSize)
    return "it requires a work-group size of " + P.show(P.RequiredGroupSize) +
           ", and " + Target + " allows " + utostr(Dev.MaxWorkGroupSize) +
           " work-items";

  for (auto [A, Origin] :
       zip_equal(aspectsIn(Kernel.RequiredAspects), Kernel.AspectOrigins))
    if (!(Dev.possibleAspects() & aspectBit(A)))
      return ("it needs aspect::" + aspectName(A) +
              (Origin.empty() ? "" : " (" + Origin + ")") + ", which " +
              Target + " lacks")
          .str();
  return "";
}

static std::vector<uint64_t> findConstants(Module &M, const Reach &Reached) {
  std::vector<uint64_t> Keys;
  for (CallInst *Use : callsTo(M, ConstantService))
    if (const auto *Key = dyn_cast<ConstantInt>(Use->getArgOperand(0));
        Key && Reached.contains(Use->getFunction()))
      Keys.push_back(Key->getZExtValue());
  return Keys;
}

static Variant findRequirements(Function &F, const Reach &Reached,
                                const Device &Dev) {
  Variant Kernel;
  Kernel.EntrySymbol = F.getName();
  Kernel.Properties = KernelProperties::of(F);
  for (const auto &[A, Origin] : findAspects(Reached)) {
    Kernel.RequiredAspects |= aspectBit(A);
    Kernel.AspectOrigins.push_back(Origin.front().Where.str());
  }
  Kernel.Constants = findConstants(*F.getParent(), Reached);
  Kernel.LacksSubGroupSize =
      lacksSubGroupSize(Dev, Kernel.Properties.RequiredSubGroupSize);
  Kernel.OmittedBecause = whyOmitted(Kernel, Dev);
  return Kernel;
}

/// Aspects, and sizes of sub-group and work-group.
using Needs = std::tuple<AspectSet, unsigned, GroupSize>;

/// What a driver may refuse a whole image for. Kernels share an image only if
/// this is equal.
static Needs uncertainNeeds(const Variant &Kernel, const Device &Dev) {
  if (!Kernel.OmittedBecause.empty())
    return {};
  const KernelProperties &P = Kernel.Properties;
  // Where no sub-group size is certain, the limits are not either.
  bool KnowsDevice = Dev.SubGroupSizes != 0;
  return {Kernel.RequiredAspects & ~Dev.Aspects,
          KnowsDevice ? 0 : P.RequiredSubGroupSize,
          KnowsDevice ? GroupSize() : P.RequiredGroupSize};
}

static std::string splitKey(const Variant &Kernel, SplitMode Mode) {
  if (Mode == SplitMode::Off)
    return "";
  return Mode == SplitMode::PerKernel ? Kernel.EntrySymbol
                                      : Kernel.Properties.Source;
}

static std::string extract(const Module &M, const Group &G) {
  ValueToValueMapTy Map;
  std::unique_ptr<Module> Part = CloneModule(
      M, Map, [&](const GlobalValue *GV) { return G.Contents.contains(GV); });
  pruneToKernels(*Part);
  return writeBitcode(*Part);
}

std::vector<SplitModule> scythe::splitModule(Module &M, const Device &Dev,
                                             SplitMode Mode) {
  using Key = std::pair<std::string, Needs>;
  MapVector<Key, Group, std::map<Key, unsigned>> Groups;
  for (Function *F : kernelsOf(M)) {
    Reach Reached = reachableFrom(*F);
    Variant Kernel = findRequirements(*F, Reached, Dev);
    Group &G = Groups[{splitKey(Kernel, Mode), uncertainNeeds(Kernel, Dev)}];
    if (Kernel.OmittedBecause.empty())
      G.Contents.insert_range(Reached.keys());
    G.Variants.push_back(std::move(Kernel));
  }

  std::vector<SplitModule> Parts;
  for (Group &G : Groups.values())
    Parts.push_back({extract(M, G), std::move(G.Variants)});
  return Parts;
}
