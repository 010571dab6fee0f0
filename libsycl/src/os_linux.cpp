#include "src/os.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <thread>

#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sycl::detail::os {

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

bool matches_no_file(const char *pattern) {
  glob_t files = {};
  int outcome = glob(pattern, GLOB_NOSORT | GLOB_BRACE, nullptr, &files);
  globfree(&files);
  return outcome == GLOB_NOMATCH;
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

void prefer_huge_pages(void *block, std::size_t bytes) noexcept {
  constexpr std::size_t page = std::size_t{2} << 20;
  if (!block || bytes < 2 * page)
    return;
  char *first = static_cast<char *>(aligned_within(block, page));
  std::size_t length = static_cast<char *>(block) + bytes - first;
  madvise(first, length - length % page, MADV_HUGEPAGE);
}

void pause() noexcept {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

} // namespace sycl::detail::os
