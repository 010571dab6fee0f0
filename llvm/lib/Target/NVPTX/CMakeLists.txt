target_sources(
  ScytheLLVM PRIVATE
  CUDAToolkit.cpp
  EarlyStart.cpp
  InlinedFrames.cpp
  IrreducibleLoops.cpp
  LaneReductions.cpp
  NVPTXAtomics.cpp
  NVPTXBackend.cpp
  NarrowInstructions.cpp
  PtxasReport.cpp
  Unrolling.cpp)
