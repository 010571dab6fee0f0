set(SCYTHE_OPENCL_VENDORS "$ENV{OCL_ICD_VENDORS}" CACHE PATH
    "OCL_ICD_VENDORS for tests and benchmarks; empty for the system's drivers")

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_program(SCYTHE_LIT lit REQUIRED
             HINTS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)

find_program(SCYTHE_MOLD mold ${required})
find_program(SCYTHE_SPIRV_VAL spirv-val ${required})
# The last release with gfx940 and gfx941.
find_program(SCYTHE_LLC_19 llc-19 ${required})
find_program(SCYTHE_PTXAS ptxas ${required}
             HINTS ENV CUDA_PATH
             PATHS /usr/local/cuda PATH_SUFFIXES bin)
# Where the compiler looks. A ptxas may be a wrapper, or installed on its own.
file(REAL_PATH "${SCYTHE_PTXAS}" real_ptxas)
cmake_path(GET real_ptxas PARENT_PATH cuda_bin)
find_file(SCYTHE_LIBDEVICE libdevice.10.bc ${required} NO_DEFAULT_PATH
          HINTS ENV CUDA_PATH "${cuda_bin}/.."
          PATHS /usr/local/cuda /usr/lib/cuda PATH_SUFFIXES nvvm/libdevice)
find_path(SCYTHE_ROCM_DEVICE_LIBS ocml.bc ${required}
          HINTS ENV ROCM_PATH
          PATHS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}" /opt/rocm
          PATH_SUFFIXES amdgcn/bitcode)

# What harness/build_tree.py reads.
configure_file(tools.ini.in tools.ini @ONLY)

# CTest hides the output of a test that passes, so the suites write down what
# each back end did and what they left out, and CTest prints that last.
set(summary_log "${CMAKE_CURRENT_BINARY_DIR}/summary.txt")
set(not_run_log "${CMAKE_CURRENT_BINARY_DIR}/not-run.txt")
configure_file(CTestCustom.cmake.in "${PROJECT_BINARY_DIR}/CTestCustom.cmake"
               @ONLY)

add_subdirectory(unit)
add_subdirectory(fuzz)

# Any further arguments go to lit.
function(add_lit_suite name folder)
  add_test(NAME ${name}
           COMMAND Python3::Interpreter "${SCYTHE_LIT}" --verbose
                   "--param=build_dir=${PROJECT_BINARY_DIR}"
                   "--param=summary_log=${summary_log}"
                   "--param=not_run_log=${not_run_log}" ${ARGN}
                   "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  # lit already uses every core.
  set_tests_properties(${name} PROPERTIES LABELS lit RUN_SERIAL ON TIMEOUT 2400)
endfunction()

foreach(suite IN ITEMS driver frontend passes amdgcn link e2e hip selection tools
                       projects windows contracts faults differential load)
  add_lit_suite(${suite} ${suite})
endforeach()
# Wine runs the CPU's code alone. The other targets differ from Linux's only in
# their data model, so they are built where that is under test.
set(data_model "e2e/(4.12|4.14|5|legalizer|linking)")
add_lit_suite(e2e-windows e2e --param=host=windows "--filter=${data_model}")
add_lit_suite(e2e-windows-cpu e2e --param=host=windows
              --param=sycl_targets=native_cpu "--filter-out=${data_model}")
