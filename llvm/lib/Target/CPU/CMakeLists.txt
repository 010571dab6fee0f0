target_sources(
  ScytheLLVM PRIVATE
  CPUBackend.cpp
  SplitAtBarriers.cpp
  WorkItemFunction.cpp
  WorkItemLoops.cpp)
