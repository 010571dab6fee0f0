// One object links with the DLL or the static runtime, by either linker, and
// exceptions pass both ways between it and the runtime.
// REQUIRES: wine
// DEFINE: %{cxx} = %clangxx %{windows} -fsycl -fsycl-targets=native_cpu
// RUN: %{cxx} -std=c++20 -I%source_dir/test/e2e/support -c %s -o %t.o

// RUN: %{cxx} %t.o -fuse-ld=bfd -o %t.exe 2>&1 | count 0
// RUN: %{wine} %t.exe
// RUN: %{cxx} %t.o -fuse-ld=lld -o %t.exe 2>&1 | count 0
// RUN: %{wine} %t.exe
// RUN: llvm-readobj --coff-imports %t.exe | grep libsycl.dll

// RUN: %{cxx} %t.o -static -fuse-ld=bfd -o %t.exe
// RUN: %{wine} %t.exe
// RUN: %{cxx} %t.o -static -fuse-ld=lld -o %t.exe 2>&1 | count 0
// RUN: %{wine} %t.exe
// RUN: llvm-readobj --coff-imports %t.exe | not grep 'Name: lib'

// The DLL exports the SYCL interface alone.
// RUN: llvm-readobj --coff-exports \
// RUN:   %build_dir/lib/x86_64-w64-windows-gnu/libsycl.dll | grep Name: > %t.txt
// RUN: grep __scythe_register_module %t.txt
// RUN: not grep -Ev ' (__scythe_|_ZNK?4sycl|_ZT.*N4sycl9exception)' %t.txt
// RUN: not grep _impl[0-9] %t.txt

#include "check.hpp"

#include <sycl/sycl.hpp>

struct own_error {};

template <class Error, class Action, class Check>
static void check_throws(Action action, Check check) {
  try {
    action();
  } catch (const Error &error) {
    return check(error);
  }
  CHECK(!"an exception");
}

int main() {
  sycl::queue queue;
  auto misuse = [&] {
    queue.parallel_for(sycl::nd_range<1>(3, 2), [](sycl::nd_item<1>) {});
  };
  check_throws<sycl::exception>(misuse, [](const sycl::exception &error) {
    CHECK(error.code() == sycl::errc::nd_range);
    CHECK(error.category() == sycl::sycl_category());
  });
  check_throws<std::exception>(misuse, [](const std::exception &error) {
    CHECK(dynamic_cast<const sycl::exception *>(&error));
  });
  check_throws<own_error>(
      [] {
        sycl::device([](const sycl::device &) -> int { throw own_error(); });
      },
      [](own_error) {});

  // A frame of many pages must touch each in turn.
  int *sum = sycl::malloc_shared<int>(64, queue);
  queue
      .parallel_for(64,
                    [=](std::size_t i) {
                      volatile int large[50'000];
                      large[i] = 1;
                      large[49'999 - i] = 2;
                      sum[i] = large[i] + large[49'999 - i];
                    })
      .wait();
  CHECK(sum[0] == 3 && sum[63] == 3);
}
