// What all the device filters call back ends and types of device.

#ifndef LIBSYCL_SRC_FILTER_NAMES_HPP
#define LIBSYCL_SRC_FILTER_NAMES_HPP

#include <sycl/backend.hpp>
#include <sycl/info.hpp>

#include <string_view>
#include <utility>

namespace sycl::detail {

/// Bit N stands for the back end whose value is N.
using backend_set = unsigned;

inline constexpr backend_set all_backends = ~0U;

constexpr backend_set backend_bit(backend id) {
  return 1U << static_cast<unsigned>(id);
}

constexpr bool covers(backend_set named, backend id) {
  return (named & backend_bit(id)) != 0;
}

constexpr std::pair<std::string_view, backend_set> labelled(backend id) {
  return {backend_label(id), backend_bit(id)};
}

/// Job scripts written for DPC++ name back ends that libsycl does not have.
inline constexpr std::pair<std::string_view, backend_set> backend_names[] = {
    {"*", all_backends},
    labelled(backend::ext_oneapi_cuda),
    labelled(backend::ext_oneapi_hip),
    labelled(backend::opencl),
    labelled(backend::ext_oneapi_native_cpu),
    {"level_zero", 0},
    {"offload", 0},
    {"esimd_emulator", 0},
    {"host", 0}};

inline constexpr char usual_backend_names[] =
    "cuda, hip, opencl, native_cpu or *";

inline constexpr std::pair<std::string_view, info::device_type> type_names[] = {
    {"*", info::device_type::all},
    {"cpu", info::device_type::cpu},
    {"gpu", info::device_type::gpu},
    {"fpga", info::device_type::accelerator},
    {"host", info::device_type::host}};

/// The two older filters also know it as "acc".
constexpr std::string_view modern_type_name(std::string_view name) {
  return name == "acc" ? "fpga" : name;
}

constexpr bool covers(info::device_type named, info::device_type type) {
  return named == info::device_type::all || named == type;
}

} // namespace sycl::detail

#endif
