// A name that no other file can spell must be launched in this one.

// RUN: not %clangxx -fsycl -fsycl-host-only -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:

#include <sycl/kernel.hpp>

class elsewhere;
namespace {
// CHECK: kernel-ids.cpp:[[@LINE+1]]:7: error: the id of kernel '(anonymous namespace)::absent' is asked for, but this file launches no kernel of that name
class absent;
} // namespace

bool same() {
  return sycl::get_kernel_id<elsewhere>() == sycl::get_kernel_id<absent>();
}
