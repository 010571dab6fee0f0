target_sources(
  ScytheLLVM PRIVATE
  CPUBackend.cpp
  ExpandSmallFloats.cpp
  RedirectMinGWMath.cpp
  SplitAtBarriers.cpp
  WorkItemFunction.cpp
  WorkItemLoops.cpp)
