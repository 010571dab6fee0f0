// Platforms, devices, contexts and selectors agree with one another.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

// Flags that change the standard containers do not change libsycl's interface.
// RUN: %{build} -D_GLIBCXX_DEBUG -D_GLIBCXX_USE_CXX11_ABI=0 -o %t.other.out
// RUN: %{run} %t.other.out

#include "check.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <unordered_set>

namespace info = sycl::info;

static void check_queries(const sycl::device &dev) {
  CHECK(!dev.get_info<info::device::name>().empty());
  CHECK(!dev.get_info<info::device::driver_version>().empty());
  CHECK(dev.get_info<info::device::max_compute_units>() >= 1);
  CHECK(dev.get_info<info::device::local_mem_size>() >= 32 * 1024);
  CHECK(dev.get_info<info::device::max_mem_alloc_size>() <=
        dev.get_info<info::device::global_mem_size>());
  CHECK_EQ(dev.get_info<info::device::max_work_item_sizes<1>>()[0],
           dev.get_info<info::device::max_work_item_sizes<3>>()[2]);
  CHECK(dev.get_info<info::device::sub_group_sizes>().at(0) > 1);
  CHECK((dev.get_info<info::device::device_type>() == info::device_type::gpu) ==
        dev.is_gpu());
  for (sycl::aspect each : dev.get_info<info::device::aspects>())
    CHECK(dev.has(each));
  CHECK(!dev.has(sycl::aspect::image));

  sycl::platform owner = dev.get_info<info::device::platform>();
  CHECK(owner == sycl::platform() && owner.get_backend() == dev.get_backend());
  std::vector<sycl::platform> all = sycl::platform::get_platforms();
  CHECK_EQ(std::count(all.begin(), all.end(), owner), 1);
  CHECK(sycl::device::get_devices(info::device_type::automatic).at(0) == dev);
  CHECK(!owner.get_info<info::platform::name>().empty());
  CHECK(owner.has(sycl::aspect::usm_device_allocations));
  std::vector<sycl::device> siblings = owner.get_devices();
  CHECK_EQ(std::count(siblings.begin(), siblings.end(), dev), 1);
}

static void check_selectors(const sycl::device &dev) {
  CHECK(sycl::device(dev.is_gpu() ? sycl::gpu_selector_v
                                  : sycl::cpu_selector_v) == dev);
  CHECK(sycl::queue(sycl::default_selector{}).get_device() == dev);
  CHECK(sycl::device([&](const sycl::device &each) {
          return each == dev ? 0 : -1;
        }) == dev);
  CHECK(sycl::device(sycl::aspect_selector()) == dev);
  CHECK(sycl::device(sycl::aspect_selector(
            sycl::aspect::usm_device_allocations)) == dev);
  test::check_throws(sycl::errc::runtime, "No device of requested type", [] {
    sycl::queue(sycl::aspect_selector<sycl::aspect::image>());
  });
  test::check_throws(sycl::errc::runtime, "the selector rejects", [] {
    sycl::device(
        sycl::aspect_selector({}, {sycl::aspect::usm_device_allocations}));
  });
}

static void check_handles(const sycl::device &dev) {
  sycl::queue plain;
  sycl::queue ordered{dev, {sycl::property::queue::in_order()}};
  CHECK(!plain.is_in_order() && ordered.is_in_order());
  CHECK(plain.get_context() == ordered.get_info<info::queue::context>());
  CHECK_EQ((std::unordered_set{plain, ordered, plain}.size()), 2);
  test::check_throws(sycl::errc::invalid, "property", [&] {
    plain.get_property<sycl::property::queue::in_order>();
  });

  sycl::context own(dev);
  CHECK(own != plain.get_context());
  CHECK(own.get_info<info::context::devices>() == std::vector{dev});
  CHECK(sycl::queue(own, dev).get_context() == own);
  CHECK(sycl::queue(own, sycl::default_selector_v).get_context() == own);
  sycl::queue(dev, [](const auto &errors) {
    CHECK_EQ(errors.size(), 0);
  }).wait_and_throw();
  sycl::event::wait(std::vector{plain.submit([](sycl::handler &) {})});

  sycl::exception error(own, sycl::errc::kernel, std::string("text"));
  CHECK(error.get_context() == own && error.what() == std::string("text"));
  CHECK(error.category() == sycl::sycl_category());
  CHECK(!sycl::exception(sycl::errc::build).has_context());
}

int main() {
  sycl::device dev;
  check_queries(dev);
  check_selectors(dev);
  check_handles(dev);
}
