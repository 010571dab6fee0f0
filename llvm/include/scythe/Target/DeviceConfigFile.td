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

// Each says that a descriptor of sycl_ext_intel_device_info has an answer.
def ext_intel_pci_address               : Aspect<19>;
def ext_intel_device_info_uuid          : Aspect<20>;
def ext_intel_device_id                 : Aspect<21>;
def ext_intel_free_memory               : Aspect<22>;
def ext_intel_memory_clock_rate         : Aspect<23>;
def ext_intel_memory_bus_width          : Aspect<24>;
def ext_intel_max_mem_bandwidth         : Aspect<25>;
def ext_intel_gpu_eu_count              : Aspect<26>;
def ext_intel_gpu_eu_simd_width         : Aspect<27>;
def ext_intel_gpu_slices                : Aspect<28>;
def ext_intel_gpu_subslices_per_slice   : Aspect<29>;
def ext_intel_gpu_eu_count_per_subslice : Aspect<30>;
def ext_intel_gpu_hw_threads_per_eu     : Aspect<31>;

// What the driver and the machine decide, and not the processor.
defvar SharedMemory = [usm_atomic_host_allocations, usm_shared_allocations,
                       usm_atomic_shared_allocations, usm_system_allocations];
defvar BoardQueries = [ext_intel_pci_address, ext_intel_device_info_uuid,
                       ext_intel_free_memory, ext_intel_memory_clock_rate,
                       ext_intel_memory_bus_width, ext_intel_max_mem_bandwidth];
defvar Common = [atomic64, online_compiler, online_linker, queue_profiling,
                 usm_device_allocations, usm_host_allocations];

//===----------------------------------------------------------------------===//
// Families: what a triple in -fsycl-targets stands for.
//===----------------------------------------------------------------------===//

class Family {
  // The folder of llvm/lib/Target that builds its images.
  string Backend = NAME;
  // What users may write in -fsycl-targets. The first is used in messages.
  list<string> Spellings;
  // The spelling in the names of files.
  string FullName = !head(Spellings);
  // What Clang and LLVM are given. Empty for the host's triple.
  string Triple;
  // Of a pointer to any memory.
  int GenericAddressSpace = 0;
  // The record for when the user names no arch. Empty if one must be named.
  string DefaultDevice = "";
  // Starts the name of each record that has an arch.
  string Prefix = "";
  // An arch to show in messages. Empty if the family has no archs.
  string ExampleArch = "";
  // Bytes of kernel parameters that every device accepts. 0 for no limit.
  int MaxParameterBytes = 0;
  // The bytes that each thread must have in flight to keep memory busy. Range
  // kernels are coarsened up to it. 0 if they are not coarsened.
  int BytesInFlight = 0;
  // Defined in device passes.
  list<string> Defines = [];
  // How the names of Clang's built-ins for its triple start.
  list<string> Builtins = [];
  // What -g gives, as a value of Clang's -debug-info-kind: "host" for the same
  // as host code, or empty for nothing.
  string DebugInfo = "host";
  // The back-end option for correctly rounded float division and square root.
  // Empty if they always are.
  string PreciseMathOption = "";
  // Whether kernels are ordinary code of the program, tuned by the host's flags.
  bit RunsOnHost = false;
  // Whether plain -fsycl builds for it.
  bit IsDefault = false;
}

def NVPTX : Family {
  let Spellings = ["nvptx64-nvidia-cuda", "nvptx64", "nvptx",
                   "nvptx64-nvidia-cuda-sycldevice"];
  let Triple = "nvptx64-nvidia-cuda";
  let DefaultDevice = "nvidia_gpu_sm_50";
  let Prefix = "nvidia_gpu_";
  let ExampleArch = "sm_80";
  let MaxParameterBytes = 4096;
  let BytesInFlight = 16;
  let Builtins = ["__nvvm_", "__hmma_", "__imma_", "__bmma_", "__dmma_", "__mma_"];
  let Defines = ["__SCYTHE_HAS_LDG__"];
  // With more, ptxas does not optimise.
  let DebugInfo = "line-directives-only";
}

def AMDGCN : Family {
  let Spellings = ["amdgcn-amd-amdhsa", "amdgcn",
                   "amdgcn-amd-amdhsa-sycldevice"];
  let Triple = "amdgcn-amd-amdhsa";
  let Prefix = "amd_gpu_";
  let ExampleArch = "gfx90a";
  // HIP's hidden arguments take the last 256 bytes of its 4096.
  let MaxParameterBytes = 3840;
  let BytesInFlight = 16;
  let Builtins = ["__builtin_amdgcn_"];
}

class SPIRFamily<list<string> spellings> : Family {
  let Backend = "SPIRV";
  let Spellings = spellings;
  let FullName = spellings[1];
  let Triple = "spirv64-unknown-unknown";
  let GenericAddressSpace = 4;
  let DefaultDevice = !head(spellings);
  // The least that OpenCL allows.
  let MaxParameterBytes = 1024;
  let Defines = ["__SPIR__", "__SPIR64__"];
  let Builtins = ["__builtin_spirv_"];
  let DebugInfo = "";
  let PreciseMathOption = "-cl-fp32-correctly-rounded-divide-sqrt";
}

let IsDefault = true in
def SPIRV : SPIRFamily<["spir64", "spir64-unknown-unknown", "spirv64",
                        "spirv64-unknown-unknown",
                        "spir64-unknown-unknown-sycldevice"]>;

let Prefix = "intel_gpu_", ExampleArch = "pvc" in
def IntelGPU : SPIRFamily<["spir64_gen", "spir64_gen-unknown-unknown",
                           "spir64_gen-unknown-unknown-sycldevice"]>;

def CPU : Family {
  let Spellings = ["native_cpu", "spir64_x86_64",
                   "spir64_x86_64-unknown-unknown",
                   "spir64_x86_64-unknown-unknown-sycldevice"];
  let Triple = "";
  let DefaultDevice = "native_cpu";
  let Defines = ["__SYCL_NATIVE_CPU__"];
  let RunsOnHost = true;
  let IsDefault = true;
}

//===----------------------------------------------------------------------===//
// Devices. A record's name is its spelling in -fsycl-targets.
//===----------------------------------------------------------------------===//

class Device<Family family, string arch> {
  Family TargetFamily = family;
  // Other spellings of the name.
  list<string> Aliases = [];
  // The spelling in --offload-arch, and others. An alias that starts with the
  // family's prefix also gives one.
  string Arch = arch;
  list<string> ArchAliases = [];
  // What LLVM's code generator and Clang are given, if anything.
  string Processor = arch;
  string ClangProcessor = Processor;
  // LLVM target features.
  string Features = "";
  // What a target ID may switch on or off, in alphabetical order.
  list<string> OptionalFeatures = [];
  // Other archs that run its code.
  list<string> Covers = [];

  // What every device of the target has, and what only some have.
  list<Aspect> Aspects = [];
  list<Aspect> OptionalAspects = [];
  // Whether devices that are yet to come run its code, with aspects unknown.
  bit MayHaveOtherAspects = false;
  // Empty if only the driver knows.
  list<int> SubGroupSizes = [];
  // For kernels that state none. 0 if the driver chooses.
  int DefaultSubGroupSize = 0;
  int MaxWorkGroupSize = 1024;
  // The most that a work-group can have. 0 if only the driver knows.
  int LocalMemoryKiB = 0;

  // NVIDIA: the compute capability times ten. AMD: ocml's ISA version. Intel:
  // the IP version, as OpenCL reports it.
  int Version = 0;
  // The enumerator of the device architecture extension: a category in the
  // high 32 bits, and an order within it. Programs store it.
  int Architecture = 0;
  // AMD: the lowest code object version that can describe it.
  int MinCodeObjectVersion = 0;
  // AMD: set for a processor that LLVM has dropped, and whose code is derived
  // from that of Processor.
  int ELFMachine = 0;

  // The __SYCL_TARGET_ macro, which the host's pass has too.
  string TargetMacro = !if(!empty(arch), "",
    "__SYCL_TARGET_" # !toupper(!subst("-", "_", family.Prefix # arch)) # "__");
  // Defined and undefined in its device pass.
  list<string> Defines = [];
  list<string> Undefines = [];
}

class Architecture<int category, int order> {
  int Value = !or(!shl(category, 32), order);
}

def spir64 : Device<SPIRV, ""> { let MayHaveOtherAspects = true; }

def native_cpu : Device<CPU, ""> {
  let Aliases = ["x86_64", "intel_cpu_spr", "intel_cpu_gnr"];
  let ArchAliases = ["corei7", "corei7-avx", "core-avx2", "westmere",
                     "sandybridge", "ivybridge", "broadwell", "skylake",
                     "skylakeavx512", "skx", "coffeelake", "cascadelake",
                     "icelake-client", "icelake-server", "alderlake",
                     "sapphirerapids", "graniterapids"];
  let Aspects = [cpu, host_debuggable, fp16, fp64] # Common # SharedMemory;
  let SubGroupSizes = [1, 4, 8, 16, 32, 64];
  let DefaultSubGroupSize = 8;
  // It is ordinary memory: this is more than most GPUs have, so their kernels
  // run.
  let LocalMemoryKiB = 256;
  let Architecture = Architecture<4, 1>.Value;
  let TargetMacro = "__SYCL_TARGET_INTEL_X86_64__";
}

//===----------------------------------------------------------------------===//
// NVIDIA. Newer GPUs run older PTX, unless its arch has a suffix: "f" is for
// the later GPUs of one major version, and "a" for one GPU alone.
//===----------------------------------------------------------------------===//

// ptx is the lowest PTX version that has the arch and all that we emit, so that
// the oldest possible driver can compile the image.
multiclass NVIDIA<int sm, int ptx, int localKiB, string suffix = ""> {
  defvar arch = "sm_" # sm # suffix;
  def nvidia_gpu_ # arch # NAME : Device<NVPTX, arch> {
    // Clang does not know the "f" archs.
    let ClangProcessor = !subst("f", "", arch);
    let Features = "+ptx" # ptx;
    let Aspects = [gpu, fp64] # Common # !if(!ge(sm, 53), [fp16], []<Aspect>);
    let OptionalAspects = SharedMemory;
    let MayHaveOtherAspects = true;
    let SubGroupSizes = [32];
    let DefaultSubGroupSize = 32;
    let LocalMemoryKiB = localKiB;
    let Version = sm;
    let Architecture = Architecture<2, !add(!mul(sm, 4),
      !cond(!eq(suffix, "a"): 2, !eq(suffix, "f"): 1, true: 0))>.Value;
    let Defines = ["__SYCL_CUDA_ARCH__=" # sm # "0"];
    // Headers take it to mean that the CUDA language is available.
    let Undefines = ["__CUDA_ARCH__"];
  }
}

multiclass NVIDIAWithSuffixes<int sm, int ptx, int localKiB> {
  defm "" : NVIDIA<sm, ptx, localKiB>;
  defm "" : NVIDIA<sm, !if(!gt(ptx, 88), ptx, 88), localKiB, "f">;
  defm "" : NVIDIA<sm, ptx, localKiB, "a">;
}

foreach sm = [50, 52, 53, 60, 61, 62] in defm "" : NVIDIA<sm, 63, 48>;
foreach sm = [70, 72] in                 defm "" : NVIDIA<sm, 63, 96>;
defm "" : NVIDIA<75, 63, 64>;
defm "" : NVIDIA<80, 70, 163>;
defm "" : NVIDIA<86, 71, 99>;
defm "" : NVIDIA<87, 74, 163>;
defm "" : NVIDIA<88, 90, 99>;
defm "" : NVIDIA<89, 78, 99>;
defm "" : NVIDIA<90, 78, 227>;
defm "" : NVIDIA<90, 80, 227, "a">;
defm "" : NVIDIAWithSuffixes<100, 86, 227>;
defm "" : NVIDIAWithSuffixes<101, 86, 227>;
defm "" : NVIDIAWithSuffixes<103, 88, 227>;
defm "" : NVIDIAWithSuffixes<110, 90, 227>;
defm "" : NVIDIAWithSuffixes<120, 87, 99>;
defm "" : NVIDIAWithSuffixes<121, 88, 99>;

//===----------------------------------------------------------------------===//
// AMD. HIP runs gfx7 to gfx9 64 lanes wide, and later GPUs 32 lanes wide only.
//===----------------------------------------------------------------------===//

class AMDDevice<string arch, int major, int minor, int stepping>
    : Device<AMDGCN, arch> {
  defvar wave = !if(!le(major, 9), 64, 32);
  let Features = "+wavefrontsize" # wave;
  let Aspects = [gpu, fp64] # Common # !if(!ge(major, 8), [fp16], []<Aspect>);
  let OptionalAspects = SharedMemory # BoardQueries;
  let SubGroupSizes = [wave];
  let DefaultSubGroupSize = wave;
  let LocalMemoryKiB = 64;
  let Version = !add(!mul(major, 1000), !mul(minor, 100), stepping);
  let Architecture = Architecture<3, !mul(Version, 2)>.Value;
  let MinCodeObjectVersion = 4;
  // DPC++ defines these, and Clang 22 does not.
  let Defines = ["__AMDGCN_WAVEFRONT_SIZE=" # wave,
                 "__AMDGCN_WAVEFRONT_SIZE__=" # wave];
}

multiclass AMD<int major, int minor, list<int> steppings,
               list<string> optional = []> {
  foreach stepping = steppings in {
    defvar arch =
      "gfx" # major # minor # !substr("0123456789abcdef", stepping, 1);
    def amd_gpu_ # arch # NAME : AMDDevice<arch, major, minor, stepping> {
      let OptionalFeatures = optional;
    }
  }
}

defvar XNACK = ["xnack"];
defvar ECC = ["sramecc", "xnack"];

// LLVM 22 has neither. Their code is gfx942's, with cache bits on every store.
class EarlyCDNA3<int stepping, int machine>
    : AMDDevice<"gfx94" # stepping, 9, 4, stepping> {
  let Processor = "gfx942";
  let OptionalFeatures = ECC;
  let ELFMachine = machine;
  let Defines = ["__AMDGCN_WAVEFRONT_SIZE=64", "__AMDGCN_WAVEFRONT_SIZE__=64",
                 "__gfx94" # stepping # "__"];
  let Undefines = ["__gfx942__"];
}

// The version is that of the oldest processor that it covers.
multiclass AMDGeneric<string family, int major, int minor, int stepping,
                      list<string> covers, list<string> optional = []> {
  defvar arch = "gfx" # family # "-generic";
  def amd_gpu_ # !subst("-", "_", arch) # NAME
      : AMDDevice<arch, major, minor, stepping> {
    let Aliases = ["amd_gpu_" # arch];
    let OptionalFeatures = optional;
    let Covers = !foreach(number, covers, "gfx" # number);
    let Architecture = Architecture<3, !add(!mul(Version, 2), 1)>.Value;
    let MinCodeObjectVersion = 6;
  }
}

defm "" : AMD<7, 0, [0, 1, 2, 3, 4, 5]>;
defm "" : AMD<8, 0, [1], XNACK>;
defm "" : AMD<8, 0, [2, 3, 5]>;
defm "" : AMD<8, 1, [0], XNACK>;
defm "" : AMD<9, 0, [0, 2, 4], XNACK>;
defm "" : AMD<9, 0, [6, 8], ECC>;
defm "" : AMD<9, 0, [9], XNACK>;
defm "" : AMD<9, 0, [10], ECC>;
defm "" : AMD<9, 0, [12], XNACK>;
def amd_gpu_gfx940 : EarlyCDNA3<0, 0x40>;
def amd_gpu_gfx941 : EarlyCDNA3<1, 0x4b>;
defm "" : AMD<9, 4, [2], ECC>;
let LocalMemoryKiB = 160 in
defm "" : AMD<9, 5, [0], ECC>;
defm "" : AMD<10, 1, [0, 1, 2, 3], XNACK>;
defm "" : AMD<10, 3, [0, 1, 2, 3, 4, 5, 6]>;
defm "" : AMD<11, 0, [0, 1, 2, 3]>;
defm "" : AMD<11, 5, [0, 1, 2, 3]>;
defm "" : AMD<12, 0, [0, 1]>;
let LocalMemoryKiB = 320 in
defm "" : AMD<12, 5, [0, 1]>;

defm "" : AMDGeneric<"9", 9, 0, 0,
                     ["900", "902", "904", "906", "909", "90c"], XNACK>;
defm "" : AMDGeneric<"9-4", 9, 4, 2, ["942", "950"], ECC>;
defm "" : AMDGeneric<"10-1", 10, 1, 0, ["1010", "1011", "1012", "1013"], XNACK>;
defm "" : AMDGeneric<"10-3", 10, 3, 0,
                     ["1030", "1031", "1032", "1033", "1034", "1035", "1036"]>;
defm "" : AMDGeneric<"11", 11, 0, 0, ["1100", "1101", "1102", "1103",
                                      "1150", "1151", "1152", "1153"]>;
defm "" : AMDGeneric<"12", 12, 0, 0, ["1200", "1201"]>;

//===----------------------------------------------------------------------===//
// Intel GPUs. Their images are SPIR-V, which the driver compiles at load.
//===----------------------------------------------------------------------===//

def spir64_gen : Device<IntelGPU, ""> {
  // The names that ocloc has for several GPUs at once.
  let ArchAliases = ["*", "gen8", "gen9", "gen11", "gen12lp", "xe", "xe_lp",
                     "xe_lpg", "xe_hpg", "xe_hpc", "xe2", "xe2_lpg", "xe2_hpg",
                     "xe3", "acm", "dg2", "ats_m75", "ats_m150", "mtl", "arl",
                     "bmg", "lnl", "ptl"];
  let Aspects = [gpu];
  let MayHaveOtherAspects = true;
  let Architecture = Architecture<1, 0>.Value;
}

class IntelGeneration<list<int> sizes, list<Aspect> aspects, int groupSize,
                      int localKiB> {
  list<int> SubGroupSizes = sizes;
  list<Aspect> Aspects = [gpu, fp16] # aspects # Common;
  int MaxWorkGroupSize = groupSize;
  int LocalMemoryKiB = localKiB;
}

def Gen9  : IntelGeneration<[8, 16, 32], [fp64], 256, 64>;
def Gen11 : IntelGeneration<[8, 16, 32], [], 256, 64>;
def XeLP  : IntelGeneration<[8, 16, 32], [], 512, 64>;
def XeHPG : IntelGeneration<[8, 16, 32], [], 1024, 64>;
def XeLPG : IntelGeneration<[8, 16, 32], [fp64], 1024, 64>;
def XeHPC : IntelGeneration<[16, 32], [fp64], 1024, 128>;

multiclass Intel<string arch, IntelGeneration generation, list<int> ip,
                 list<string> synonyms = []> {
  def intel_gpu_ # arch # NAME : Device<IntelGPU, arch> {
    let Aliases = !foreach(name, synonyms # [!interleave(ip, "_")],
                           "intel_gpu_" # name);
    let Processor = "";
    let Aspects = generation.Aspects;
    let OptionalAspects = SharedMemory;
    let SubGroupSizes = generation.SubGroupSizes;
    let MaxWorkGroupSize = generation.MaxWorkGroupSize;
    let LocalMemoryKiB = generation.LocalMemoryKiB;
    let Version = !or(!shl(ip[0], 22), !shl(ip[1], 14), ip[2]);
    let Architecture = Architecture<1, Version>.Value;
  }
}

defm "" : Intel<"bdw", Gen9, [8, 0, 0]>;
defm "" : Intel<"skl", Gen9, [9, 0, 9]>;
defm "" : Intel<"kbl", Gen9, [9, 1, 9]>;
defm "" : Intel<"cfl", Gen9, [9, 2, 9]>;
defm "" : Intel<"apl", Gen9, [9, 3, 0], ["bxt"]>;
defm "" : Intel<"glk", Gen9, [9, 4, 0]>;
defm "" : Intel<"whl", Gen9, [9, 5, 0]>;
defm "" : Intel<"aml", Gen9, [9, 6, 0]>;
defm "" : Intel<"cml", Gen9, [9, 7, 0]>;
defm "" : Intel<"icllp", Gen11, [11, 0, 0], ["icl"]>;
defm "" : Intel<"ehl", Gen11, [11, 2, 0], ["jsl"]>;
defm "" : Intel<"tgllp", XeLP, [12, 0, 0], ["tgl"]>;
defm "" : Intel<"rkl", XeLP, [12, 1, 0]>;
defm "" : Intel<"adl_s", XeLP, [12, 2, 0], ["rpl_s"]>;
defm "" : Intel<"adl_p", XeLP, [12, 3, 0]>;
defm "" : Intel<"adl_n", XeLP, [12, 4, 0]>;
defm "" : Intel<"dg1", XeLP, [12, 10, 0]>;
defm "" : Intel<"acm_g10", XeHPG, [12, 55, 8], ["dg2_g10"]>;
defm "" : Intel<"acm_g11", XeHPG, [12, 56, 5], ["dg2_g11"]>;
defm "" : Intel<"acm_g12", XeHPG, [12, 57, 0], ["dg2_g12"]>;
defm "" : Intel<"pvc", XeHPC, [12, 60, 7]>;
defm "" : Intel<"pvc_vg", XeHPC, [12, 61, 7]>;
defm "" : Intel<"mtl_u", XeLPG, [12, 70, 4], ["mtl_s", "arl_u", "arl_s"]>;
defm "" : Intel<"mtl_h", XeLPG, [12, 71, 4]>;
defm "" : Intel<"arl_h", XeLPG, [12, 74, 4]>;
defm "" : Intel<"bmg_g21", XeHPC, [20, 1, 4]>;
defm "" : Intel<"bmg_g31", XeHPC, [20, 2, 0]>;
defm "" : Intel<"lnl_m", XeHPC, [20, 4, 4]>;
defm "" : Intel<"ptl_h", XeHPC, [30, 0, 4]>;
defm "" : Intel<"ptl_u", XeHPC, [30, 1, 1]>;
defm "" : Intel<"wcl", XeHPC, [30, 3, 0]>;
