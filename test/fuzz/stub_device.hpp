// A device that is only asked about. It fits every image that has an arch.

#ifndef SCYTHE_TEST_FUZZ_STUB_DEVICE_HPP
#define SCYTHE_TEST_FUZZ_STUB_DEVICE_HPP

#include "src/backend.hpp"

namespace fuzz {

namespace runtime = sycl::detail;

struct stub_device final : runtime::device_impl {
  void *allocate(sycl::usm::alloc, std::size_t) override { return nullptr; }
  void deallocate(sycl::usm::alloc, void *) noexcept override {}
  std::unique_ptr<runtime::stream>
  make_stream(bool, runtime::stream_priority) override {
    return nullptr;
  }
  unsigned rank(const runtime::device_image &image) const override {
    return image.arch.size();
  }
  std::unique_ptr<runtime::program>
  load(const runtime::device_image &) override {
    return nullptr;
  }
};

} // namespace fuzz

#endif
