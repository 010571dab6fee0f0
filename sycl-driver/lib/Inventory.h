//===- Inventory.h - The device code of a file ------------------*- C++ -*-===//

#ifndef SCYTHE_INVENTORY_H
#define SCYTHE_INVENTORY_H

#include "scythe/Link/LinkStage.h"

namespace scythe {

struct Inventory {
  struct Image {
    /// Several if it is bitcode that they share.
    std::vector<std::string> Targets;
    /// The arch of each, or the target's name where there is none.
    std::string Archs;
    /// With its dot: ".cubin", or ".bc" for an object's bitcode.
    std::string Suffix;
    /// Not compressed. Empty for CPU code that is linked into the file.
    std::string Bytes;
    /// 0 for an image that the file does not hold as such.
    uint64_t StoredSize;
    /// For bitcode.
    std::string Source = {};
  };

  struct Variant {
    /// An index into Images.
    size_t Image;
    format::VariantRecord Record;
    std::string Symbol;
    std::string OmittedBecause;
    /// With the "file:line" that brought each in.
    std::vector<std::pair<Aspect, std::string>> Aspects;
  };

  struct Kernel {
    KernelProperties Properties;
    /// What kernel_id::get_name() returns.
    std::string Name;
    std::vector<Variant> Variants;
  };

  std::vector<Image> Images;
  std::vector<Kernel> Kernels;
};

/// An object's images are built as a link of that file alone would build them.
/// If that fails, there is a warning, and the kernels have no variants.
llvm::Expected<Inventory> takeInventory(llvm::StringRef Path,
                                        const LinkOptions &Options);

} // namespace scythe

#endif
