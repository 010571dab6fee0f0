target_sources(
  ScytheLLVM PRIVATE
  CUDAToolkit.cpp
  EarlyStart.cpp
  InlinedFrames.cpp
  LaneReductions.cpp
  NVPTXAtomics.cpp
  NVPTXBackend.cpp
  PtxasReport.cpp
  Unrolling.cpp
  WidenMinMax.cpp)
