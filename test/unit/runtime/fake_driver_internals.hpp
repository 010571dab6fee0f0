// What the stand-in drivers are made of. They end the test on a call that the
// real driver would refuse or that would corrupt memory.

#ifndef SCYTHE_TEST_FAKE_DRIVER_INTERNALS_HPP
#define SCYTHE_TEST_FAKE_DRIVER_INTERNALS_HPP

#include "fake_driver.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <utility>

#define REQUIRE(condition)                                                     \
  do {                                                                         \
    if (!(condition)) {                                                        \
      std::fprintf(stderr, "%s: not true: %s\n", __func__, #condition);        \
      std::abort();                                                            \
    }                                                                          \
  } while (false)

#define ENTER()                                                                \
  std::lock_guard lock(driver().mutex);                                        \
  if (int error = enter(__func__))                                             \
  return error

#define ENTER_CONTEXT()                                                        \
  ENTER();                                                                     \
  REQUIRE(current_device != no_device)

namespace fake_driver {

inline constexpr int no_device = -1;

enum class kind { stream, event, module, function };

struct object {
  kind is;
  int device;
  /// A module's image, or a function's symbol.
  std::string text;
  object *module = nullptr;
  int max_dynamic_shared = 0;
  bool is_timed = false;
  bool is_recorded = false;
};

struct driver_internals : driver_state {
  std::mutex mutex;
  std::map<object *, kind> objects;
  /// Whether each is host memory.
  std::map<void *, bool> allocations;
  /// A device, and one whose memory it may use.
  std::set<std::pair<int, int>> peers;
};

driver_internals &driver();

/// Logs a call, and gives the error that the test wants from it.
int enter(const char *function);
object *create(kind is, std::string text = {});
/// Whether it is live, and belongs to the current device.
bool is_usable(object *handle, kind is);
int copy(char *to, const char *from, std::size_t bytes, object *stream);
int set_peer_access(int peer, bool enabled);

template <class T, class Value>
int answer(T *result, Value value) {
  *result = value;
  return 0;
}

// Each vendor defines these.

extern thread_local int current_device;
/// The dynamic shared memory that a kernel may have without asking.
extern const int initial_shared_limit;
std::string name_of(int device);
bool is_within_grid_limits(const launch &work);

} // namespace fake_driver

#endif
