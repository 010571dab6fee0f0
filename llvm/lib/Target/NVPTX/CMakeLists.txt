target_sources(
  ScytheLLVM PRIVATE
  CUDAToolkit.cpp
  EarlyStart.cpp
  InlinedFrames.cpp
  IrreducibleLoops.cpp
  LaneReductions.cpp
  NVPTXAtomics.cpp
  NVPTXBackend.cpp
  PtxasReport.cpp
  SignedByteParameters.cpp
  Unrolling.cpp
  WidenMinMax.cpp)
