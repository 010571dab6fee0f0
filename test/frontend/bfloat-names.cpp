// The CPU's device pass can name a function that takes a __bf16.
// RUN: %clangxx -fsycl -fsycl-targets=native_cpu -fsycl-device-only -S %s -o - \
// RUN:   | FileCheck %s
// CHECK: define {{.*}} @_Z4sameDF16b(

#include <sycl/detail/attributes.hpp>

SYCL_EXTERNAL __bf16 same(__bf16 value) { return value; }
