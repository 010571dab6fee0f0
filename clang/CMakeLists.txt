add_library(
  ScytheFrontend STATIC
  lib/Annotations.cpp
  lib/ApplyAttributes.cpp
  lib/BodySummary.cpp
  lib/CaptureChecks.cpp
  lib/Compiler.cpp
  lib/DeclQueue.cpp
  lib/DeviceCode.cpp
  lib/DeviceGlobals.cpp
  lib/FinishModule.cpp
  lib/FreeFunctions.cpp
  lib/HostABI.cpp
  lib/KernelAttributes.cpp
  lib/KernelEntry.cpp
  lib/KernelIdentity.cpp
  lib/LayoutSummary.cpp
  lib/Library.cpp
  lib/LikelyCaptures.cpp
  lib/Notes.cpp
  lib/Pass.cpp
  lib/PassOptions.cpp
  lib/Prelude/Precompile.cpp
  lib/Prelude/PrecompiledPrelude.cpp
  lib/Prelude/Prefix.cpp
  lib/Prelude/Prelude.cpp
  lib/SYCLAction.cpp
  lib/SharingTarget.cpp
  lib/SideCompiler.cpp
  lib/SourceUse.cpp
  lib/SpecializationConstants.cpp
  lib/WarningDirectives.cpp)
target_include_directories(ScytheFrontend PUBLIC include)
target_link_libraries(ScytheFrontend PUBLIC ScytheLLVM Stock::Clang)
precompile(ScytheFrontend ${llvm_support_headers} ${clang_frontend_headers})
