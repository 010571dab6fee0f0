target_sources(
  ScytheLLVM PRIVATE
  CUDAToolkit.cpp
  NVPTXAtomics.cpp
  NVPTXBackend.cpp
  PtxasReport.cpp)
