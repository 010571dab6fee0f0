# An object library: KernelAttributes.cpp registers itself with Clang.
add_library(ScytheFrontend OBJECT lib/Compiler.cpp lib/KernelAttributes.cpp
                                  lib/KernelIdentity.cpp lib/LayoutSummary.cpp)
target_include_directories(ScytheFrontend PUBLIC include)
target_link_libraries(ScytheFrontend PUBLIC ScytheLLVM Stock::Clang)
