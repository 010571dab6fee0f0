//===- SPIRVBuiltins.cpp - OpenCL's built-in functions --------------------===//

#include "SPIRVBuiltins.h"

#include "../GridBackend.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static std::string mangleScalar(Type *Ty, bool Unsigned) {
  if (Ty->isFloatingPointTy())
    return Ty->isFloatTy() ? "f" : "d";
  if (Ty->isIntegerTy(32))
    return Unsigned ? "j" : "i";
  return Unsigned ? "m" : "l";
}

CallInst *spirv::emitBuiltin(IRBuilderBase &B, StringRef Name, Type *Result,
                             ArrayRef<Value *> Args, bool Unsigned) {
  std::string Mangled = ("_Z" + Twine(Name.size()) + Name).str();
  for (Value *Arg : Args) {
    Type *Ty = Arg->getType();
    if (Ty->isPointerTy()) {
      // It points to a temporary for an output, or to an atomic's operand.
      Mangled += "P";
      if (unsigned Space = Ty->getPointerAddressSpace(); Space != Private)
        Mangled += "U3AS" + std::to_string(Space);
      if (auto *Temporary = dyn_cast<AllocaInst>(Arg))
        Ty = Temporary->getAllocatedType();
      else
        Ty = Result->isVoidTy() ? Args.back()->getType() : Result;
    }
    Mangled += mangleScalar(Ty, Unsigned);
  }
  if (Args.empty())
    Mangled += "v";

  CallInst *Call = emitLibraryCall(B, Mangled, Result, Args);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  Function *Callee = Call->getCalledFunction();
  Callee->setCallingConv(CallingConv::SPIR_FUNC);
  Callee->setDoesNotThrow();
  Callee->setConvergent();
  return Call;
}

CallInst *spirv::emitPureBuiltin(IRBuilderBase &B, StringRef Name, Type *Result,
                                 ArrayRef<Value *> Args, bool Unsigned) {
  CallInst *Call = emitBuiltin(B, Name, Result, Args, Unsigned);
  Function *Callee = Call->getCalledFunction();
  Callee->setDoesNotAccessMemory();
  Callee->setWillReturn();
  Callee->setNotConvergent();
  return Call;
}

bool spirv::isWorkItemID(const CallInst &Call) {
  return is_contained({"_Z12get_local_idj", "_Z13get_global_idj"},
                      Call.getCalledOperand()->getName());
}

Value *spirv::emitHiddenZero(IRBuilderBase &B) {
  // No launch has an offset, since ours are in the header.
  return emitPureBuiltin(B, "get_global_offset", B.getInt64Ty(), B.getInt32(0),
                         /*Unsigned=*/true);
}

static Value *semantics(IRBuilderBase &B, AtomicOrdering Ordering) {
  constexpr unsigned WorkgroupAndCrossWorkgroupMemory = 0x300;
  switch (Ordering) {
  case AtomicOrdering::Acquire:
    return B.getInt32(WorkgroupAndCrossWorkgroupMemory | 0x2);
  case AtomicOrdering::Release:
    return B.getInt32(WorkgroupAndCrossWorkgroupMemory | 0x4);
  case AtomicOrdering::AcquireRelease:
    return B.getInt32(WorkgroupAndCrossWorkgroupMemory | 0x8);
  case AtomicOrdering::SequentiallyConsistent:
    return B.getInt32(WorkgroupAndCrossWorkgroupMemory | 0x10);
  default:
    return B.getInt32(0);
  }
}

/// Drivers need not take a scope narrower than the work-group.
static Value *scope(IRBuilderBase &B, MemoryScope S) {
  if (S == MemoryScope::System)
    return B.getInt32(Scope::CrossDevice);
  return B.getInt32(S == MemoryScope::Device ? Scope::Device
                                             : Scope::Workgroup);
}

void spirv::emitBarrier(IRBuilderBase &B, Scope Among) {
  emitBuiltin(B, "__spirv_ControlBarrier", B.getVoidTy(),
              {B.getInt32(Among), B.getInt32(Among),
               semantics(B, AtomicOrdering::SequentiallyConsistent)});
}

/// Empty if SPIR-V's core has no such group operation.
static StringRef operationName(Collective::OperationType Operation) {
  switch (Operation) {
  case Collective::Add:
  case Collective::FAdd:
    return "add";
  case Collective::SMin:
  case Collective::UMin:
  case Collective::FMin:
    return "min";
  case Collective::SMax:
  case Collective::UMax:
  case Collective::FMax:
    return "max";
  default:
    return "";
  }
}

bool spirv::hasCollective(const Collective &What) {
  return !operationName(What.Operation).empty();
}

/// Turns the bits of floats into signed integers of the same order, and back.
static Value *flipNegatives(IRBuilderBase &B, Value *Bits) {
  Value *Sign = B.CreateAShr(Bits, Bits->getType()->getIntegerBitWidth() - 1);
  return B.CreateXor(Bits, B.CreateLShr(Sign, 1));
}

Value *spirv::emitCollective(IRBuilderBase &B, Value *Bits,
                             const Collective &What) {
  static constexpr StringLiteral Extents[] = {"reduce_", "scan_inclusive_",
                                              "scan_exclusive_"};
  StringRef Group =
      What.Scope == MemoryScope::SubGroup ? "sub_group_" : "work_group_";
  std::string Name =
      (Group + Extents[What.Extent] + operationName(What.Operation)).str();
  auto Emit = [&](Value *V, bool Unsigned = false) {
    return emitBuiltin(B, Name, V->getType(), V, Unsigned);
  };
  Type *Float = What.Width == 32 ? B.getFloatTy() : B.getDoubleTy();
  switch (What.Operation) {
  case Collective::FAdd:
    return B.CreateBitCast(Emit(B.CreateBitCast(Bits, Float)), Bits->getType());
  case Collective::FMin:
  case Collective::FMax: {
    // SPIR-V's own would make an infinity of NaNs alone, where SYCL's minimum
    // and maximum give one of their operands. So floats compare as integers,
    // and a NaN as the extreme that loses, which is a NaN too.
    Value *Number = B.CreateBitCast(Bits, Float);
    Value *Loser = B.getInt(What.Operation == Collective::FMin
                                ? APInt::getSignedMaxValue(What.Width)
                                : APInt::getSignedMinValue(What.Width));
    return flipNegatives(B,
                         Emit(B.CreateSelect(B.CreateFCmpUNO(Number, Number),
                                             Loser, flipNegatives(B, Bits))));
  }
  default:
    return Emit(Bits, What.Operation == Collective::UMin ||
                          What.Operation == Collective::UMax);
  }
}

Value *spirv::emitPrintf(IRBuilderBase &B, StringRef Format,
                         ArrayRef<Value *> Values) {
  SmallVector<Value *> Args = {
      B.CreateGlobalString(Format, "format", UniformConstant)};
  append_range(Args, Values);
  FunctionCallee Printf = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      "_Z18__spirv_ocl_printfPU3AS2Kcz",
      FunctionType::get(B.getInt32Ty(), Args[0]->getType(), /*isVarArg=*/true));
  cast<Function>(Printf.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = B.CreateCall(Printf, Args);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

/// Empty if only an extension has it, which a device may lack, or nothing does.
static StringRef updateName(AtomicRMWInst::BinOp Operator) {
  switch (Operator) {
  case AtomicRMWInst::Xchg:
    return "__spirv_AtomicExchange";
  case AtomicRMWInst::Add:
    return "__spirv_AtomicIAdd";
  case AtomicRMWInst::Sub:
    return "__spirv_AtomicISub";
  case AtomicRMWInst::And:
    return "__spirv_AtomicAnd";
  case AtomicRMWInst::Or:
    return "__spirv_AtomicOr";
  case AtomicRMWInst::Xor:
    return "__spirv_AtomicXor";
  case AtomicRMWInst::Min:
    return "__spirv_AtomicSMin";
  case AtomicRMWInst::Max:
    return "__spirv_AtomicSMax";
  case AtomicRMWInst::UMin:
    return "__spirv_AtomicUMin";
  case AtomicRMWInst::UMax:
    return "__spirv_AtomicUMax";
  default:
    return "";
  }
}

Value *spirv::emitUpdateLoop(IRBuilderBase &B, AtomicOperation Op,
                             function_ref<Value *(Value *)> Update) {
  AtomicOperation Read = Op;
  Read.Kind = AtomicOperation::Load;
  Read.Ordering = AtomicOrdering::Monotonic;
  Value *Initial = emitAtomic(B, Read);

  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *After = Before->splitBasicBlock(B.GetInsertPoint(), "updated");
  auto *Loop =
      BasicBlock::Create(B.getContext(), "update", Before->getParent(), After);
  Before->getTerminator()->setSuccessor(0, Loop);

  B.SetInsertPoint(Loop);
  PHINode *Expected = B.CreatePHI(Op.ValueType, 2);
  Op.Kind = AtomicOperation::CompareExchange;
  Op.Expected = Expected;
  Op.Operand = Update(Expected);
  Value *Found = emitAtomic(B, Op);
  Expected->addIncoming(Initial, Before);
  Expected->addIncoming(Found, Loop);
  B.CreateCondBr(B.CreateICmpEQ(Found, Expected), After, Loop);
  B.SetInsertPoint(After->begin());
  return Found;
}

static Value *emitUpdateOnBits(IRBuilderBase &B, const AtomicOperation &Op) {
  AtomicOperation OnBits = Op;
  OnBits.ValueType = B.getIntNTy(Op.ValueType->getPrimitiveSizeInBits());
  Value *Old = emitUpdateLoop(B, OnBits, [&](Value *Bits) {
    Value *New = buildAtomicRMWValue(
        Op.Operator, B, B.CreateBitCast(Bits, Op.ValueType), Op.Operand);
    return B.CreateBitCast(New, OnBits.ValueType);
  });
  return B.CreateBitCast(Old, Op.ValueType);
}

Value *spirv::emitAtomic(IRBuilderBase &B, const AtomicOperation &Op) {
  Value *Where = scope(B, Op.Scope);
  Value *How = semantics(B, Op.Ordering);
  switch (Op.Kind) {
  case AtomicOperation::Fence:
    emitBuiltin(B, "__spirv_MemoryBarrier", B.getVoidTy(), {Where, How});
    return nullptr;
  case AtomicOperation::Load:
    return emitBuiltin(B, "__spirv_AtomicLoad", Op.ValueType,
                       {Op.Address, Where, How});
  case AtomicOperation::Store:
    emitBuiltin(B, "__spirv_AtomicStore", B.getVoidTy(),
                {Op.Address, Where, How, Op.Operand});
    return nullptr;
  case AtomicOperation::CompareExchange: {
    Value *OnFailure = semantics(
        B, AtomicCmpXchgInst::getStrongestFailureOrdering(Op.Ordering));
    return emitBuiltin(
        B, "__spirv_AtomicCompareExchange", Op.ValueType,
        {Op.Address, Where, How, OnFailure, Op.Operand, Op.Expected});
  }
  case AtomicOperation::Update:
    if (updateName(Op.Operator).empty())
      return emitUpdateOnBits(B, Op);
    return emitBuiltin(B, updateName(Op.Operator), Op.ValueType,
                       {Op.Address, Where, How, Op.Operand});
  }
  llvm_unreachable("an unknown kind of atomic");
}
