//===- DeviceConfigFile.td - The targets and their facts ---*- tablegen -*-===//
//
// The driver, the link stage and the runtime all read this table. A new GPU of
// a known family is one record here.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Aspects. Value is that of the sycl::aspect enumerator; programs store it.
//===----------------------------------------------------------------------===//

class Aspect<int value> { int Value = value; }

def cpu                           : Aspect<0>;
def gpu                           : Aspect<1>;
def accelerator                   : Aspect<2>;
def custom                        : Aspect<3>;
def emulated                      : Aspect<4>;
def host_debuggable               : Aspect<5>;
def fp16                          : Aspect<6>;
def fp64                          : Aspect<7>;
def atomic64                      : Aspect<8>;
def image                         : Aspect<9>;
def online_compiler               : Aspect<10>;
def online_linker                 : Aspect<11>;
def queue_profiling               : Aspect<12>;
def usm_device_allocations        : Aspect<13>;
def usm_host_allocations          : Aspect<14>;
def usm_atomic_host_allocations   : Aspect<15>;
def usm_shared_allocations        : Aspect<16>;
def usm_atomic_shared_allocations : Aspect<17>;
def usm_system_allocations        : Aspect<18>;

//===----------------------------------------------------------------------===//
// Families: one for each folder of llvm/lib/Target.
//===----------------------------------------------------------------------===//

class Family {
  // What users may write in -fsycl-targets. The first is used in messages.
  list<string> Spellings;
  // What Clang and LLVM are given. Empty for the host's triple.
  string Triple;
  // The arch when the user names none. Empty if one must be named.
  string DefaultArch = "";
  // An arch to show in messages. Empty if the family has no archs.
  string ExampleArch = "";
  // Bytes of kernel parameters that every device accepts. 0 for no limit.
  int MaxParameterBytes = 0;
  // Defined and undefined in device passes.
  list<string> Defines = [];
  list<string> Undefines = [];
  // What -g gives, as a value of Clang's -debug-info-kind: "host" for the same
  // as host code, or empty for nothing.
  string DebugInfo = "host";
  // Whether kernels are ordinary code of the program, tuned by the host's flags.
  bit RunsOnHost = false;
  // Whether plain -fsycl builds for it.
  bit IsDefault = false;
}

def NVPTX : Family {
  let Spellings = ["nvptx64-nvidia-cuda", "nvptx64", "nvptx",
                   "nvptx64-nvidia-cuda-sycldevice"];
  let Triple = "nvptx64-nvidia-cuda";
  let DefaultArch = "sm_50";
  let ExampleArch = "sm_80";
  let MaxParameterBytes = 4096;
  // Headers take it to mean that the CUDA language is available.
  let Undefines = ["__CUDA_ARCH__"];
  // With more, ptxas does not optimise.
  let DebugInfo = "line-directives-only";
}

def AMDGCN : Family {
  let Spellings = ["amdgcn-amd-amdhsa", "amdgcn",
                   "amdgcn-amd-amdhsa-sycldevice"];
  let Triple = "amdgcn-amd-amdhsa";
  let ExampleArch = "gfx90a";
  // HIP's hidden arguments take the last 256 bytes of its 4096.
  let MaxParameterBytes = 3840;
}

def SPIRV : Family {
  let Spellings = ["spir64", "spir64-unknown-unknown", "spirv64",
                   "spirv64-unknown-unknown",
                   "spir64-unknown-unknown-sycldevice"];
  let Triple = "spirv64-unknown-unknown";
  // The least that OpenCL allows.
  let MaxParameterBytes = 1024;
  let Defines = ["__SPIR__", "__SPIR64__"];
  let DebugInfo = "";
  let IsDefault = true;
}

def CPU : Family {
  let Spellings = ["native_cpu"];
  let Triple = "";
  let Defines = ["__SYCL_NATIVE_CPU__"];
  let RunsOnHost = true;
  let IsDefault = true;
}

//===----------------------------------------------------------------------===//
// Devices. A record's name is its spelling in -fsycl-targets.
//===----------------------------------------------------------------------===//

class Device<Family family, string arch> {
  Family TargetFamily = family;
  string Arch = arch;
  // What every device of the target has.
  list<Aspect> Aspects = [];
  // Whether a device that runs the target's code may have further aspects.
  bit MayHaveOtherAspects = true;
  // Empty if only the driver knows.
  list<int> SubGroupSizes = [];
  // For kernels that state none. 0 if the driver chooses.
  int DefaultSubGroupSize = 0;
  // NVIDIA: the compute capability times ten. AMD: ocml's ISA version.
  int Version = 0;
  // LLVM target features.
  string Features = "";
  list<string> Defines = [];
}

defvar USM = [usm_device_allocations, usm_host_allocations];

def spir64 : Device<SPIRV, "">;

def native_cpu : Device<CPU, ""> {
  let Aspects = [cpu, host_debuggable, fp64, atomic64, queue_profiling,
                 usm_atomic_host_allocations, usm_shared_allocations,
                 usm_atomic_shared_allocations, usm_system_allocations] # USM;
  let MayHaveOtherAspects = false;
  let SubGroupSizes = [1, 4, 8, 16, 32, 64];
  let DefaultSubGroupSize = 8;
}

// ptx is the lowest PTX version that has the arch and all that we emit, so that
// the oldest possible driver can compile the image.
multiclass NVIDIA<int sm, int ptx, string suffix = ""> {
  defvar arch = "sm_" # sm # suffix;
  def nvidia_gpu_ # arch # NAME : Device<NVPTX, arch> {
    let Aspects = [gpu, fp64, atomic64, queue_profiling] # USM #
                  !if(!ge(sm, 53), [fp16], []<Aspect>);
    let SubGroupSizes = [32];
    let DefaultSubGroupSize = 32;
    let Version = sm;
    let Features = "+ptx" # ptx;
    let Defines = ["__SYCL_TARGET_NVIDIA_GPU_" # !toupper(arch) # "__",
                   "__SYCL_CUDA_ARCH__=" # sm # "0"];
  }
}

foreach sm = [50, 52, 53, 60, 61, 62, 70, 72, 75] in
  defm "" : NVIDIA<sm, 63>;
defm "" : NVIDIA<80, 70>;
defm "" : NVIDIA<86, 71>;
defm "" : NVIDIA<87, 74>;
defm "" : NVIDIA<88, 90>;
defm "" : NVIDIA<89, 78>;
defm "" : NVIDIA<90, 78>;
defm "" : NVIDIA<90, 80, "a">;
foreach suffix = ["", "a"] in {
  defm "" : NVIDIA<100, 86, suffix>;
  defm "" : NVIDIA<101, 86, suffix>;
  defm "" : NVIDIA<103, 88, suffix>;
  defm "" : NVIDIA<110, 90, suffix>;
  defm "" : NVIDIA<120, 87, suffix>;
  defm "" : NVIDIA<121, 88, suffix>;
}

// HIP runs gfx7 to gfx9 64 lanes wide, and later GPUs 32 lanes wide only.
multiclass AMD<int major, int minor, int stepping> {
  defvar arch = "gfx" # major # minor # !substr("0123456789abcdef", stepping, 1);
  defvar wave = !if(!le(major, 9), 64, 32);
  def amd_gpu_ # arch # NAME : Device<AMDGCN, arch> {
    let Aspects = [gpu, fp64, atomic64, queue_profiling] # USM #
                  !if(!ge(major, 8), [fp16], []<Aspect>);
    let MayHaveOtherAspects = false;
    let SubGroupSizes = [wave];
    let DefaultSubGroupSize = wave;
    let Version = !add(!mul(major, 1000), !mul(minor, 100), stepping);
    let Features = "+wavefrontsize" # wave;
    let Defines = ["__SYCL_TARGET_AMD_GPU_" # !toupper(arch) # "__"];
  }
}

foreach s = 0...5 in               defm "" : AMD<7, 0, s>;
foreach s = [1, 2, 3, 5] in        defm "" : AMD<8, 0, s>;
defm "" : AMD<8, 1, 0>;
foreach s = [0, 2, 4, 6, 8, 9, 10, 12] in defm "" : AMD<9, 0, s>;
defm "" : AMD<9, 4, 2>;
defm "" : AMD<9, 5, 0>;
foreach s = 0...3 in               defm "" : AMD<10, 1, s>;
foreach s = 0...6 in               defm "" : AMD<10, 3, s>;
foreach s = 0...3 in               defm "" : AMD<11, 0, s>;
foreach s = 0...3 in               defm "" : AMD<11, 5, s>;
foreach s = 0...1 in               defm "" : AMD<12, 0, s>;
