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

/// An image for the host costs nothing to load, so a file's kernels are cut
/// into parts of this many, which are built and cached apart.
static constexpr size_t KernelsPerHostPart = 16;
/// A part grows on while more than one in this many of its instructions would
/// be built again for the next.
static constexpr uint64_t InstructionsPerRepeated = 4;
/// See extract().
static constexpr size_t CopiesPerModule = 8;

namespace {

struct Group {
  std::vector<Variant> Variants;
  /// What the kernels reach, with the size of each.
  DenseMap<const GlobalValue *, unsigned> Contents;
  uint64_t Instructions = 0;

  void add(const Reach &Reached) {
    for (const GlobalValue *Global : Reached.keys())
      if (auto [Entry, IsNew] = Contents.try_emplace(Global); IsNew)
        if (const auto *F = dyn_cast<Function>(Global))
          Instructions += Entry->second = F->getInstructionCount();
  }

  bool isBetterWithout(const Reach &Next) const {
    uint64_t Shared = 0;
    for (const GlobalValue *Global : Next.keys())
      Shared += Contents.lookup(Global);
    return Variants.size() >= KernelsPerHostPart &&
           Shared * InstructionsPerRepeated <= Instructions;
  }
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

static std::unique_ptr<Module> copyKernels(Module &M, ArrayRef<Group> Groups) {
  DenseSet<const GlobalValue *> Needed;
  for (const Group &G : Groups)
    for (const Variant &Kernel : G.Variants)
      if (Kernel.OmittedBecause.empty())
        Needed.insert_range(
            reachableFrom(*M.getFunction(Kernel.EntrySymbol)).keys());
  ValueToValueMapTy Map;
  std::unique_ptr<Module> Copy = CloneModule(
      M, Map, [&](const GlobalValue *GV) { return Needed.contains(GV); });
  pruneToKernels(*Copy);
  return Copy;
}

/// A copy takes time for all that its original holds. So many parts are made
/// from a few smaller modules, and the whole is not quadratic.
static void extract(Module &M, MutableArrayRef<Group> Groups,
                    std::vector<SplitModule> &Parts) {
  size_t Step = divideCeil(Groups.size(), CopiesPerModule);
  for (size_t First = 0; First < Groups.size(); First += Step) {
    MutableArrayRef<Group> Some = Groups.drop_front(First).take_front(Step);
    std::unique_ptr<Module> Copy = copyKernels(M, Some);
    if (Some.size() == 1)
      Parts.push_back({writeBitcode(*Copy), std::move(Some[0].Variants)});
    else
      extract(*Copy, Some, Parts);
  }
}

std::vector<SplitModule> scythe::splitModule(Module &M, const Device &Dev,
                                             SplitMode Mode) {
  bool BoundsParts = Dev.family().RunsOnHost && Mode != SplitMode::Off;
  std::vector<Group> Groups;
  std::map<std::pair<std::string, Needs>, size_t> Latest;
  for (Function *F : kernelsOf(M)) {
    Reach Reached = reachableFrom(*F);
    Variant Kernel = findRequirements(*F, Reached, Dev);
    auto [Entry, IsNew] = Latest.try_emplace(
        {splitKey(Kernel, Mode), uncertainNeeds(Kernel, Dev)});
    size_t &Index = Entry->second;
    if (IsNew || (BoundsParts && Groups[Index].isBetterWithout(Reached))) {
      Index = Groups.size();
      Groups.emplace_back();
    }
    if (BoundsParts && Kernel.OmittedBecause.empty())
      Groups[Index].add(Reached);
    Groups[Index].Variants.push_back(std::move(Kernel));
  }

  std::vector<SplitModule> Parts;
  extract(M, Groups, Parts);
  return Parts;
}
