// Stands in for a device, so that the reference can run alone under sanitizers.

#include "fibres.hpp"

void run_on_device(const kernel_case &test, unsigned number, u8 *memory) {
  reference::current_schedule = {nullptr, 8U << number, false};
  test.start({number, memory});
}
