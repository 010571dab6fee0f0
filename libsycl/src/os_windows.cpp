#include "src/os.hpp"

#include "src/support.hpp"

#include <bitset>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>
#include <winternl.h>

// After <windows.h>, whose function of one name this makes a macro.
#include <cpuid.h>

namespace sycl::detail::os {

/// The library's threads and state outlive a plug-in that brought it in, so
/// the module that holds this code stays loaded.
[[gnu::constructor]] static void pin_own_module() {
  HMODULE self = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN |
                         GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&pin_own_module), &self);
}

shared_library::shared_library(const library_names &names) {
  for (const char *name : names.on_windows) {
    name_ = name;
    if (HMODULE loaded = nullptr;
        GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, name, &loaded)) {
      handle_ = loaded;
      return;
    }
  }
  std::vector<std::string> problems;
  for (const char *name : names.on_windows) {
    name_ = name;
    // This leaves out PATH too, which may name the working folder.
    handle_ = LoadLibraryExA(name, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (handle_)
      return;
    auto error = static_cast<int>(GetLastError());
    problems.push_back(
        concat(name, ": ", std::system_category().message(error)));
  }
  fail(errc::runtime, "cannot load ", join(problems, "; "));
}

void *shared_library::find(const char *symbol) const {
  return reinterpret_cast<void *>(
      GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

bool exclusive_file::open(const char *path) {
  descriptor_ = _sopen(path, _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT,
                       _SH_DENYWR, _S_IREAD | _S_IWRITE);
  if (descriptor_ < 0 && GetLastError() == ERROR_SHARING_VIOLATION)
    errno = EWOULDBLOCK;
  return descriptor_ >= 0;
}

bool exclusive_file::write_at(std::uint64_t offset,
                              std::string_view bytes) const {
  auto size = static_cast<int>(bytes.size());
  return _lseeki64(descriptor_, static_cast<std::int64_t>(offset), SEEK_SET) >=
             0 &&
         _write(descriptor_, bytes.data(), size) == size;
}

bool exclusive_file::cut_at(std::uint64_t size) const {
  return _chsize_s(descriptor_, static_cast<std::int64_t>(size)) == 0;
}

unsigned process_id() { return GetCurrentProcessId(); }

static std::string cpu_vendor() {
  unsigned last_leaf = 0;
  unsigned name[3] = {};
  __cpuid(0, last_leaf, name[0], name[2], name[1]);
  return {reinterpret_cast<const char *>(name), sizeof name};
}

static void describe_caches(host_facts &facts) {
  using record = SYSTEM_LOGICAL_PROCESSOR_INFORMATION;
  DWORD bytes = 0;
  GetLogicalProcessorInformation(nullptr, &bytes);
  std::vector<record> records(bytes / sizeof(record));
  GetLogicalProcessorInformation(records.data(), &bytes);
  for (const record &each : records) {
    if (each.Relationship == RelationCache &&
        each.Cache.Size > facts.cache_bytes) {
      facts.cache_bytes = each.Cache.Size;
      facts.cache_line_bytes = each.Cache.LineSize;
    }
  }
}

host_facts describe_host() {
  host_facts facts;
  MEMORYSTATUSEX memory = {};
  memory.dwLength = sizeof memory;
  GlobalMemoryStatusEx(&memory);
  facts.memory_bytes = memory.ullTotalPhys;
  describe_caches(facts);
  facts.cpu_vendor = cpu_vendor();
  DWORD size = sizeof facts.clock_mhz;
  RegGetValueA(HKEY_LOCAL_MACHINE,
               R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "~MHz",
               RRF_RT_REG_DWORD, nullptr, &facts.clock_mhz, &size);
  return facts;
}

// Windows has no device files.
std::vector<std::string>
explain_denied_access(const std::vector<const char *> &) {
  return {};
}

bool may_have_gpu(const char *) { return true; }

unsigned usable_cores() {
  DWORD_PTR mask = 0;
  DWORD_PTR of_system = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &mask, &of_system);
  // A process that spans several groups of 64 processors has no mask.
  return mask != 0 ? std::bitset<64>(mask).count()
                   : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

const void *module_holding(const void *address) noexcept {
  MEMORY_BASIC_INFORMATION found;
  return VirtualQuery(address, &found, sizeof found) != 0 ? found.AllocationBase
                                                          : nullptr;
}

// Windows gives them only to privileged users.
void prefer_huge_pages(void *, std::size_t) noexcept {}

void pause() noexcept { YieldProcessor(); }

/// By name, so that a static link needs no further import library.
template <class Function>
static Function *system_function(const char *dll, const char *symbol) {
  auto *address =
      reinterpret_cast<void *>(GetProcAddress(GetModuleHandleA(dll), symbol));
  return reinterpret_cast<Function *>(address);
}

void run_at_exit(void (*handler)()) {
  // A DLL has an atexit of its own, whose handlers run in the loader.
  system_function<int(void (*)())>("msvcrt.dll", "atexit")(handler);
}

// Windows has no fork.
void shorten_exit_of_children(bool (*)()) {}

static std::atomic<DWORD> exiting_thread = 0;

bool is_in_exit() noexcept { return exiting_thread == GetCurrentThreadId(); }

void watch_for_exit() {
  run_at_exit([] { exiting_thread = GetCurrentThreadId(); });
}

bool process_is_ending() noexcept {
  static auto *const ask =
      system_function<BOOLEAN()>("ntdll.dll", "RtlDllShutdownInProgress");
  return ask();
}

bool is_in_loader() noexcept {
  // No function tells, but the process's environment block points to the lock.
  constexpr std::size_t loader_lock_slot = 0x110 / sizeof(void *);
  const CRITICAL_SECTION *lock = reinterpret_cast<CRITICAL_SECTION **>(
      NtCurrentTeb()->ProcessEnvironmentBlock)[loader_lock_slot];
  return HandleToULong(lock->OwningThread) == GetCurrentThreadId() ||
         process_is_ending();
}

} // namespace sycl::detail::os
