// Reads the bundle of one module.

#ifndef LIBSYCL_SRC_BUNDLE_HPP
#define LIBSYCL_SRC_BUNDLE_HPP

#include "src/backend.hpp"

#include <cstdint>
#include <string_view>

namespace sycl::detail {

template <class T>
struct record_range {
  const T *begin() const { return first; }
  const T *end() const { return first + count; }
  const T &operator[](std::uint64_t index) const { return first[index]; }

  const T *first;
  std::uint64_t count;
};

class bundle_reader {
public:
  explicit bundle_reader(const format::ModuleRecord &module)
      : module_(module) {}

  template <class T>
  record_range<T> read(format::Span<T> span) const {
    return {reinterpret_cast<const T *>(at(span.Offset)), span.Count};
  }

  template <class Char>
  std::string_view text(format::Span<Char> span) const {
    return span.Count == 0 ? "" : std::string_view(at(span.Offset), span.Count);
  }

  const char *c_string(format::String span) const {
    return span.Count == 0 ? "" : at(span.Offset);
  }

  record_range<format::KernelRecord> kernels() const {
    return read(module_.Bundle->Kernels);
  }

  std::uint64_t image_count() const { return module_.Bundle->Images.Count; }

  device_image image(std::uint64_t index) const {
    const format::ImageRecord &record = read(module_.Bundle->Images)[index];
    return {record.Kind,        text(record.Device),
            text(record.Arch),  c_string(record.BuildOptions),
            text(record.Bytes), module_.CPUEntries};
  }

private:
  const char *at(std::uint64_t offset) const {
    return reinterpret_cast<const char *>(module_.Bundle) + offset;
  }

  const format::ModuleRecord &module_;
};

} // namespace sycl::detail

#endif
