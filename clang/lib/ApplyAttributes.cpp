//===- ApplyAttributes.cpp - Attributes, from the AST into the IR ---------===//

#include "ApplyAttributes.h"
#include "Annotations.h"
#include "LikelyCaptures.h"

#include "scythe/IR/Reachability.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace scythe;

/// Indexed by Annotation::KindType.
static constexpr StringRef Names[] = {"", "reqd_sub_group_size",
                                      "reqd_work_group_size",
                                      "work_group_size_hint", "device_has"};

/// One of each kind, after reporting those that are wrong.
static SmallVector<Annotation> readValid(const Pass &P, const FunctionDecl &F,
                                         StringRef Text) {
  SmallVector<Annotation> Valid;
  for (const Annotation &A : annotationsOf(F, Text)) {
    StringRef Name = Names[A.Kind];
    const auto *Same = llvm::find_if(
        Valid, [&](const Annotation &Other) { return Other.Kind == A.Kind; });
    if (A.Kind == Annotation::SubGroupSize && A.rank() != 1)
      P.error(A.Where, Name + " takes one positive integer");
    else if (A.Kind != Annotation::FreeFunctionKernel &&
             A.Kind != Annotation::DeviceHas && A.rank() == 0)
      P.error(A.Where, Name + " takes one to three positive integers");
    else if (Same == Valid.end())
      Valid.push_back(A);
    else if (Same->Code != A.Code)
      P.error(A.Where, Name + " is given twice, with other values; keep one");
  }
  return Valid;
}

/// Those that hold for every kernel that reaches \p F.
static void applyToFunction(ArrayRef<Annotation> Attributes,
                            llvm::Function &F) {
  for (const Annotation &A : Attributes) {
    if (A.Kind == Annotation::SubGroupSize)
      F.addFnAttr(SubGroupSizeAttribute, llvm::utostr(A.sizes()[0]));
    else if (A.Kind == Annotation::DeviceHas)
      F.addFnAttr(DeviceHasAttribute, llvm::utostr(A.Code));
  }
}

static void applyGroupSizes(const Pass &P, ArrayRef<Annotation> Attributes,
                            KernelProperties &Kernel) {
  // In the others, the runtime alone knows of work-groups.
  if (Kernel.Kind != KernelKind::NDRange && Kernel.Kind != KernelKind::Range)
    return;
  for (const Annotation &A : Attributes) {
    if (A.Kind != Annotation::WorkGroupSize &&
        A.Kind != Annotation::WorkGroupSizeHint)
      continue;
    GroupSize Sizes = A.sizes();
    // SYCL 1.2.1 always had three sizes, of which the first could be 1.
    bool Fits = A.rank() >= Kernel.Dimensions &&
                llvm::all_of(llvm::drop_begin(Sizes, Kernel.Dimensions),
                             [](uint32_t Size) { return Size == 1; });
    if (A.Kind == Annotation::WorkGroupSizeHint)
      Kernel.GroupSizeHint = Fits ? Sizes : GroupSize();
    else if (Fits)
      Kernel.RequiredGroupSize = Sizes;
    else
      P.error(A.Where, "kernel '" + Kernel.DisplayName + "' is " +
                           Twine(Kernel.Dimensions) +
                           "-dimensional; give reqd_work_group_size one size "
                           "for each dimension");
  }
}

/// The overload of the user's call operator that \p Kernel runs.
static const FunctionDecl *findOwnFunction(const KernelEntry &Entry,
                                           llvm::Function &Kernel,
                                           DeclFinder FindDecl) {
  if (const FunctionDecl *F = Entry.freeFunction())
    return F;
  const CXXRecordDecl &Object = Entry.functionObject();
  Reach Reached = reachableFrom(Kernel);
  for (const llvm::GlobalValue *Global : Reached.keys())
    if (const auto *F = dyn_cast<llvm::Function>(Global))
      if (const auto *Method = dyn_cast_if_present<CXXMethodDecl>(FindDecl(*F));
          Method && Method->getOverloadedOperator() == OO_Call &&
          (declaresSameEntity(Method->getParent(), &Object) ||
           Object.isDerivedFrom(Method->getParent())))
        return Method;
  return nullptr;
}

void scythe::markExternalFunctions(llvm::Module &M, DeclFinder FindDecl) {
  for (llvm::Function &F : M) {
    const FunctionDecl *D = FindDecl(F);
    if (!D)
      continue;
    D = D->getMostRecentDecl();
    if (D->hasAttr<SYCLExternalAttr>() ||
        !annotationsOf(*D, PropertyAnnotation).empty())
      F.addFnAttr(ExternalAttribute);
  }
}

void scythe::applyAttributes(const Pass &P, llvm::Module &M,
                             DeclFinder FindDecl) {
  llvm::DenseMap<const Decl *, SmallVector<Annotation>> Attributes;
  for (llvm::Function &F : M) {
    const FunctionDecl *D = P.HasAttributes ? FindDecl(F) : nullptr;
    if (!D)
      continue;
    D = D->getMostRecentDecl();
    applyToFunction(Attributes[D] = readValid(P, *D, AttributeAnnotation), F);
  }

  for (auto [Entry, Description] : llvm::zip(P.Kernels, P.Report.Kernels)) {
    llvm::Function *Kernel = M.getFunction(Description.Symbol);
    KernelProperties Properties = Description.Properties;
    if (P.HasAttributes)
      if (const FunctionDecl *Own = findOwnFunction(Entry, *Kernel, FindDecl))
        applyGroupSizes(P, Attributes[Own->getMostRecentDecl()], Properties);
    // These have no effect where the function is called as any other is.
    if (const FunctionDecl *F = Entry.freeFunction()) {
      SmallVector<Annotation> Own = readValid(P, *F, PropertyAnnotation);
      applyGroupSizes(P, Own, Properties);
      applyToFunction(Own, *Kernel);
    }
    Properties.attachTo(*Kernel);
    setLikelyCaptures(*Kernel, guessCaptures(Entry));
  }
}
