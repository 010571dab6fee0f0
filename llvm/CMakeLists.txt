set(generated "${PROJECT_BINARY_DIR}/generated")

add_executable(scythe-tblgen utils/DeviceTableEmitter.cpp)
# The archive by path: its CMake target would bring a second copy of Support.
target_link_libraries(scythe-tblgen PRIVATE "$<TARGET_FILE:LLVMTableGen>"
                                            Stock::LLVM)
set_target_properties(scythe-tblgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                               "${CMAKE_CURRENT_BINARY_DIR}")

set(table_source
    "${CMAKE_CURRENT_SOURCE_DIR}/include/scythe/Target/DeviceConfigFile.td")
set(table "${generated}/scythe/Target/DeviceConfigFile.inc")
file(MAKE_DIRECTORY "${generated}/scythe/Target")
add_custom_command(
  OUTPUT "${table}"
  COMMAND scythe-tblgen "${table_source}" -o "${table}" --write-if-changed
  DEPENDS scythe-tblgen "${table_source}"
  VERBATIM)
# A public header, so it goes beside <sycl/...>.
set(architectures "${PROJECT_BINARY_DIR}/include/scythe/architectures.inc")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/scythe")
add_custom_command(
  OUTPUT "${architectures}"
  COMMAND scythe-tblgen --architectures "${table_source}" -o "${architectures}"
          --write-if-changed
  DEPENDS scythe-tblgen "${table_source}"
  VERBATIM)
add_custom_target(scythe-device-table DEPENDS "${table}" "${architectures}")

# The image format and the device table: all that libsycl shares with the
# compiler.
add_library(ScytheFormat INTERFACE)
target_include_directories(ScytheFormat INTERFACE include "${generated}")
add_dependencies(ScytheFormat scythe-device-table)

add_library(
  ScytheLLVM STATIC
  lib/IR/AccessPatterns.cpp
  lib/IR/AddressSanitizer.cpp
  lib/IR/Aspects.cpp
  lib/IR/DeviceGlobals.cpp
  lib/IR/Kernel.cpp
  lib/IR/MathFunctions.cpp
  lib/IR/LocalVariables.cpp
  lib/IR/ModuleFlags.cpp
  lib/IR/Primitives.cpp
  lib/IR/Reachability.cpp
  lib/IR/Services.cpp
  lib/IR/SourceLines.cpp
  lib/IR/Tuning.cpp
  lib/IR/WideConversions.cpp
  lib/Link/BuildImages.cpp
  lib/Link/Bundle.cpp
  lib/Link/DeviceLink.cpp
  lib/Link/HostLink.cpp
  lib/Link/HostObjects.cpp
  lib/Link/LinkCache.cpp
  lib/Link/LinkerArguments.cpp
  lib/Link/LinkerInputs.cpp
  lib/Link/LinkPlan.cpp
  lib/Link/LinkStage.cpp
  lib/Link/PostLink.cpp
  lib/Link/Progress.cpp
  lib/Link/Tasks.cpp
  lib/Link/TrialLink.cpp
  lib/Link/Wrapper.cpp
  lib/Object/DeviceCode.cpp
  lib/Object/FindBundles.cpp
  lib/Object/HostFile.cpp
  lib/Object/KernelReport.cpp
  lib/Object/Manifest.cpp
  lib/Support/Cache.cpp
  lib/Support/CacheKey.cpp
  lib/Support/Files.cpp
  lib/Support/Janitor.cpp
  lib/Support/Jobserver.cpp
  lib/Support/Process.cpp
  lib/Support/ResponseFiles.cpp
  lib/Support/Signals.cpp
  lib/Support/SourceError.cpp
  lib/Support/Table.cpp
  lib/Support/TemporaryFiles.cpp
  lib/Support/TimeTrace.cpp
  lib/Support/ToolOutput.cpp
  lib/Support/Warnings.cpp
  lib/Target/Backend.cpp
  lib/Target/CodeGen.cpp
  lib/Target/DeviceCatalog.cpp
  lib/Target/DeviceConfigReader.cpp
  lib/Target/Expansions.cpp
  lib/Target/GridBackend.cpp
  lib/Target/LowerMath.cpp
  lib/Target/PlainConstants.cpp
  lib/Target/PrintDeviceTable.cpp
  lib/Target/Printf.cpp
  lib/Target/SmallFloats.cpp
  lib/Target/VendorTools.cpp
  lib/Target/WorkItemLowering.cpp
  lib/Transforms/AllocateStaticMemory.cpp
  lib/Transforms/AnswerQuestions.cpp
  lib/Transforms/ApplyKernelAttributes.cpp
  lib/Transforms/CheckDeviceCode.cpp
  lib/Transforms/DropVirtualTables.cpp
  lib/Transforms/InlinePrimitiveUsers.cpp
  lib/Transforms/LowerAtomics.cpp
  lib/Transforms/LowerComputedGotos.cpp
  lib/Transforms/LowerGroupScope.cpp
  lib/Transforms/LowerKernels.cpp
  lib/Transforms/LowerPrintf.cpp
  lib/Transforms/LowerServices.cpp
  lib/Transforms/LowerWorkGroupStatics.cpp
  lib/Transforms/PruneToKernels.cpp
  lib/Transforms/RedirectAssertAndPrintf.cpp
  lib/Transforms/ReplaceLibraryCalls.cpp
  lib/Transforms/Tuning/Coarsen.cpp
  lib/Transforms/Tuning/Lockstep.cpp
  lib/Transforms/Tuning/TuneKernels.cpp)
foreach(target AMDGCN CPU NVPTX SPIRV)
  add_subdirectory(lib/Target/${target})
endforeach()
target_link_libraries(ScytheLLVM PUBLIC ScytheFormat Stock::LLVM)
precompile(ScytheLLVM ${llvm_support_headers} ${llvm_ir_headers})
target_compile_definitions(
  ScytheLLVM PUBLIC "SCYTHE_LLVM_BIN_DIR=\"${LLVM_TOOLS_BINARY_DIR}\"")

add_library(ScythePasses MODULE plugin/PassPlugin.cpp)
target_link_libraries(ScythePasses PRIVATE ScytheLLVM)
set_target_properties(ScythePasses PROPERTIES PREFIX "")
