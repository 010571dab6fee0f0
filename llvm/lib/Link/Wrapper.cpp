//===- Wrapper.cpp - Put a bundle into the host's program -----------------===//
//
// Uses nothing that only ELF has, such as a section's start and stop symbols.
//
//===----------------------------------------------------------------------===//

#include "scythe/Link/Steps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace scythe;

/// Before the user's constructors, whose priorities start at 101, and after
/// their destructors.
static constexpr int RegistrationPriority = 100;

static GlobalVariable *define(Module &M, const Twine &Name, Constant *Value,
                              bool IsConstant) {
  return new GlobalVariable(M, Value->getType(), IsConstant,
                            GlobalValue::InternalLinkage, Value, Name);
}

static GlobalVariable *defineCPUEntries(Module &M,
                                        ArrayRef<std::string> Symbols) {
  IRBuilder<> B(M.getContext());
  SmallVector<Constant *> Entries;
  for (const std::string &Symbol : Symbols) {
    Function *Entry = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                       GlobalValue::ExternalLinkage, Symbol, M);
    Entry->setVisibility(GlobalValue::HiddenVisibility);
    Entries.push_back(Entry);
  }
  return define(
      M, "scythe.cpu_entries",
      ConstantArray::get(ArrayType::get(B.getPtrTy(), Entries.size()), Entries),
      /*IsConstant=*/true);
}

/// Lets the host's linker keep any one definition.
static void makeWeak(GlobalVariable &Variable) {
  Module &M = *Variable.getParent();
  Variable.setLinkage(GlobalValue::WeakODRLinkage);
  // GNU ld takes a weak COFF symbol for no definition.
  if (M.getTargetTriple().isOSBinFormatCOFF())
    Variable.setComdat(M.getOrInsertComdat(Variable.getName()));
}

static GlobalVariable *hostObjectOf(Module &M, const HostVariable &Variable) {
  if (!Variable.InitialValue)
    return M.getOrInsertGlobal(Variable.Symbol,
                               Type::getInt8Ty(M.getContext()));
  std::string Bytes = *Variable.InitialValue;
  Bytes.resize(Variable.Size);
  bool IsShared = Variable.Scope != HostVariable::OneFile;
  GlobalVariable *Object = define(
      M, IsShared ? StringRef(Variable.Symbol) : "scythe.variable",
      ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false),
      /*IsConstant=*/false);
  Object->setAlignment(Align(Variable.Alignment));
  if (!IsShared)
    return Object;
  makeWeak(*Object);
  if (Variable.Scope == HostVariable::Hidden)
    Object->setVisibility(GlobalValue::HiddenVisibility);
  else
    Object->setDSOLocal(false);
  return Object;
}

/// An array of format::VariableRecord.
static Constant *defineVariables(Module &M, ArrayRef<HostVariable> Variables) {
  IRBuilder<> B(M.getContext());
  if (Variables.empty())
    return ConstantPointerNull::get(B.getPtrTy());
  SmallVector<Constant *> Fields;
  for (const HostVariable &Variable : Variables)
    append_values(Fields, hostObjectOf(M, Variable), B.getInt64(Variable.Size),
                  B.getInt64(Variable.Alignment));
  // MinGW writes to it, for a variable of another DLL.
  return define(M, "scythe.variables", ConstantStruct::getAnon(Fields),
                /*IsConstant=*/false);
}

/// Defines a function that passes \p Record to the runtime's \p Callee.
static Function *defineHook(Module &M, StringRef Name, StringRef Callee,
                            Constant *Record) {
  IRBuilder<> B(M.getContext());
  Function *Hook = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                    GlobalValue::InternalLinkage, Name, M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Hook));
  B.CreateCall(M.getOrInsertFunction(Callee, B.getVoidTy(), B.getPtrTy()),
               Record);
  B.CreateRetVoid();
  return Hook;
}

static void addRegistration(Module &M, Constant *Record) {
  Function *Register =
      defineHook(M, "scythe.register", format::RegisterModuleSymbol, Record);
  Function *Unregister = defineHook(M, "scythe.unregister",
                                    format::UnregisterModuleSymbol, Record);
  appendToGlobalCtors(M, Register, RegistrationPriority);
  if (!M.getTargetTriple().isOSWindows())
    return appendToGlobalDtors(M, Unregister, RegistrationPriority);

  // MinGW runs such destructors before those of C++ objects, and Microsoft's
  // shared C runtime never does. There, each DLL has its own atexit.
  IRBuilder<> B(Register->getEntryBlock().getTerminator());
  B.CreateCall(M.getOrInsertFunction("atexit", B.getInt32Ty(), B.getPtrTy()),
               Unregister);
}

std::unique_ptr<Module> scythe::wrapBundle(const Bundle &Contents,
                                           ArrayRef<ProgramKernel> Kernels,
                                           const Triple &Host,
                                           LLVMContext &Context) {
  auto M = std::make_unique<Module>("scythe.wrapper", Context);
  M->setTargetTriple(Host);
  M->setDataLayout(Host.computeDataLayout());
  M->setPICLevel(PICLevel::BigPIC);
  if (Kernels.empty())
    return M;

  IRBuilder<> B(Context);
  Constant *Null = ConstantPointerNull::get(B.getPtrTy());
  GlobalVariable *Bytes = define(
      *M, "scythe.bundle",
      ConstantDataArray::getString(Context, Contents.Bytes, /*AddNull=*/false),
      /*IsConstant=*/true);
  Bytes->setAlignment(Align(format::BundleAlignment));
  // Clear of the host's code and data, which must lie within 2 GB.
  Bytes->setCodeModel(CodeModel::Large);

  // A format::ModuleRecord, then a format::KernelDescriptor for each kernel.
  GlobalVariable *Record = define(
      *M, "scythe.module",
      ConstantStruct::getAnon({Bytes, defineCPUEntries(*M, Contents.CPUEntries),
                               Null, defineVariables(*M, Contents.Variables)}),
      /*IsConstant=*/false);
  for (auto [Index, Kernel] : enumerate(Kernels)) {
    GlobalVariable *Descriptor =
        define(*M, Kernel.Description.Descriptor,
               ConstantStruct::getAnon({Null, Record, B.getInt64(Index)}),
               /*IsConstant=*/false);
    makeWeak(*Descriptor);
    Descriptor->setVisibility(GlobalValue::HiddenVisibility);
  }

  addRegistration(*M, Record);
  return M;
}
