# What an installation holds. The build tree gets the same layout, so that it
# serves as one. The component `runtime` is all that a compiled program needs.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME toolchain)

# Copies a file into the build tree, filling it in if it is a template, and
# installs that copy.
function(ship source destination)
  set(mode COPYONLY)
  if(source MATCHES "\\.in$")
    set(mode @ONLY)
  endif()
  configure_file("${source}" "${destination}" ${mode})
  cmake_path(GET destination PARENT_PATH folder)
  install(FILES "${PROJECT_BINARY_DIR}/${destination}" DESTINATION "${folder}"
          PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ ${ARGN})
endfunction()
set(executable OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)

# Builds what is installed, and no test.
add_custom_target(shipped)
add_dependencies(shipped scythe-clang sycl-ls sycl-msvc)

# The programs and the library. No run path leads outside the tree, but LLVM's.
set_property(TARGET scythe-clang PROPERTY INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
set_property(TARGET sycl-ls PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
# Else CMake pads the path with an empty entry, which is the working directory.
set_property(TARGET scythe-clang sycl-ls PROPERTY BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS scythe-clang RUNTIME DESTINATION bin)
install(TARGETS sycl sycl-ls
        RUNTIME DESTINATION bin COMPONENT runtime
        LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_COMPONENT toolchain)
foreach(name IN ITEMS clang clang-cl scythe++ sycl-inspect sycl-post-link)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/bin/${name}" DESTINATION bin)
endforeach()
foreach(linker IN ITEMS ld ld.bfd ld.gold ld.lld ld.mold lld-link)
  ship(cmake/package/linker.in libexec/scythe/${linker} ${executable})
endforeach()

install(DIRECTORY libsycl/include/ "${PROJECT_BINARY_DIR}/include/scythe"
        DESTINATION include)

# Windows, as far as it has been built.
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/${windows_triple}" "${msvc_dir}"
        DESTINATION lib OPTIONAL)
if(SCYTHE_MINGW)
  add_dependencies(shipped sycl-windows)
  ship(cmake/scythe-wine.in bin/scythe-wine ${executable})
  install(CODE "
    set(folder \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/${windows_triple}\")
    file(GLOB programs \"\${folder}/*.dll\" \"\${folder}/*.exe\")
    if(programs AND CMAKE_INSTALL_DO_STRIP)
      execute_process(COMMAND [[${LLVM_TOOLS_BINARY_DIR}/llvm-strip]] \${programs}
                      COMMAND_ERROR_IS_FATAL ANY)
    endif()")
endif()

# CMake.
list(JOIN llvm_packages " " llvm_packages_text)
file(STRINGS libsycl/include/sycl/detail/features.hpp sycl_compiler_version
     REGEX "define __SYCL_COMPILER_VERSION")
string(REGEX MATCH "[0-9]+" sycl_compiler_version "${sycl_compiler_version}")

foreach(file IN ITEMS scythe-toolchain.cmake scythe-windows-toolchain.cmake)
  ship(cmake/${file} share/scythe/${file})
endforeach()
foreach(file IN ITEMS ScytheCompiler.cmake ScytheConfig.cmake ScytheFlags.cmake
                      ScytheTargets.cmake probe.cpp)
  ship(cmake/package/${file} lib/cmake/Scythe/${file})
endforeach()
ship(cmake/package/ScytheToolchain.cmake.in lib/cmake/Scythe/ScytheToolchain.cmake)
ship(cmake/package/IntelSYCLConfig.cmake.in lib/cmake/IntelSYCL/IntelSYCLConfig.cmake)
ship(cmake/package/IntelSYCLConfigVersion.cmake
     lib/cmake/IntelSYCL/IntelSYCLConfigVersion.cmake)
set(version_file "${PROJECT_BINARY_DIR}/lib/cmake/Scythe/ScytheConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES "${version_file}" DESTINATION lib/cmake/Scythe)

# Editors.
ship(cmake/package/clang++.cfg bin/clang++.cfg)
ship(examples/.clangd share/scythe/.clangd)
ship(utils/sycl_tidy.py bin/sycl-tidy ${executable})

# The examples and the manual.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/examples"
     "${PROJECT_BINARY_DIR}/share/scythe/examples" SYMBOLIC)
install(DIRECTORY examples DESTINATION share/scythe PATTERN "build" EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/scythe)
# The manual's links expect the examples beside it.
set(examples_link "${PROJECT_BINARY_DIR}/CMakeFiles/examples")
file(CREATE_LINK ../../scythe/examples "${examples_link}" SYMBOLIC)
install(FILES README.md CONTRIBUTING.md "${examples_link}"
        DESTINATION share/doc/scythe)
