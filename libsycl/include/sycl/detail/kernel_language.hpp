// Everything that kernels are written with.

#ifndef SYCL_DETAIL_KERNEL_LANGUAGE_HPP
#define SYCL_DETAIL_KERNEL_LANGUAGE_HPP

#include <sycl/access.hpp>
#include <sycl/group.hpp>
#include <sycl/id.hpp>
#include <sycl/item.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/range.hpp>
#include <sycl/sub_group.hpp>

#endif
