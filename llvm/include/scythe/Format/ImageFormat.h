//===- ImageFormat.h - Device images inside a program -----------*- C++ -*-===//
//
// Shared by the compiler and libsycl, so it uses nothing from LLVM.
//
// Each executable or shared library holds one bundle: a block of read-only,
// little-endian bytes with no relocations. Linked programs outlive releases, so
// a change to a record needs a new version, and the runtime must go on reading
// the old one. Records grow at their ends, where BundleReader.h gives zeroes
// for what an older bundle lacks.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_IMAGEFORMAT_H
#define SCYTHE_FORMAT_IMAGEFORMAT_H

#include "scythe/Format/KernelABI.h"

#include <cstdint>

namespace scythe::format {

inline constexpr char BundleMagic[8] = {'S', 'C', 'Y', 'T', 'H', 'E', 'I', 'M'};
/// Of the bundle's records: the image table.
inline constexpr std::uint32_t BundleVersion = 4;
/// Of what surrounds it: ModuleRecord, KernelDescriptor and KernelABI.h.
inline constexpr std::uint32_t ProgramVersion = 2;
/// Of the bundle, and of each image in it.
inline constexpr std::uint32_t BundleAlignment = 64;

/// \p Count elements, \p Offset bytes from the start of the bundle. Strings and
/// images are followed by a null byte, which Count leaves out.
template <typename T>
struct Span {
  std::uint64_t Offset;
  std::uint64_t Count;
};
using String = Span<char>;

enum class ImageKind : std::uint32_t {
  PTX,
  Cubin,
  HSACodeObject,
  SPIRV,
  /// Has no bytes: its code is linked into the program.
  NativeCPU,
};

enum ImageFlags : std::uint32_t {
  /// Bytes is a Zstandard frame.
  Compressed = 1U << 0,
  /// The source asked which arch it was compiled for, so no other may run it.
  ArchSpecific = 1U << 1,
};

struct ImageRecord {
  ImageKind Kind;
  std::uint32_t Flags;
  /// The record of the device table that the image was built for.
  String Device;
  /// "sm_90a" or "gfx90a:xnack+". Empty if the record has none.
  String Arch;
  /// For the driver that compiles the image when it is loaded.
  String BuildOptions;
  Span<unsigned char> Bytes;
};

enum VariantFlags : std::uint32_t {
  /// The function object exceeds the target's limit on parameters.
  ObjectByPointer = 1U << 0,
  /// The kernel states the sub-group size that it needs.
  RequiresSubGroupSize = 1U << 1,
  /// The target cannot run the kernel, so the image does not hold it, and
  /// OmittedBecause says why.
  Omitted = 1U << 2,
  /// The code assumes that no id exceeds INT_MAX.
  IDsFitInInt = 1U << 3,
  /// The code begins by waiting for the stream's earlier kernels, so the device
  /// may start it before they have ended.
  AwaitsEarlierKernels = 1U << 4,
  /// A range kernel whose neighbouring work-items likely load the same lines.
  /// Only those of one group are sure to share a cache.
  PrefersLargeGroups = 1U << 5,
};

/// What the vendor's assembler reported. 0 for what it did not.
struct ResourceUsage {
  /// Of each work-item. The same holds for SpilledBytes and StackBytes.
  std::uint32_t Registers;
  /// Of each sub-group.
  std::uint32_t ScalarRegisters;
  std::uint32_t SpilledBytes;
  std::uint32_t StackBytes;
  std::uint64_t CodeBytes;
};

/// What the 8 bytes at an offset in the function object hold.
struct CapturedValue {
  std::uint64_t Offset;
  std::uint64_t Value;
};

/// The work-group size of a coarsened entry with one dimension.
inline constexpr std::uint32_t CoarsenedGroupSize = 256;

/// Along axis 0, a thread's work-items are a group's size apart, which keeps
/// accesses coalesced. Along axis 1 they are neighbours, which share loads.
constexpr unsigned coarsenedAxis(unsigned Dimensions) {
  return Dimensions == 1 ? 0 : 1;
}

/// A second, faster entry, with the same parameters. It is right only for a
/// launch in one piece, with no offset, whose padded ids fit in an int.
struct TunedRecord {
  /// Empty if the variant has none.
  String Symbol;
  /// How many work-items each thread runs.
  std::uint32_t Items;
  /// It gains only with this many of its groups for each compute unit.
  std::uint32_t MinGroups;
  /// What else it assumes.
  Span<CapturedValue> Captures;
  ResourceUsage Usage;
};

/// One kernel in one image.
struct VariantRecord {
  std::uint32_t Image;
  std::uint32_t Flags;
  /// 0 if the driver chooses it.
  std::uint32_t SubGroupSize;
  /// CPU only: an index into ModuleRecord::CPUEntries.
  std::uint32_t CPUEntryIndex;
  /// CPU only: bytes for what work-items keep across barriers.
  std::uint64_t ScratchSize;
  /// Bit N stands for the sycl::aspect whose value is N.
  std::uint64_t RequiredAspects;
  String Symbol;
  /// Completes "the kernel cannot run on this device: ...".
  String OmittedBecause;

  // From version 2.
  /// For each of RequiredAspects, lowest first, the "file:line" that needs it.
  Span<String> AspectOrigins;
  /// By axis. Zeroes if the kernel states none.
  std::uint32_t RequiredGroupSize[NumAxes];
  std::uint32_t GroupSizeHint[NumAxes];
  ResourceUsage Usage;

  // From version 3. These two make up its implicit arguments.
  /// Indices into ModuleRecord::Variables.
  Span<std::uint32_t> Variables;
  /// A message for each assertion that can fail.
  Span<String> Failures;

  // From version 4.
  TunedRecord Tuned;
};

/// Where an argument of a free function kernel lies in its function object.
struct ParameterRecord {
  std::uint64_t Offset;
  std::uint64_t Size;
};

enum KernelFlags : std::uint64_t {
  FreeFunction = 1U << 0,
  /// Its function object holds none. An older bundle does not say.
  NoLocalAccessor = 1U << 1,
};

struct KernelRecord {
  KernelKind Kind;
  std::uint32_t Dimensions;
  std::uint64_t ObjectSize;
  /// For messages.
  String DisplayName;
  /// The kernel's name and the hash of its source. Kernels of two modules may
  /// stand in for each other only if this is equal.
  String Identity;
  Span<VariantRecord> Variants;

  // From version 2.
  /// What kernel_id::get_name() returns.
  String Name;
  std::uint64_t Flags;
  Span<ParameterRecord> Parameters;

  // From version 3.
  /// The keys of the specialization constants that it uses, in order.
  Span<std::uint64_t> Constants;
};

struct BundleHeader {
  char Magic[8];
  std::uint32_t Version;
  /// 0 means 1.
  std::uint32_t ProgramVersion;
  std::uint64_t Size;
  Span<ImageRecord> Images;
  Span<KernelRecord> Kernels;
};

/// A device_global.
struct VariableRecord {
  /// The host's object, which holds the initial value.
  const void *Address;
  std::uint64_t Size;
  std::uint64_t Alignment;
};

/// One for each executable or shared library. A constructor that runs before
/// the user's passes it to RegisterModuleSymbol, and a destructor that runs
/// after theirs passes it to UnregisterModuleSymbol.
struct ModuleRecord {
  const BundleHeader *Bundle;
  CPUEntry *const *CPUEntries;
  /// The runtime's. Null at load.
  void *State;

  // From program version 2.
  const VariableRecord *Variables;
};

/// What a launch site refers to. Only the link stage defines one.
struct KernelDescriptor {
  /// The runtime's. Null at load.
  void *Cache;
  ModuleRecord *Module;
  /// An index into BundleHeader::Kernels.
  std::uint64_t Kernel;
};

/// A kernel with Variables or Failures takes a longer function object. From
/// this offset it holds the device's address of each variable and then, if the
/// kernel can fail, a FailureChannel.
constexpr std::uint64_t implicitArgumentsOffset(std::uint64_t ObjectSize) {
  return (ObjectSize + 7) / 8 * 8;
}

/// Written by the first work-item that fails, in the host's memory.
struct FailureReport {
  /// From the FailureChannel.
  std::uint64_t Kernel;
  /// By axis. The global id includes the offset.
  std::uint64_t GlobalID[NumAxes];
  std::uint64_t LocalID[NumAxes];
  /// An index into VariantRecord::Failures.
  std::uint32_t Failure;
  /// Set last.
  std::uint32_t IsComplete;
};

struct FailureChannel {
  /// In the device's memory, and 0 until a work-item fails.
  std::uint32_t *Claim;
  FailureReport *Report;
  /// Means something to the runtime alone.
  std::uint64_t Kernel;
};

/// A CPU kernel that has failed calls this `extern "C" void()` of libsycl.
inline constexpr char AbortKernelSymbol[] = "__scythe_abort_kernel";

/// Both are `extern "C" void(ModuleRecord *)`, exported by libsycl.
inline constexpr char RegisterModuleSymbol[] = "__scythe_register_module";
inline constexpr char UnregisterModuleSymbol[] = "__scythe_unregister_module";

} // namespace scythe::format

#endif
