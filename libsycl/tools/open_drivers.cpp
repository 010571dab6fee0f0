// A driver may crash as it starts, and no process survives that. So the tool
// goes on in a child, which is started again without the driver that it died
// in.

#include "tools/sycl_ls.hpp"

#ifdef _WIN32

// It has no fork, so the first enumeration opens them.
void sycl_ls::open_drivers() {}

#else

#include "src/listing.hpp"
#include "src/support.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <system_error>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace listing = sycl::detail::listing;
using sycl::detail::concat;

static void require(bool succeeded, const char *what) {
  if (!succeeded)
    throw std::system_error(errno, std::generic_category(), what);
}

static std::string explain_death(sycl::backend id, int status) {
  return concat("its driver ends the process as it starts (",
                WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                    : concat("status ", WEXITSTATUS(status)),
                "); reinstall it, or run programs with "
                "ONEAPI_DEVICE_SELECTOR='!",
                sycl::detail::backend_label(id), ":*'");
}

void sycl_ls::open_drivers() {
  const std::vector<sycl::backend> backends = listing::backends();
  using progress = std::optional<sycl::backend>;
  void *shared = mmap(nullptr, sizeof(progress), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "cannot allocate memory");
  // If the caller ignores it, there would be no status to wait for.
  std::signal(SIGCHLD, SIG_DFL);

  for (;;) {
    progress &opening = *new (shared) progress;
    pid_t child = fork();
    require(child != -1, "cannot start a process");
    if (child == 0) {
      // Killing the tool must end a driver that hangs.
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      auto on_each_backend = [&](auto step) {
        for (sycl::backend id : backends) {
          opening = id;
          step(id);
        }
        opening.reset();
      };
      on_each_backend(listing::open_driver);
      // Then it opens the drivers that the filters exclude.
      if (sycl::device::get_devices().empty())
        on_each_backend(listing::why_devices_are_missing);
      return;
    }

    int status = 0;
    require(waitpid(child, &status, 0) == child, "cannot wait for a process");
    if (!opening) {
      if (WIFSIGNALED(status))
        std::raise(WTERMSIG(status));
      std::_Exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
    }
    listing::set_aside(*opening, explain_death(*opening, status));
  }
}

#endif
