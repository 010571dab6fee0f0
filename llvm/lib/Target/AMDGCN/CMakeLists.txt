target_sources(
  ScytheLLVM PRIVATE
  AMDGCNBackend.cpp
  CodeObject.cpp
  EarlyCDNA3.cpp
  Fences.cpp
  OCML.cpp
  ParameterPointers.cpp
  PrivateArrays.cpp
  SpareRegisters.cpp)
