target_sources(
  ScytheLLVM PRIVATE
  AMDGCNBackend.cpp
  OCML.cpp)
