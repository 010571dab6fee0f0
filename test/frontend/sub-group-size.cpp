// reqd_sub_group_size reaches the image from wherever SYCL lets it stand.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=spir64,nvptx64 -Wall -Werror -fPIC \
// RUN:   -shared %s --save-temps -o lib
// RUN: %python %S/Inputs/list_sizes.py lib-spir64-*.split.ll | FileCheck %s

// A target that lacks the size leaves the kernel out.
// RUN: %python %S/Inputs/list_sizes.py lib-nvidia*.split.ll \
// RUN:   | FileCheck %s --check-prefix=NVIDIA --implicit-check-not=:
// NVIDIA: in_template<32>: 32
// NVIDIA: plain: none

#include "Inputs/launch.hpp"

// CHECK: after<4>: 4
template <int Size>
struct after {
  void operator()() const [[sycl::reqd_sub_group_size(Size)]] {}
};

// CHECK-NEXT: before<16>: 16
template <int Size>
struct before {
  [[sycl::reqd_sub_group_size(Size)]] void operator()() const {}
};

// CHECK-NEXT: in_generic_lambda: 64
class in_generic_lambda;

// CHECK-NEXT: in_template<16>: 16
// CHECK-NEXT: in_template<32>: 32
template <int Size>
class in_template;

template <int Half>
void launch_template() {
  constexpr int size = 2 * Half;
  launch<in_template<size>>([]() [[intel::reqd_sub_group_size(size)]] {});
}

// CHECK-NEXT: of_generic_lambda<4>: 4
template <int Size>
class of_generic_lambda;

template <int Size>
void launch_generic() {
  launch<of_generic_lambda<Size>>([](auto...)
                                      [[sycl::reqd_sub_group_size(Size)]] {});
}

// CHECK-NEXT: of_pack<4>: 4
// CHECK-NEXT: of_pack<8>: 8
template <int Size>
class of_pack;

template <int... Sizes>
void launch_each() {
  (launch<of_pack<Sizes>>([]() [[sycl::reqd_sub_group_size(Sizes)]] {}), ...);
}

// CHECK-NEXT: on_lambda: 8
class on_lambda;

// CHECK-NEXT: plain: none
class plain;

void launch_all() {
  launch(after<4>());
  launch(before<16>());
  [](auto text) {
    launch<in_generic_lambda>(
        []() [[sycl::reqd_sub_group_size(8 * sizeof(text))]] {});
  }("");
  launch_template<8>();
  launch_template<16>();
  launch_generic<4>();
  launch_each<4, 8>();
  launch<on_lambda>([]() [[sycl::reqd_sub_group_size(8)]] {});
  launch<plain>([] {});
}
