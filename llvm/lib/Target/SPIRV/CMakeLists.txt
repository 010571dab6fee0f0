target_sources(
  ScytheLLVM PRIVATE
  ExpandFloatOperations.cpp
  ExpandIntegerIntrinsics.cpp
  ExpandOperations.cpp
  HidePrivateFills.cpp
  LegalizeMemory.cpp
  LowerAtomicInstructions.cpp
  NarrowIndices.cpp
  PrepareForScalarizer.cpp
  PromoteSmallFloats.cpp
  RemoveTrapsAndHints.cpp
  SPIRVBackend.cpp
  SPIRVBuiltins.cpp
  SPIRVLegalize.cpp
  SplitAggregates.cpp
  SplitWideIntegers.cpp
  WidenOddIntegers.cpp)
