#ifndef EACH_FILE_STANDS_ALONE
#include <sycl/detail/attributes.hpp>

SYCL_EXTERNAL int add_hundred(int x) { return x + 100; }
#endif
