//===- Steps.h - The steps of the link stage --------------------*- C++ -*-===//
//
// In the order in which LinkStage.cpp runs them.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LINK_STEPS_H
#define SCYTHE_LINK_STEPS_H

#include "scythe/Format/ImageFormat.h"
#include "scythe/IR/Tuning.h"
#include "scythe/Object/DeviceCode.h"
#include "scythe/Target/BuildSettings.h"
#include "scythe/Transforms/Services.h"
#include "llvm/ADT/StringMap.h"

#include <set>

namespace llvm {
class LLVMContext;
class Triple;
} // namespace llvm

namespace scythe {

/// A kernel of the program. Copies from inline functions and templates are one.
struct ProgramKernel {
  KernelDescription Description;
  /// Its name in every image. Unique in the program.
  std::string EntrySymbol;
  /// Those of the object that it was first found in.
  std::vector<std::string> Silencers = {};
};

/// A source file's code for one target, and the kernels that are taken from it.
struct SourceKernels {
  const DeviceCode *Code;
  std::vector<const ProgramKernel *> Kernels;
};

/// The files that define each SYCL_EXTERNAL function or device_global, for any
/// target. The first is the one that the host's link takes, if it takes any.
using ExportMap = llvm::StringMap<std::vector<const DeviceCode *>>;

/// The code of \p Definers' first file for \p Dev, or null. Another file's
/// would differ from what the host calls.
const DeviceCode *findDefinition(llvm::ArrayRef<const DeviceCode *> Definers,
                                 const Device &Dev);

struct LinkedModule {
  std::unique_ptr<llvm::Module> Code;
  /// Whether any file that it was made from is.
  bool IsArchSpecific = false;
  /// What it would take from any file that exported it.
  std::set<std::string> SoughtNames;
  /// Whether it holds some file's DeviceCode::Container.
  bool NamesAnObject = false;
};

/// The device link. The result holds the kernels of \p Sources, under their
/// entry symbols, and all that they reach in any file.
llvm::Expected<LinkedModule> linkSources(llvm::ArrayRef<SourceKernels> Sources,
                                         const ExportMap &Exports,
                                         llvm::LLVMContext &Context);

/// One kernel in one image: a format::VariantRecord.
struct Variant {
  std::string EntrySymbol;
  KernelProperties Properties;
  AspectSet RequiredAspects = 0;
  /// For each of those, the "file:line" that brought it in.
  std::vector<std::string> AspectOrigins;
  /// Empty unless the target cannot run the kernel.
  std::string OmittedBecause;
  bool LacksSubGroupSize = false;
  /// The keys of the specialization constants that it uses.
  std::vector<uint64_t> Constants;

  /// Set by buildImages().
  unsigned SubGroupSize = 0;
  bool ObjectByPointer = false;
  uint64_t ScratchSize = 0;
  format::ResourceUsage Usage = {};
  ImplicitArguments Implicit;
  bool PrefersLargeGroups = false;
  bool AwaitsEarlierKernels = false;
  std::optional<Tuning> Tuned;
  format::ResourceUsage TunedUsage = {};
};

/// Stands alone, so that any thread can build it.
struct SplitModule {
  std::string Bitcode;
  std::vector<Variant> Variants;
};

/// The post-link split. Kernels part where their needs could make a driver
/// refuse the image, so that one unsupported kernel never stops another.
std::vector<SplitModule> splitModule(llvm::Module &M, const Device &Dev,
                                     SplitMode Mode);

struct Image {
  const Device *Dev;
  format::ImageKind Kind;
  std::string Bytes;
  std::string BuildOptions;
  std::vector<Variant> Variants;
  uint32_t Flags = 0;
};

/// With its dot.
llvm::StringRef fileSuffix(format::ImageKind Kind);

/// Lowers, optimises and assembles. There may be one image for each format of
/// the target.
llvm::Expected<std::vector<Image>> buildImages(const SplitModule &Part,
                                               const BuildSettings &Settings,
                                               llvm::LLVMContext &Context);

/// Leaves it as it is, unless that makes it smaller.
void compressImage(Image &I, int Level);

struct Bundle {
  std::string Bytes;
  /// In the order of VariantRecord::CPUEntryIndex.
  std::vector<std::string> CPUEntries;
  /// In the order of ModuleRecord::Variables.
  std::vector<HostVariable> Variables;
};

Bundle bundleImages(llvm::ArrayRef<ProgramKernel> Kernels,
                    llvm::ArrayRef<Image> Images);

/// A module for the host that holds the bundle, defines each kernel's
/// descriptor, and registers them with the runtime. Descriptors are weak, since
/// two finished objects may both hold an inline kernel.
std::unique_ptr<llvm::Module> wrapBundle(const Bundle &Contents,
                                         llvm::ArrayRef<ProgramKernel> Kernels,
                                         const llvm::Triple &Host,
                                         llvm::LLVMContext &Context);

} // namespace scythe

#endif
