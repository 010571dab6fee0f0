//===- Options.td - The SYCL options -----------------------*- tablegen -*-===//
//
// Every other option goes to Clang's driver.
//
//===----------------------------------------------------------------------===//

include "llvm/Option/OptParser.td"

def JobOption : OptionVisibility;
def SharedWithClang : OptionFlag;

// These are an error without -fsycl.
def Target_Group : OptionGroup<"targets">;
def Backend_Group : OptionGroup<"back end">, Group<Target_Group>;
// Stock Clang would take these and do something else.
def Unsupported_Group : OptionGroup<"unsupported">;

def fsycl : Flag<["-"], "fsycl">,
  HelpText<"Compile C++ as SYCL 2020, and link with the SYCL runtime">;
def fno_sycl : Flag<["-"], "fno-sycl">, HelpText<"Cancel an earlier -fsycl">;

def targets_EQ : CommaJoined<["-"], "fsycl-targets=">, Group<Target_Group>,
  MetaVarName<"<list>">,
  HelpText<"Build kernels for these triples and devices, such as "
           "nvidia_gpu_sm_90,amd_gpu_gfx90a (default: spir64,native_cpu)">;

let Group = Backend_Group in {
  def Xbackend : Separate<["-"], "Xsycl-target-backend">, MetaVarName<"<args>">,
    HelpText<"Pass --offload-arch=, or options for the target's back end">;
  def Xbackend_EQ : JoinedAndSeparate<["-"], "Xsycl-target-backend=">,
    MetaVarName<"<target> <args>">,
    HelpText<"The same, for one of several targets">;
  def : Separate<["-"], "Xs">, Alias<Xbackend>;
  def Xs_joined : Joined<["-"], "Xs">, MetaVarName<"<arg>">,
    HelpText<"Short for -Xsycl-target-backend -<arg>">;
  // One option, never split into words.
  def backend_option_EQ : JoinedAndSeparate<["--"], "backend-option=">,
    Visibility<[JobOption]>;
}

def code_split_EQ : Joined<["-"], "fsycl-device-code-split=">,
  MetaVarName<"<mode>">,
  HelpText<"Make an image per_kernel or per_source (the default, also auto), "
           "or as few as possible (off)">;
def : Flag<["-"], "fsycl-device-code-split">, Alias<code_split_EQ>,
  AliasArgs<["auto"]>;
def link_jobs_EQ : Joined<["-"], "fsycl-max-parallel-link-jobs=">,
  MetaVarName<"<n>">,
  HelpText<"Build this many images at once (default: one for each core)">;
def nolibsycl : Flag<["-"], "nolibsycl">,
  HelpText<"Do not link with the SYCL runtime">;
def unnamed_lambda : Flag<["-"], "fsycl-unnamed-lambda">,
  HelpText<"Accepted; kernels never need a name">;
def sycl_std_EQ : Joined<["-"], "sycl-std=">, MetaVarName<"2020">,
  HelpText<"The version of SYCL">;

let Flags = [SharedWithClang] in {
  def offload_arch_EQ : Joined<["--"], "offload-arch=">, MetaVarName<"<list>">,
    HelpText<"Build kernels for these GPUs, such as sm_90,gfx90a">;
  def : Joined<["--"], "cuda-gpu-arch=">, Alias<offload_arch_EQ>;
  def cuda_path_EQ : Joined<["--"], "cuda-path=">, MetaVarName<"<dir>">,
    HelpText<"The CUDA Toolkit, for libdevice and ptxas">;
  def rocm_path_EQ : Joined<["--"], "rocm-path=">, MetaVarName<"<dir>">,
    HelpText<"ROCm, for its device libraries">;
  def rocm_lib_path_EQ : Joined<["--"], "rocm-device-lib-path=">,
    MetaVarName<"<dir>">, HelpText<"The directory that holds ocml.bc">;
  def nogpulib : Flag<["-"], "nogpulib">,
    HelpText<"Use neither libdevice nor ROCm's device libraries">;
  def : Flag<["-"], "nocudalib">, Alias<nogpulib>;
  def : Flag<["--"], "no-offloadlib">, Alias<nogpulib>;
}

let Group = Unsupported_Group in {
  def device_only : Flag<["-"], "fsycl-device-only">;
  def host_only : Flag<["-"], "fsycl-host-only">;
}

let Visibility = [JobOption] in {
  def o : Separate<["-"], "o">;

  // --sycl-pack. There is a bitcode file and a report for each target.
  def source_EQ : Joined<["--"], "source=">;
  def opt_level_EQ : Joined<["--"], "opt-level=">;
  def host_object_EQ : Joined<["--"], "host-object=">;
  def host_report_EQ : Joined<["--"], "host-report=">;
  def bitcode_EQ : Joined<["--"], "device-bitcode=">;
  def device_report_EQ : Joined<["--"], "device-report=">;

  // --sycl-merge-dependencies.
  def MP : Flag<["-"], "MP">;

  // --sycl-device-link.
  def host_triple_EQ : Joined<["--"], "host-triple=">;
  def cpu_images_EQ : Joined<["--"], "cpu-images=">;
  def save_temps_EQ : Joined<["--"], "save-temps=">;
  def v : Flag<["-"], "v">;
}
