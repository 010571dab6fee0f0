target_sources(
  ScytheLLVM PRIVATE
  CPUBackend.cpp
  RedirectMinGWMath.cpp
  SplitAtBarriers.cpp
  WorkItemFunction.cpp
  WorkItemLoops.cpp)
