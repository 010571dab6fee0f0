target_sources(
  ScytheLLVM PRIVATE
  AMDGCNBackend.cpp
  CodeObject.cpp
  EarlyCDNA3.cpp
  OCML.cpp)
