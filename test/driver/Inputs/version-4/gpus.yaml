# Has every key.
small_gpu:
  based-on: nvidia_gpu_sm_90
  aspects: [fp64, atomic64, usm_host_allocations, ext_intel_esimd]
  may_support_other_aspects: true
  sub-group-sizes: [32]
  max-work-group-size: 256
  aot-toolchain: ocloc
  aot-toolchain-options: -device pvc
