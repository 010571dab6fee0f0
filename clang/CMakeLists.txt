# An object library: KernelAttributes.cpp registers itself with Clang.
add_library(
  ScytheFrontend OBJECT
  lib/Annotations.cpp
  lib/ApplyAttributes.cpp
  lib/ArchUse.cpp
  lib/BodySummary.cpp
  lib/CaptureChecks.cpp
  lib/Compiler.cpp
  lib/DeviceCode.cpp
  lib/DeviceGlobals.cpp
  lib/FreeFunctions.cpp
  lib/HostABI.cpp
  lib/KernelAttributes.cpp
  lib/KernelEntry.cpp
  lib/KernelIdentity.cpp
  lib/LayoutSummary.cpp
  lib/LikelyCaptures.cpp
  lib/Pass.cpp
  lib/SpecializationConstants.cpp)
target_include_directories(ScytheFrontend PUBLIC include)
target_link_libraries(ScytheFrontend PUBLIC ScytheLLVM Stock::Clang)
