// The twins of atomics.cpp. HIP's atomicAdd and its kin call these built-ins,
// with the relaxed order only.

#include "atomic_cases.hpp"

#include <hip/hip_runtime.h>

template <int Order, int OnFailure>
struct order {
  static constexpr int value = Order, on_failure = OnFailure;
};
struct relaxed : order<__ATOMIC_RELAXED, __ATOMIC_RELAXED> {};
struct acquire : order<__ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE> {};
struct release : order<__ATOMIC_RELEASE, __ATOMIC_RELAXED> {};
struct acq_rel : order<__ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE> {};
struct seq_cst : order<__ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST> {};

template <int Scope, int OfFence>
struct scope {
  static constexpr int value = Scope, of_fence = OfFence;
};
struct work_item
    : scope<__HIP_MEMORY_SCOPE_SINGLETHREAD, __MEMORY_SCOPE_SINGLE> {};
struct sub_group : scope<__HIP_MEMORY_SCOPE_WAVEFRONT, __MEMORY_SCOPE_WVFRNT> {
};
struct work_group : scope<__HIP_MEMORY_SCOPE_WORKGROUP, __MEMORY_SCOPE_WRKGRP> {
};
struct device : scope<__HIP_MEMORY_SCOPE_AGENT, __MEMORY_SCOPE_DEVICE> {};
struct whole_system : scope<__HIP_MEMORY_SCOPE_SYSTEM, __MEMORY_SCOPE_SYSTEM> {
};

template <class Operation, class Order, class Scope, class T>
__device__ T operate(T *object, T operand) {
  constexpr int order = Order::value, scope = Scope::value;
  T result = 0;
  if constexpr (std::is_same_v<Operation, fence>)
    __scoped_atomic_thread_fence(order, Scope::of_fence);
  else if constexpr (std::is_same_v<Operation, load>)
    result = __hip_atomic_load(object, order, scope);
  else if constexpr (std::is_same_v<Operation, store>)
    __hip_atomic_store(object, operand, order, scope);
  else if constexpr (std::is_same_v<Operation, compare_exchange>)
    __hip_atomic_compare_exchange_strong(object, &result, operand, order,
                                         Order::on_failure, scope);
  else if constexpr (std::is_same_v<Operation, exchange>)
    result = __hip_atomic_exchange(object, operand, order, scope);
  else if constexpr (std::is_same_v<Operation, fetch_add>)
    result = __hip_atomic_fetch_add(object, operand, order, scope);
  else if constexpr (std::is_same_v<Operation, fetch_and>)
    result = __hip_atomic_fetch_and(object, operand, order, scope);
  else if constexpr (std::is_same_v<Operation, fetch_or>)
    result = __hip_atomic_fetch_or(object, operand, order, scope);
  else if constexpr (std::is_same_v<Operation, fetch_xor>)
    result = __hip_atomic_fetch_xor(object, operand, order, scope);
  else if constexpr (std::is_same_v<Operation, fetch_min>)
    result = __hip_atomic_fetch_min(object, operand, order, scope);
  else
    result = __hip_atomic_fetch_max(object, operand, order, scope);
  return result;
}

/// Like a local_accessor, the local data starts where the launch says.
template <class Operation, class T, class Order, class Scope, class Place>
__global__ void atomic(T *global_data, unsigned first_block) {
  extern __shared__ uint4 blocks[];
  between_accesses<Place>(
      global_data, reinterpret_cast<T *>(blocks + first_block), threadIdx.x,
      [](T *object, T operand) {
        return operate<Operation, Order, Scope>(object, operand);
      });
}

template <class Operation, class T, class Order, class Scope, class Place>
struct launch {
  static void run(void *memory) {
    atomic<Operation, T, Order, Scope, Place>
        <<<1, 64, 1024 * sizeof(T)>>>(static_cast<T *>(memory), 0);
  }
};

void launch_all(void *memory) {
  atomic_cases<launch, PLACE, void *>(memory).run();
}
