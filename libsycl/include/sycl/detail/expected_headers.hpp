// The standard headers that programs written for DPC++ use without including
// them. Each costs build time, so only those that real programs rely on are
// here.

#ifndef SYCL_DETAIL_EXPECTED_HEADERS_HPP
#define SYCL_DETAIL_EXPECTED_HEADERS_HPP

#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#endif
