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
  GlobalVariable *Record =
      define(*M, "scythe.module",
             ConstantStruct::getAnon(
                 {Bytes, defineCPUEntries(*M, Contents.CPUEntries), Null}),
             /*IsConstant=*/false);
  for (auto [Index, Kernel] : enumerate(Kernels)) {
    GlobalVariable *Descriptor =
        define(*M, Kernel.Description.Descriptor,
               ConstantStruct::getAnon({Null, Record, B.getInt64(Index)}),
               /*IsConstant=*/false);
    Descriptor->setLinkage(GlobalValue::WeakODRLinkage);
    Descriptor->setVisibility(GlobalValue::HiddenVisibility);
    // GNU ld takes a weak COFF symbol for no definition.
    if (Host.isOSBinFormatCOFF())
      Descriptor->setComdat(M->getOrInsertComdat(Descriptor->getName()));
  }

  addRegistration(*M, Record);
  return M;
}
