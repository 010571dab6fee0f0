#include "src/os.hpp"

#include "src/abandoned_work.hpp"
#include "src/per_process.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string_view>
#include <thread>

#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <gnu/lib-names.h>
#include <grp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unwind.h>

/// Stands for this library in the list of exit handlers.
extern "C"
    [[gnu::visibility("hidden")]] void *own_library __asm__("__dso_handle");

namespace sycl::detail::os {

/// Those that dlopen tries for this library, in order, besides its cache.
static std::vector<std::string> loader_folders() {
  Dl_info place;
  void *self = nullptr;
  dladdr1(&fork_depth, &place, &self, RTLD_DL_LINKMAP);
  Dl_serinfo sizes = {};
  dlinfo(self, RTLD_DI_SERINFOSIZE, &sizes);
  std::vector<Dl_serinfo> list(divide_up(sizes.dls_size, sizeof sizes), sizes);
  dlinfo(self, RTLD_DI_SERINFO, list.data());
  const Dl_serpath *entries = list.front().dls_serpath;
  std::vector<std::string> folders(sizes.dls_cnt);
  for (std::size_t i = 0; i < folders.size(); ++i)
    folders[i] = entries[i].dls_name;
  return folders;
}

/// An empty entry of a search path is listed as ".".
static bool means_working_folder(const std::string &folder) {
  std::vector<std::string_view> parts = split(folder, '/');
  return folder[0] != '/' && std::all_of(parts.begin(), parts.end(),
                                         [](auto part) { return part == "."; });
}

static bool matches_no_file(const char *pattern) {
  glob_t files = {};
  int outcome = glob(pattern, GLOB_NOSORT | GLOB_BRACE, nullptr, &files);
  globfree(&files);
  return outcome == GLOB_NOMATCH;
}

/// Null, with a line in \p problems, if it fails.
static void *load_library(const char *name,
                          std::vector<std::string> &problems) {
  // The loader also looks in these within each folder.
  constexpr char variants[] = "{glibc-hwcaps/*/,{,tls/}"
                              "{,haswell/,xeon_phi/,x86_64/,aarch64/}"
                              "{,avx512_1/,atomics/}{,x86_64/}}";
  constexpr int mode = RTLD_NOW | RTLD_LOCAL;
  const std::vector<std::string> folders = loader_folders();
  if (*name == '/' ||
      std::none_of(folders.begin(), folders.end(), means_working_folder) ||
      matches_no_file(concat(variants, name).c_str())) {
    void *handle = dlopen(name, mode);
    if (!handle)
      problems.emplace_back(dlerror());
    return handle;
  }

  // The loader cannot be told to leave a folder out.
  for (const std::string &folder : folders)
    if (!means_working_folder(folder))
      if (void *handle = dlopen(concat(folder, "/", name).c_str(), mode))
        return handle;
  problems.push_back(concat(
      name, ": it is never taken from the working folder, which an empty entry "
            "or a '.' in LD_LIBRARY_PATH or the program's RPATH names; remove "
            "that entry, or give the driver's folder in full"));
  return nullptr;
}

shared_library::shared_library(const library_names &names) {
  for (const char *name : names.on_linux) {
    name_ = name;
    handle_ = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
    if (handle_)
      return;
  }
  std::vector<std::string> problems;
  for (const char *name : names.on_linux) {
    name_ = name;
    handle_ = load_library(name, problems);
    if (handle_)
      return;
  }
  fail(errc::runtime, "cannot load ", join(problems, "; "));
}

void *shared_library::find(const char *symbol) const {
  return dlsym(handle_, symbol);
}

bool exclusive_file::open(const char *path) {
  // Without O_NONBLOCK, a named pipe would wait for a reader.
  int lowest = ::open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
  if (lowest < 0)
    return false;
  // If the program has closed stdout, what it prints must not land here.
  descriptor_ = fcntl(lowest, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(lowest);
  if (descriptor_ < 0)
    return false;
  // Some clusters' file systems have no locks.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return true;
  close(descriptor_);
  return false;
}

bool exclusive_file::write_at(std::uint64_t offset,
                              std::string_view bytes) const {
  while (!bytes.empty()) {
    ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(),
                             static_cast<off_t>(offset));
    if (written < 0)
      return false;
    bytes.remove_prefix(written);
    offset += written;
  }
  return true;
}

bool exclusive_file::cut_at(std::uint64_t size) const {
  return ftruncate(descriptor_, static_cast<off_t>(size)) == 0;
}

unsigned process_id() { return getpid(); }

static std::uint64_t system_value(int name) {
  return std::max(sysconf(name), 0L);
}

host_facts describe_host() {
  host_facts facts;
  facts.memory_bytes =
      system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE);
  facts.cache_bytes = std::max(system_value(_SC_LEVEL3_CACHE_SIZE),
                               system_value(_SC_LEVEL2_CACHE_SIZE));
  facts.cache_line_bytes = system_value(_SC_LEVEL1_DCACHE_LINESIZE);

  std::FILE *cpuinfo = std::fopen("/proc/cpuinfo", "re");
  if (!cpuinfo)
    return facts;
  // An empty line ends the first processor's record.
  for (char line[4096];
       std::fgets(line, sizeof line, cpuinfo) && *line != '\n';) {
    std::string_view text(line, std::strcspn(line, "\n"));
    std::size_t colon = text.find(": ");
    if (colon == std::string_view::npos)
      continue;
    std::string_view key = text.substr(0, text.find_first_of("\t:"));
    if (key == "vendor_id")
      facts.cpu_vendor = text.substr(colon + 2);
    else if (key == "cpu MHz")
      facts.clock_mhz = std::strtoul(&line[colon + 2], nullptr, 10);
  }
  std::fclose(cpuinfo);
  return facts;
}

/// A file's mode gives EACCES, and a control group EPERM.
static std::string cure_for_denial(const char *path, int error) {
  if (error == EPERM)
    return "ask for the device when starting the job or the container";
  struct stat status = {};
  if (stat(path, &status) != 0 || status.st_gid == 0 ||
      (status.st_mode & S_IWGRP) == 0)
    return "ask an administrator for access";
  group record = {};
  group *found = nullptr;
  char buffer[16 * 1024];
  getgrgid_r(status.st_gid, &record, buffer, sizeof buffer, &found);
  return concat("join the group ",
                found ? concat("'", found->gr_name, "'")
                      : concat(status.st_gid),
                " and log in again");
}

std::vector<std::string>
explain_denied_access(const std::vector<const char *> &patterns) {
  std::vector<std::string> denials;
  for (const char *pattern : patterns) {
    glob_t files = {};
    if (glob(pattern, 0, nullptr, &files) != 0)
      break;
    for (char **path = files.gl_pathv; *path; ++path)
      if (access(*path, R_OK | W_OK) != 0)
        denials.push_back(concat("no permission to open ", *path, "; ",
                                 cure_for_denial(*path, errno)));
    globfree(&files);
  }
  return denials;
}

bool may_have_gpu(const char *pattern) {
  // Under WSL, one file stands for every GPU.
  return !matches_no_file(pattern) || access("/dev/dxg", F_OK) == 0;
}

unsigned usable_cores() {
  // One cpu_set_t is too small for machines of over 1024 processors.
  cpu_set_t mask[16];
  if (sched_getaffinity(0, sizeof mask, mask) == 0)
    return CPU_COUNT_S(sizeof mask, mask);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

[[gnu::constructor]] static void count_forks() {
  pthread_atfork(nullptr, nullptr, [] {
    ++fork_depth;
    forking_thread = std::this_thread::get_id();
  });
}

bool mutex::adopt() {
  // Until then no thread of this process locks it, so any holder is gone.
  std::lock_guard lock(per_process<std::mutex>());
  if (usable_at_depth_ != fork_depth && mutex_.try_lock()) {
    mutex_.unlock();
    usable_at_depth_ = fork_depth;
  }
  return usable_at_depth_ == fork_depth;
}

void mutex::refuse() {
  refuse_in_child("while another thread was using this queue, buffer or other "
                  "part of the runtime");
}

void run_at_exit(void (*handler)()) {
  // Without the library's handle, one that is registered before main would run
  // after the drivers' finalisers.
  abi::__cxa_atexit(
      [](void *function) {
        try {
          reinterpret_cast<void (*)()>(function)();
        } catch (const abandoned_work &) {
          // The parent sees to it.
          return;
        }
      },
      reinterpret_cast<void *>(handler), static_cast<void *>(&own_library));
}

static std::atomic<bool (*)()> exit_would_hang = nullptr;
static std::optional<int> exit_status;

/// Only on_exit tells the status, and its handlers precede the finalisers only
/// if they are registered once main has begun. So this waits for a fork.
static void watch_exit_status() {
  static std::atomic<bool> is_watching = false;
  if (!is_watching)
    is_watching =
        on_exit([](int status, void *) { exit_status = status; }, nullptr) == 0;
}

void shorten_exit_of_children(bool (*would_hang)()) {
  if (!exit_would_hang.exchange(would_hang))
    pthread_atfork(watch_exit_status, nullptr, nullptr);
}

/// It follows the finalisers of this library's users, and precedes those of the
/// libraries that it has opened.
[[gnu::destructor]] static void end_child() {
  if (!exit_status || !exit_would_hang.load()())
    return;
  // Destroys every library's globals, which also flushes std::cout.
  abi::__cxa_finalize(nullptr);
  std::fflush(nullptr);
  std::_Exit(*exit_status);
}

/// &std::exit may be a stub in a program that is not position-independent.
static const void *const code_of_exit =
    dlsym(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), "exit");

bool is_in_exit() noexcept {
  // No handler could tell: the destructors of younger globals precede it.
  bool is_found = false;
  _Unwind_Backtrace(
      [](_Unwind_Context *frame, void *found) {
        if (_Unwind_GetRegionStart(frame) !=
            reinterpret_cast<std::uintptr_t>(code_of_exit))
          return _URC_NO_REASON;
        *static_cast<bool *>(found) = true;
        return _URC_END_OF_STACK;
      },
      &is_found);
  return is_found;
}

void watch_for_exit() {}

const void *module_holding(const void *address) noexcept {
  Dl_info found;
  return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
}

void pause() noexcept {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

} // namespace sycl::detail::os
