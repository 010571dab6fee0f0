// Every target lays types out as the host does, whatever its own ABI says.
// DEFINE: %{check} = %clangxx -fsycl -fsyntax-only %s \
// DEFINE:   -fsycl-targets=nvptx64,amd_gpu_gfx90a,spir64,native_cpu
// RUN: %{check} --target=x86_64-linux-gnu -DLONG=8 -DWIDE=4
// RUN: %{check} --target=x86_64-w64-windows-gnu -DLONG=4 -DWIDE=2

#ifdef LONG
static_assert(sizeof(long) == LONG);
static_assert(sizeof(wchar_t) == WIDE);
static_assert(sizeof(long double) == 16);
#endif

#ifdef __CUDA_ARCH__
#error "headers would take this for CUDA"
#endif
