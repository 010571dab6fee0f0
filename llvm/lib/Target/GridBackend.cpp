//===- GridBackend.cpp - Targets that run a grid of work-items ------------===//

#include "GridBackend.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// A type of exactly \p Size bytes. A driver checks an argument's size, and
/// OpenCL wants a struct.
static Type *blockType(LLVMContext &Context, uint64_t Size,
                       uint64_t Alignment) {
  uint64_t Word = std::min<uint64_t>(Alignment, sizeof(uint64_t));
  Type *Words = ArrayType::get(Type::getIntNTy(Context, Word * 8), Size / Word);
  return StructType::get(Context, ArrayRef(Words));
}

Function *GridBackend::declareEntry(Function &Kernel,
                                    const KernelProperties &Properties) const {
  LLVMContext &Context = Kernel.getContext();
  bool ByPointer = passesObjectByPointer(Properties);
  SmallVector<Type *> Parameters = {
      PointerType::get(Context, Convention.ValueAddressSpace),
      PointerType::get(Context, ByPointer ? Convention.GlobalAddressSpace
                                          : Convention.ValueAddressSpace)};
  if (Convention.LocalAddressSpace)
    Parameters.push_back(
        PointerType::get(Context, *Convention.LocalAddressSpace));

  Function *Entry = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), Parameters, false),
      GlobalValue::ExternalLinkage, Kernel.getAddressSpace());
  Kernel.getParent()->getFunctionList().insert(Kernel.getIterator(), Entry);
  Entry->setCallingConv(Kernel.getCallingConv());

  auto Describe = [&](Argument &Arg, uint64_t Size, uint64_t Alignment,
                      bool ByValue) {
    AttrBuilder Attributes(Context);
    Attributes.addAlignmentAttr(Alignment).addAttribute(Attribute::ReadOnly);
    if (ByValue)
      Attributes.addTypeAttr(Convention.Passing,
                             blockType(Context, Size, Alignment));
    else
      Attributes.addDereferenceableAttr(Size).addAttribute(Attribute::NoAlias);
    Arg.addAttrs(Attributes);
  };
  Describe(*Entry->getArg(0), sizeof(format::LaunchHeader),
           alignof(format::LaunchHeader), true);
  Describe(*Entry->getArg(1), Properties.ObjectSize, Properties.ObjectAlignment,
           !ByPointer);
  for (auto [Arg, Name] :
       zip(Entry->args(), ArrayRef<StringRef>{"header", "object", "local"}))
    Arg.setName(Name);
  return Entry;
}

/// As OpenCL C's attributes leave it, for the SPIR-V and AMD code generators.
static void setSizeMetadata(Function &Entry, StringRef Kind,
                            const GroupSize &Size) {
  if (!Size[0])
    return;
  LLVMContext &Context = Entry.getContext();
  auto Extents = map_to_vector(Size, [&](uint32_t Extent) -> Metadata * {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Extent));
  });
  Entry.setMetadata(Kind, MDNode::get(Context, Extents));
}

Error GridBackend::lowerKernel(Function &Kernel) const {
  KernelProperties Properties = KernelProperties::of(Kernel);
  Function *Entry = declareEntry(Kernel, Properties);
  moveKernelBody(Kernel, *Entry);
  setSizeMetadata(*Entry, "reqd_work_group_size", Properties.RequiredGroupSize);
  setSizeMetadata(*Entry, "work_group_size_hint", Properties.GroupSizeHint);
  annotate(*Entry, Properties);

  BasicBlock &Prologue = Entry->getEntryBlock();
  BasicBlock *Body =
      Prologue.splitBasicBlock(Prologue.getFirstNonPHIOrDbgOrAlloca(), "body");
  IRBuilder<> B(Prologue.getTerminator());
  std::unique_ptr<WorkItemLowering> Lowering =
      createLowering(B, *Entry, Properties);
  if (Properties.Kind == KernelKind::Range) {
    auto *Padding = BasicBlock::Create(B.getContext(), "padding", Entry);
    ReturnInst::Create(B.getContext(), Padding);
    B.CreateCondBr(Lowering->isInRange(), Body, Padding);
    Prologue.back().eraseFromParent();
  }
  Lowering->lowerCalls();
  return Error::success();
}

GlobalVariable *scythe::getDynamicSharedMemory(Module &M,
                                               unsigned AddressSpace) {
  constexpr StringLiteral Name = "__scythe_shared";
  Type *Ty = ArrayType::get(Type::getInt8Ty(M.getContext()), 0);
  return M.getOrInsertGlobal(Name, Ty, [&] {
    auto *Shared = new GlobalVariable(
        M, Ty, /*isConstant=*/false, GlobalValue::ExternalLinkage, nullptr,
        Name, nullptr, GlobalValue::NotThreadLocal, AddressSpace);
    Shared->setAlignment(Align(format::BlockAlignment));
    return Shared;
  });
}

CallInst *scythe::emitLibraryCall(IRBuilderBase &B, const Twine &Name,
                                  Type *Result, ArrayRef<Value *> Args) {
  auto Types = map_to_vector(Args, [](Value *V) { return V->getType(); });
  Module &M = *B.GetInsertBlock()->getModule();
  return B.CreateCall(M.getOrInsertFunction(
                          Name.str(), FunctionType::get(Result, Types, false)),
                      Args);
}
