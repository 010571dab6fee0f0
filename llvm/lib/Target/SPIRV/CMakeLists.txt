target_sources(
  ScytheLLVM PRIVATE
  ExpandOperations.cpp
  LegalizeInitializers.cpp
  SPIRVBackend.cpp
  SPIRVBuiltins.cpp
  SplitAggregates.cpp
  WidenOddIntegers.cpp)
