unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)

# libsycl exports none of its parsers, so its objects are linked as they are.
add_library(runtime-objects STATIC "$<TARGET_OBJECTS:sycl>"
            "$<FILTER:$<TARGET_OBJECTS:sycl-ls>,INCLUDE,program_file>")
set_target_properties(runtime-objects PROPERTIES LINKER_LANGUAGE CXX)

# Options from here come after LLVM's -fno-exceptions.
add_library(with-exceptions INTERFACE)
target_compile_options(with-exceptions INTERFACE -fexceptions)

function(add_checker name)
  add_executable(${name} ${ARGN} cache_entry.cpp filters.cpp image_table.cpp
                 parser.cpp section.cpp targets.cpp)
  foreach(folder libsycl libsycl/include llvm sycl-driver test)
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/${folder}")
  endforeach()
  target_include_directories(${name} PRIVATE "${PROJECT_BINARY_DIR}/include")
  target_compile_definitions(${name} PRIVATE
    "STORED_FILES=\"${PROJECT_SOURCE_DIR}/test/driver/Inputs\""
    "FAILED_INPUTS=\"${CMAKE_CURRENT_SOURCE_DIR}/Inputs\"")
  target_link_libraries(${name} PRIVATE ScytheDriver runtime-objects Stock::LLVM
                                        with-exceptions)
  precompile(${name} ${llvm_support_headers} llvm/IR/Module.h)
endfunction()

find_package(GTest REQUIRED)
add_checker(property-tests property_test.cpp)
target_link_libraries(property-tests PRIVATE GTest::gtest_main)
# It takes longer to optimise the checks than to run them.
target_compile_options(property-tests PRIVATE -O0)
gtest_discover_tests(property-tests)

# `python3 -m fuzz` builds this. Its own copies of the parsers, which are
# instrumented, take the place of the libraries'.
set(parsers
    libsycl/src/allow_list.cpp
    libsycl/src/decompress.cpp
    libsycl/src/device_filter.cpp
    libsycl/src/device_module.cpp
    libsycl/src/regex.cpp
    libsycl/src/settings.cpp
    libsycl/tools/program_file.cpp
    llvm/lib/Object/DeviceCode.cpp
    llvm/lib/Object/FindBundles.cpp
    llvm/lib/Object/HostFile.cpp
    llvm/lib/Object/KernelReport.cpp
    llvm/lib/Object/Manifest.cpp
    llvm/lib/Support/Cache.cpp
    llvm/lib/Target/DeviceCatalog.cpp
    llvm/lib/Target/DeviceConfigReader.cpp
    sycl-driver/lib/Inventory.cpp
    sycl-driver/lib/TargetNames.cpp
    sycl-driver/lib/Targets.cpp)
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/")
add_checker(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp ${parsers})
# LLVM's library has no information on the types that it defines.
set(instrumentation -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr
                    -fno-sanitize-recover=all -fprofile-instr-generate)
target_compile_options(fuzzer PRIVATE ${instrumentation} -fcoverage-mapping -O1
                                      -gline-tables-only -D_GLIBCXX_ASSERTIONS)
target_link_options(fuzzer PRIVATE ${instrumentation})
# clang-tidy would read each source twice.
set_target_properties(fuzzer PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
