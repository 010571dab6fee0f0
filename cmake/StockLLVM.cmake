# Finds stock LLVM and Clang 22, and defines the targets Stock::LLVM and
# Stock::Clang for their shared libraries.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_library(SCYTHE_CLANG_LIBRARY clang-cpp REQUIRED
             HINTS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)

add_library(Stock::LLVM INTERFACE IMPORTED)
target_include_directories(Stock::LLVM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(Stock::LLVM INTERFACE -fno-exceptions)
target_link_libraries(Stock::LLVM INTERFACE LLVM)

add_library(Stock::Clang INTERFACE IMPORTED)
target_link_libraries(Stock::Clang INTERFACE "${SCYTHE_CLANG_LIBRARY}"
                                             Stock::LLVM)
