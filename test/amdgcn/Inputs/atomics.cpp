// A kernel for each case in the memory that -DPLACE= names. atomics.hip has the
// twins.

#include "atomic_cases.hpp"

#include <sycl/sycl.hpp>

template <sycl::memory_order Order>
using order = std::integral_constant<sycl::memory_order, Order>;
struct relaxed : order<sycl::memory_order::relaxed> {};
struct acquire : order<sycl::memory_order::acquire> {};
struct release : order<sycl::memory_order::release> {};
struct acq_rel : order<sycl::memory_order::acq_rel> {};
struct seq_cst : order<sycl::memory_order::seq_cst> {};

template <sycl::memory_scope Scope>
using scope = std::integral_constant<sycl::memory_scope, Scope>;
struct work_item : scope<sycl::memory_scope::work_item> {};
struct sub_group : scope<sycl::memory_scope::sub_group> {};
struct work_group : scope<sycl::memory_scope::work_group> {};
struct device : scope<sycl::memory_scope::device> {};
struct whole_system : scope<sycl::memory_scope::system> {};

template <class Operation, class Order, class Scope, class T>
T operate(T *object, T operand) {
  constexpr sycl::memory_order order = Order::value;
  // In the generic address space, so that the compiler must find the real one.
  const sycl::atomic_ref<T, relaxed::value, Scope::value> atomic(*object);
  T result = 0;
  if constexpr (std::is_same_v<Operation, fence>)
    sycl::atomic_fence(order, Scope::value);
  else if constexpr (std::is_same_v<Operation, load>)
    result = atomic.load(order);
  else if constexpr (std::is_same_v<Operation, store>)
    atomic.store(operand, order);
  else if constexpr (std::is_same_v<Operation, compare_exchange>)
    atomic.compare_exchange_strong(result, operand, order);
  else if constexpr (std::is_same_v<Operation, exchange>)
    result = atomic.exchange(operand, order);
  else if constexpr (std::is_same_v<Operation, fetch_add>)
    result = atomic.fetch_add(operand, order);
  else if constexpr (std::is_same_v<Operation, fetch_and>)
    result = atomic.fetch_and(operand, order);
  else if constexpr (std::is_same_v<Operation, fetch_or>)
    result = atomic.fetch_or(operand, order);
  else if constexpr (std::is_same_v<Operation, fetch_xor>)
    result = atomic.fetch_xor(operand, order);
  else if constexpr (std::is_same_v<Operation, fetch_min>)
    result = atomic.fetch_min(operand, order);
  else
    result = atomic.fetch_max(operand, order);
  return result;
}

template <class Operation, class T, class Order, class Scope, class Place>
class atomic;

struct context {
  sycl::handler &cgh;
  sycl::nd_range<1> space;
  void *memory;
};

template <class Operation, class T, class Order, class Scope, class Place>
struct launch {
  static void run(const context &from) {
    const sycl::local_accessor<T> local_data(1024, from.cgh);
    T *global_data = static_cast<T *>(from.memory);
    from.cgh.parallel_for<atomic<Operation, T, Order, Scope, Place>>(
        from.space, [=](sycl::nd_item<1> item) {
          between_accesses<Place>(
              global_data, &local_data[0], item.get_local_id(0),
              [](T *object, T operand) {
                return operate<Operation, Order, Scope>(object, operand);
              });
        });
  }
};

void launch_all(const context &from) {
  atomic_cases<launch, PLACE, context>(from).run();
}
