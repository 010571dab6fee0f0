# Parsing other projects' headers would be most of the build's time. The lists
# hold none of Scythe's own, which so keep their warnings and their linting.

set(standard_headers
    algorithm array atomic chrono condition_variable deque functional map memory
    mutex optional set string thread unordered_map variant vector)
set(gtest_headers gmock/gmock.h gtest/gtest.h)
set(llvm_support_headers
    llvm/ADT/MapVector.h
    llvm/ADT/SetVector.h
    llvm/ADT/SmallVectorExtras.h
    llvm/ADT/StringExtras.h
    llvm/ADT/StringSet.h
    llvm/Support/Error.h
    llvm/Support/FileSystem.h
    llvm/Support/FormatVariadic.h
    llvm/Support/JSON.h
    llvm/Support/MemoryBuffer.h
    llvm/Support/Path.h)
set(llvm_ir_headers
    llvm/ADT/PostOrderIterator.h
    llvm/Analysis/LoopInfo.h
    llvm/Analysis/TargetLibraryInfo.h
    llvm/Analysis/ValueTracking.h
    llvm/IR/Dominators.h
    llvm/IR/IRBuilder.h
    llvm/IR/InstIterator.h
    llvm/IR/IntrinsicInst.h
    llvm/IR/Module.h
    llvm/IR/PassManager.h
    llvm/IR/PatternMatch.h
    llvm/Target/TargetMachine.h
    llvm/Transforms/Utils/BasicBlockUtils.h
    llvm/Transforms/Utils/Cloning.h
    llvm/Transforms/Utils/Local.h)
set(clang_driver_headers
    clang/Driver/Compilation.h clang/Driver/Driver.h clang/Driver/ToolChain.h
    clang/Options/Options.h)
set(clang_frontend_headers
    clang/AST/ASTContext.h
    clang/AST/Attr.h
    clang/AST/DeclTemplate.h
    clang/AST/ExprCXX.h
    clang/Frontend/CompilerInstance.h
    clang/Lex/Preprocessor.h
    clang/Sema/Sema.h)

function(precompile target)
  list(TRANSFORM ARGN REPLACE ".+" "<\\0>" OUTPUT_VARIABLE headers)
  target_precompile_headers(${target} PRIVATE ${headers})
  # Or ccache would find each one new.
  target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
endfunction()
