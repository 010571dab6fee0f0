// What the stand-in drivers are made of. They end the test on a call that the
// real driver would refuse or that would corrupt memory.

#ifndef SCYTHE_TEST_FAKE_DRIVER_INTERNALS_HPP
#define SCYTHE_TEST_FAKE_DRIVER_INTERNALS_HPP

#include "fake_driver.hpp"
#include "fake_hooks.hpp"

#include <mutex>
#include <optional>
#include <set>
#include <utility>

/// For a query, which stays out of the list of calls.
#define ENTER_QUERY()                                                          \
  if (int error = fake_driver_hooks()->intercept(__func__))                    \
  return failure(error)

#define ENTER()                                                                \
  std::lock_guard lock(driver().mutex);                                        \
  if (int error = enter(__func__))                                             \
  return error

#define ENTER_CONTEXT()                                                        \
  ENTER();                                                                     \
  REQUIRE(current_device != no_device)

namespace fake_driver {

inline constexpr int no_device = -1;
inline constexpr int error_invalid_value = 1;
inline constexpr int error_not_found = 500;
inline constexpr int error_not_ready = 600;

enum class kind { stream, event, module, function };

struct object {
  kind is;
  int device;
  /// A module's, as in a launch.
  std::string image;
  /// A function's one kernel, or all of a module's. Text has any that is asked
  /// for.
  std::optional<std::vector<kernel_facts>> kernels = {};
  object *module = nullptr;
  int max_dynamic_shared = 0;
  bool is_timed = false;
  bool is_recorded = false;
};

struct driver_internals : driver_state {
  struct allocation {
    std::size_t bytes;
    bool is_on_host;
  };

  std::mutex mutex;
  std::map<object *, kind> objects;
  std::map<char *, allocation> allocations;
  /// A device, and one whose memory it may use.
  std::set<std::pair<int, int>> peers;
};

driver_internals &driver();
extern thread_local int last_error;

/// Logs a call, and gives the error that the test wants from it.
int enter(const char *function);
/// Leaves the error for hipGetLastError, as ROCm 7 does.
int failure(int error);
/// The same, and prints why.
int refuse(int error, const std::string &reason);
object *create(kind is, std::string image = {});
/// Whether it is live, and belongs to the current device.
bool is_usable(object *handle, kind is);
/// The same for a stream, which may also be a default one.
bool is_usable_stream(object *handle);
bool is_default_stream(object *handle);
int launch_kernel(object *function, std::array<unsigned, 3> grid,
                  std::array<unsigned, 3> block, unsigned shared_bytes,
                  object *stream, void **parameters, void **extra);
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
/// What a poll of an event gives before it is reached.
int not_ready();
/// The driver's error, or 0.
int check_launch(const launch &work, const object &function);

} // namespace fake_driver

#endif
