#include "src/host_work.hpp"

#include "src/os.hpp"
#include "src/timeline.hpp"
#include "src/trace.hpp"
#include "src/workers.hpp"

namespace sycl::detail {

void finish_host_work() {
  if (os::process_is_ending())
    return;
  finish_jobs();
  finish_trace();
  finish_completions();
}

} // namespace sycl::detail
