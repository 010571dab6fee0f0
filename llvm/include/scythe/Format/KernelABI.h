//===- KernelABI.h - How the runtime calls a kernel -------------*- C++ -*-===//
//
// Shared by the compiler and libsycl, so it uses nothing from LLVM.
//
// A GPU or SPIR-V kernel takes, in this order:
//   1. a LaunchHeader, by value;
//   2. the function object, by value, or a pointer to it in device memory when
//      its variant has the ObjectByPointer flag;
//   3. on SPIR-V only, the __local base of its local memory. CUDA and HIP
//      kernels use dynamic shared memory instead.
// A CPU kernel is a CPUEntry.
//
// Arrays are indexed by axis. Axis 0 varies fastest, so it is the *last* SYCL
// dimension and CUDA's x. Unused axes have size 1 and offset 0.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_KERNELABI_H
#define SCYTHE_FORMAT_KERNELABI_H

#include <cstdint>

namespace scythe::format {

inline constexpr unsigned NumAxes = 3;

/// Matches sycl::detail::kernel_kind.
enum class KernelKind : std::uint32_t {
  /// One work-item.
  SingleTask,
  /// Independent work-items. The runtime picks the group shape and may pad the
  /// range; the kernel masks the padding.
  Range,
  /// The user's work-groups.
  NDRange,
  /// One-dimensional groups, whose size and number the runtime picks. Their
  /// work-items share out Range[0] * Range[1] * Range[2] iterations.
  Partitioned,
};

/// The instructions that a CPU kernel may use, besides those of its -march.
enum class CPULevel : std::uint32_t {
  Baseline,
  /// x86-64-v3.
  AVX2,
  /// x86-64-v4.
  AVX512,
};

struct LaunchHeader {
  /// The size that the user asked for, never the padded one.
  std::uint64_t Range[NumAxes];
  std::uint64_t Offset[NumAxes];
  /// Added to the hardware's group id, so that a launch past the device's grid
  /// limits can be issued in pieces. Zero on the CPU.
  std::uint64_t FirstGroup[NumAxes];
  /// Of the whole launch, not of one piece.
  std::uint64_t GroupCount[NumAxes];
  /// Partitioned kernels: how many consecutive iterations each group takes. It
  /// is a multiple of the group's size, which is a power of two, and on CUDA
  /// and HIP at least a sub-group. There, the groups of a bundle before version
  /// 4 ignore it and take turns.
  std::uint64_t SliceLength;
  /// Device address of the launch's workspace, or 0 if it asked for none.
  std::uint64_t Workspace;
  std::uint32_t LocalSize[NumAxes];
  /// Zero on other devices.
  CPULevel Level;
};
static_assert(sizeof(LaunchHeader) == 128, "stored programs rely on it");

/// The largest work-group that any kernel is compiled for.
inline constexpr std::uint32_t MaxWorkGroupSize = 1024;

/// Local memory, CPU scratch memory and the CPU's copy of the function object
/// are at least this aligned.
inline constexpr std::uint32_t BlockAlignment = 128;

/// Runs part of a launch on the calling thread. [Begin, End) holds linear
/// work-item ids for a Range kernel and linear group ids for the others.
/// Partitioned kernels have groups of one work-item. \p Local and \p Scratch
/// belong to the thread; \p Scratch holds the variant's ScratchSize bytes.
using CPUEntry = void(const LaunchHeader *Header, const void *Object,
                      std::uint64_t Begin, std::uint64_t End, void *Local,
                      void *Scratch);

} // namespace scythe::format

#endif
