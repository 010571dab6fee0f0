// Runs a workload on a stand-in driver once for each call that it makes there,
// and fails that call. Each step of the workload must then give right results
// or report the driver's error.
//
//   fail_each_call cuda|hip|opencl DRIVER WORKLOAD STRIDE
//
// Every call fails once. The other kinds of fault start at every STRIDEth.

#include "backends/cuda/cuda_api.hpp"
#include "backends/hip/hip_api.hpp"
#include "backends/opencl/opencl_api.hpp"
#include "fault_workload.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>
#include <string_view>
#include <thread>

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using fake_driver::object_counts;
using names = std::vector<std::string_view>;

constexpr unsigned seconds_until_hung = 120;

struct fault {
  const char *title;
  int error;
  /// Every later call fails too, as after a device's fault.
  bool is_lasting;
  bool is_out_of_memory;
  bool has_pool;
};

struct backend {
  names entry_points;
  /// A message has the driver's error if it holds one of these.
  names signs;
  std::vector<fault> faults;
  /// How many idle ones it keeps then depends on the path taken.
  bool reuses_events = true;
};

#define FIRST_NAME(member, symbol, ...) #symbol,
#define SECOND_NAME(member, cuda, hip, ...) #hip,

const std::vector<fault> gpu_faults = {
    {"once", 999, false, false, false},
    {"for lack of memory", 2, false, true, true},
    {"for good", 999, true, false, true}};

const std::map<std::string_view, backend> backends = {
    {"cuda",
     {{SCYTHE_MODULE_API(FIRST_NAME) SCYTHE_OPTIONAL_MODULE_API(FIRST_NAME)
           SCYTHE_CUDA_API(FIRST_NAME) SCYTHE_OPTIONAL_CUDA_API(FIRST_NAME)},
      {"CUDA_ERROR_FAKE", "CUDA error 999"},
      gpu_faults}},
    {"hip",
     {{SCYTHE_MODULE_API(SECOND_NAME) SCYTHE_OPTIONAL_MODULE_API(SECOND_NAME)
           SCYTHE_HIP_API(FIRST_NAME) SCYTHE_OPTIONAL_HIP_API(FIRST_NAME)
               SCYTHE_HIP_TEXT_API(FIRST_NAME) "hipGetDevicePropertiesR0600"},
      {"hipErrorFake"},
      gpu_faults}},
    {"opencl",
     {{SCYTHE_OPENCL_API(FIRST_NAME) SCYTHE_OPENCL_USM_API(FIRST_NAME)},
      {"CL_OUT_OF_HOST_MEMORY", "its driver has no cl"},
      {{"once", -6, false, true, false}, {"for good", -6, true, true, false}},
      false}}};

/// If one of these fails, an object cannot be given back. The last three come
/// before a release.
const names releases = {"Free",      "Destroy",        "Unload",
                        "Release",   "Unmap",          "SetCurrent",
                        "SetDevice", "CtxSynchronize", "DeviceSynchronize"};

bool holds_any(std::string_view text, const names &parts) {
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
    return text.find(part) != std::string_view::npos;
  });
}

/// What a trial's process tells the sweep.
struct shared_notes {
  /// Empty if the workload made too few calls.
  char failed_function[64];
  /// For each of the back end's entry points.
  bool was_reached[128];
};

/// One run of the workload, in a process of its own.
struct trial {
  const backend *api;
  fake_driver::hooks *hooks;
  const char *workload;
  shared_notes *notes;
  /// A file that stands for stderr.
  int log;
  fault kind = {};
  long failing_call = -1;
} current;

bool *is_user() {
  thread_local bool flag = false;
  return &flag;
}

int on_call(const char *function) {
  static std::atomic<long> calls = 0;
  if (*is_user())
    return 0;
  const names &all = current.api->entry_points;
  auto found = std::find(all.begin(), all.end(), function);
  REQUIRE(found != all.end());
  current.notes->was_reached[found - all.begin()] = true;

  long number = calls++;
  if (number == current.failing_call)
    std::snprintf(current.notes->failed_function,
                  sizeof current.notes->failed_function, "%s", function);
  bool fails = current.kind.is_lasting ? number >= current.failing_call
                                       : number == current.failing_call;
  return fails ? current.kind.error : 0;
}

[[noreturn]] void give_up(const std::string &why) {
  std::fprintf(stderr, "%s\n", why.c_str());
  std::_Exit(EXIT_FAILURE);
}

std::string read_log(off_t from) {
  std::string text(lseek(current.log, 0, SEEK_CUR) - from, '\0');
  REQUIRE(pread(current.log, text.data(), text.size(), from) >= 0);
  return text;
}

/// False if the step failed, and said so.
bool attempt(const test::step &step) {
  off_t start = lseek(current.log, 0, SEEK_CUR);
  test::step_result result = step.run();
  // A destructor can only warn.
  std::string errors = result.errors + read_log(start);
  std::string subject = std::string("'") + step.name + "' ";
  if (errors.empty() && !result.is_right)
    give_up(subject + "has wrong results, and reported nothing");
  if (!errors.empty() && !holds_any(errors, current.api->signs) &&
      !(result.ran_out_of_memory && current.kind.is_out_of_memory))
    give_up(subject + "does not report the driver's error:\n" + errors);
  return errors.empty();
}

void run_workload() {
  void *library = dlopen(current.workload, RTLD_NOW);
  if (!library)
    give_up(dlerror());
  {
    test::fault_workload work;
    reinterpret_cast<decltype(&test::make_fault_workload)>(
        dlsym(library, "make_fault_workload"))(work, is_user);
    current.hooks->run_kernel = work.run_kernel;
    for (const test::step &step : work.steps) {
      if (attempt(step))
        continue;
      if (step.needs == test::step::first_success ||
          (step.needs == test::step::success && current.kind.is_lasting))
        break;
      if (!current.kind.is_lasting && !attempt(step))
        give_up(std::string("'") + step.name + "' fails again, for no reason");
    }
  }
  dlclose(library);
}

bool may_be_pooled(const std::string &kind) {
  return current.failing_call >= 0 &&
         ((kind == "event" && current.api->reuses_events) ||
          (kind == "memory" && current.kind.has_pool));
}

/// libsycl's threads let go of a command after it has ended, so this waits.
void require_no_more_than(object_counts allowed) {
  for (auto deadline = std::chrono::steady_clock::now() +
                       std::chrono::seconds(seconds_until_hung / 4);
       ; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    std::string leaks;
    for (const auto &[kind, count] : current.hooks->count_objects())
      if (count > allowed[kind] && !may_be_pooled(kind))
        leaks += " " + kind;
    if (leaks.empty())
      return;
    if (std::chrono::steady_clock::now() > deadline)
      give_up("it leaks:" + leaks);
  }
}

/// Whether the process ended well. If not, prints what it printed.
template <class Body>
bool in_child(Body body) {
  *current.notes->failed_function = '\0';
  REQUIRE(ftruncate(current.log, 0) == 0 &&
          lseek(current.log, 0, SEEK_SET) == 0);
  std::fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    dup2(current.log, STDERR_FILENO);
    alarm(seconds_until_hung);
    setenv("SCYTHE_MEMORY_POOL", current.kind.has_pool ? "on" : "off", 1);
    body();
    std::exit(EXIT_SUCCESS);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  if (status != 0)
    std::printf("FAILED with call %ld (%s) failing %s: %s\n%s\n",
                current.failing_call, current.notes->failed_function,
                current.kind.title,
                WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "",
                read_log(0).c_str());
  return status == 0;
}

/// What libsycl keeps for good: idle events, a stream for downloads, and so on.
/// A second run of the workload must add nothing to it.
object_counts measure_what_stays() {
  current.kind = {"never", 0, false, false, false};
  if (!in_child([] {
        run_workload();
        object_counts counts = current.hooks->count_objects();
        run_workload();
        require_no_more_than(counts);
        for (const auto &[kind, count] : counts)
          std::fprintf(stderr, "%d %s\n", count, kind.c_str());
      }))
    std::exit(EXIT_FAILURE);
  object_counts counts;
  std::string text = read_log(0);
  for (char *line = std::strtok(text.data(), "\n"); line;
       line = std::strtok(nullptr, "\n")) {
    long count = std::strtol(line, &line, 10);
    counts[line + 1] = count;
  }
  return counts;
}

/// Gives the number of trials that went wrong.
int sweep(const fault &kind, long stride, const object_counts &what_stays) {
  int failures = 0;
  current.kind = kind;
  for (current.failing_call = 0;; current.failing_call += stride) {
    failures += !in_child([&] {
      run_workload();
      if (!kind.is_lasting &&
          !holds_any(current.notes->failed_function, releases))
        require_no_more_than(what_stays);
    });
    if (*current.notes->failed_function == '\0')
      break;
  }
  std::printf("%ld calls failed %s\n", current.failing_call / stride,
              kind.title);
  return failures;
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 5 || backends.count(argv[1]) == 0)
    give_up("usage: fail_each_call cuda|hip|opencl DRIVER WORKLOAD STRIDE");
  setenv("ONEAPI_DEVICE_SELECTOR", (std::string(argv[1]) + ":*").c_str(), 1);
  unsetenv("SCYTHE_SHARED_USM");
  // libsycl takes the driver that is already loaded.
  void *driver = dlopen(argv[2], RTLD_NOW);
  if (!driver)
    give_up(dlerror());
  current = {&backends.at(argv[1]),
             reinterpret_cast<decltype(&fake_driver::fake_driver_hooks)>(
                 dlsym(driver, "fake_driver_hooks"))(),
             argv[3],
             static_cast<shared_notes *>(
                 mmap(nullptr, sizeof(shared_notes), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0)),
             memfd_create("stderr", 0)};
  current.hooks->on_call = on_call;

  const object_counts what_stays = measure_what_stays();
  int failures = 0;
  long stride = 1;
  for (const fault &kind : current.api->faults) {
    failures += sweep(kind, stride, what_stays);
    stride = std::max(std::strtol(argv[4], nullptr, 10), 1L);
  }

  const names &all = current.api->entry_points;
  for (std::size_t i = 0; i < all.size(); ++i)
    if (!current.notes->was_reached[i]) {
      std::printf("FAILED: no step of the workload reaches %s\n",
                  std::string(all[i]).c_str());
      ++failures;
    }
  std::printf("%zu entry points, %d failures\n", all.size(), failures);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
