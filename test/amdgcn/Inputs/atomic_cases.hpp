// The atomic operations that atomics.cpp and atomics.hip each make a kernel of.
// Both define these tags, which name the kernels.

#ifndef SCYTHE_TEST_ATOMIC_CASES_HPP
#define SCYTHE_TEST_ATOMIC_CASES_HPP

#include <cstddef>
#include <cstdint>
#include <type_traits>

struct relaxed;
struct acquire;
struct release;
struct acq_rel;
struct seq_cst;

struct work_item;
struct sub_group;
struct work_group;
struct device;
struct whole_system;

struct load;
struct store;
struct exchange;
struct compare_exchange;
struct fetch_add;
struct fetch_and;
struct fetch_or;
struct fetch_xor;
struct fetch_min;
struct fetch_max;
struct fence;

/// Where the object is. Every work-item has its own, except for the counter.
struct global;
struct local;
struct global_counter;

/// Calls operate(object, operand) after stores that a release must wait for,
/// and before loads that an acquire must hold back, in both kinds of memory.
template <class Place, class T, class Operation>
constexpr void between_accesses(T *global_data, T *local_data, unsigned self,
                                Operation operate) {
  constexpr std::size_t objects = 128;
  global_data[self] = 1;
  local_data[self] = 2;
  T *data = std::is_same_v<Place, local> ? local_data : global_data;
  const unsigned index = std::is_same_v<Place, global_counter> ? 0 : self;
  const T result = operate(&data[objects + index], T(3));
  global_data[self] = result + global_data[self / 2] + local_data[self / 2];
}

/// Calls Launch<Operation, T, Order, Scope, Place>::run(context) for each case.
template <template <class...> class Launch, class Place, class Context>
class atomic_cases {
public:
  explicit atomic_cases(const Context &context) : context_(context) {}

  void run() const {
    orders_and_scopes();
    operators_and_types();
    if constexpr (std::is_same_v<Place, global>) {
      in_every_order<fence, int>();
      Launch<fetch_add, int, relaxed, device, global_counter>::run(context_);
    }
  }

private:
  void orders_and_scopes() const {
    in_every_scope<load, int, relaxed, acquire, seq_cst>();
    in_every_scope<store, int, relaxed, release, seq_cst>();
    in_every_order<compare_exchange, int>();
    in_every_order<fetch_add, int>();
    in_every_order<fetch_add, float>();
  }

  void operators_and_types() const {
    relaxed_only<int, exchange, fetch_and, fetch_or, fetch_xor, fetch_min,
                 fetch_max>();
    relaxed_only<unsigned, fetch_min, fetch_max>();
    relaxed_only<std::int64_t, load, store, compare_exchange, exchange,
                 fetch_add, fetch_and, fetch_or, fetch_xor, fetch_min,
                 fetch_max>();
    relaxed_only<std::uint64_t, fetch_min, fetch_max>();
    relaxed_only<float, fetch_min, fetch_max>();
    relaxed_only<double, fetch_add, fetch_min, fetch_max>();
  }

  /// The operator and the type decide between an instruction and a loop, and in
  /// global memory so may the scope. The order only adds what is around either.
  template <class T, class... Operations>
  void relaxed_only() const {
    if constexpr (std::is_same_v<Place, global>)
      (in_scopes<Operations, T, relaxed, device, whole_system>(), ...);
    else
      (in_scopes<Operations, T, relaxed, work_group>(), ...);
  }

  template <class Operation, class T>
  void in_every_order() const {
    in_every_scope<Operation, T, relaxed, acquire, release, acq_rel, seq_cst>();
  }

  template <class Operation, class T, class... Orders>
  void in_every_scope() const {
    (in_scopes<Operation, T, Orders, work_item, sub_group, work_group, device,
               whole_system>(),
     ...);
  }

  template <class Operation, class T, class Order, class... Scopes>
  void in_scopes() const {
    (Launch<Operation, T, Order, Scopes, Place>::run(context_), ...);
  }

  Context context_;
};

#ifndef PLACE
#define PLACE global
#endif

#endif
