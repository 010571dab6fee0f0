// Stands in for Microsoft's C runtime, and for the C++ interface of libsycl.
// Registration goes to the real libsycl.dll, which sets ModuleRecord::State.

#include <scythe/Format/ImageFormat.h>

namespace sycl::detail {
struct kernel_descriptor;
} // namespace sycl::detail

using namespace scythe::format;
using hook = void();

// NOLINTBEGIN(readability-identifier-naming): the linker knows these names.

// The linker sorts the initialisers between these two.
[[gnu::section(".CRT$XCA")]] extern hook *const initialisers_begin = nullptr;
[[gnu::section(".CRT$XCZ")]] extern hook *const initialisers_end = nullptr;

static hook *at_exit[8];
static int exit_count;
static const ModuleRecord *last_used;

extern "C" int atexit(hook *function) {
  at_exit[exit_count++] = function;
  return 0;
}

static void initialise() {
  hook *const *volatile begin = &initialisers_begin;
  for (hook *const *each = begin; each != &initialisers_end; ++each)
    if (*each)
      (*each)();
}

/// Returns whether the kernels are then unregistered.
static bool finalise() {
  while (exit_count != 0)
    at_exit[--exit_count]();
  return !last_used || !last_used->State;
}

#ifdef IN_DLL
extern "C" int _DllMainCRTStartup(void *, unsigned reason, void *) {
  constexpr unsigned detach = 0, attach = 1;
  if (reason == attach)
    initialise();
  return reason != detach || finalise();
}
#else
int program_main() asm("main");

extern "C" int mainCRTStartup() {
  initialise();
  int status = program_main();
  return finalise() ? status : 2;
}
#endif

// NOLINTEND(readability-identifier-naming)

template <class T>
static const T *records(const BundleHeader &bundle, Span<T> span) {
  return reinterpret_cast<const T *>(bundle.Magic + span.Offset);
}

void run_on_cpu(sycl::detail::kernel_descriptor *kernel, const void *object) {
  const auto &descriptor = *reinterpret_cast<KernelDescriptor *>(kernel);
  last_used = descriptor.Module;
  if (!last_used->State)
    return;
  const BundleHeader &bundle = *last_used->Bundle;
  Span<VariantRecord> variants =
      records(bundle, bundle.Kernels)[descriptor.Kernel].Variants;
  static constexpr LaunchHeader one_item = {{1, 1, 1}, {}, {},        {1, 1, 1},
                                            0,         0,  {1, 1, 1}, {}};
  for (std::uint64_t i = 0; i != variants.Count; ++i)
    if (const VariantRecord &variant = records(bundle, variants)[i];
        records(bundle, bundle.Images)[variant.Image].Kind ==
        ImageKind::NativeCPU)
      last_used->CPUEntries[variant.CPUEntryIndex](&one_item, object, 0, 1,
                                                   nullptr, nullptr);
}
