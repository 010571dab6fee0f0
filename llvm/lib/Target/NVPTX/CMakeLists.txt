target_sources(
  ScytheLLVM PRIVATE
  CUDAToolkit.cpp
  EarlyStart.cpp
  LaneReductions.cpp
  NVPTXAtomics.cpp
  NVPTXBackend.cpp
  PtxasReport.cpp
  Unrolling.cpp)
