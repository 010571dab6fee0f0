// Formatted output from kernels.

#ifndef SYCL_STREAM_HPP
#define SYCL_STREAM_HPP

#include <sycl/detail/export.hpp>
#include <sycl/detail/stream_log.hpp>
#include <sycl/detail/vector_traits.hpp>
#include <sycl/group.hpp>
#include <sycl/h_item.hpp>
#include <sycl/item.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/property_list.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {

class handler;

/// Programs store the values.
enum class stream_manipulator : int {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat,
};

inline constexpr auto flush = stream_manipulator::flush;
inline constexpr auto dec = stream_manipulator::dec;
inline constexpr auto hex = stream_manipulator::hex;
inline constexpr auto oct = stream_manipulator::oct;
inline constexpr auto noshowbase = stream_manipulator::noshowbase;
inline constexpr auto showbase = stream_manipulator::showbase;
inline constexpr auto noshowpos = stream_manipulator::noshowpos;
inline constexpr auto showpos = stream_manipulator::showpos;
inline constexpr auto endl = stream_manipulator::endl;
inline constexpr auto fixed = stream_manipulator::fixed;
inline constexpr auto scientific = stream_manipulator::scientific;
inline constexpr auto hexfloat = stream_manipulator::hexfloat;
inline constexpr auto defaultfloat = stream_manipulator::defaultfloat;

namespace detail {

struct stream_setting {
  stream_entry_kind kind;
  int value;
};

/// A temporary, so that its destructor marks the end of the user's statement.
class statement_format {
public:
  statement_format(stream_setting setting) noexcept : setting_(setting) {}
  statement_format(stream_manipulator which) noexcept
      : setting_{stream_entry_kind::manipulator, static_cast<int>(which)},
        is_lasting_(which != flush && which != endl) {}
  statement_format(const statement_format &) = delete;
  statement_format &operator=(const statement_format &) = delete;
  ~statement_format() {
    if (log_ && is_lasting_)
      log_->append(stream_entry_kind::end_of_statement, 0);
  }

  void apply_to(stream_log *log) noexcept {
    log_ = log;
    log->append(setting_.kind, setting_.value);
  }

private:
  stream_setting setting_;
  bool is_lasting_ = true;
  stream_log *log_ = nullptr;
};

} // namespace detail

constexpr detail::stream_setting setprecision(int precision) noexcept {
  return {detail::stream_entry_kind::precision, precision};
}
constexpr detail::stream_setting setw(int width) noexcept {
  return {detail::stream_entry_kind::width, width};
}

class stream {
  using kind = detail::stream_entry_kind;

public:
  stream(std::size_t total_buffer_size, std::size_t work_item_buffer_size,
         handler &cgh, const property_list & = {})
      : size_(total_buffer_size), work_item_size_(work_item_buffer_size) {
    open(cgh);
  }

  std::size_t size() const noexcept { return size_; }
  std::size_t get_size() const { return size_; }
  std::size_t get_work_item_buffer_size() const { return work_item_size_; }
  std::size_t get_max_statement_size() const { return work_item_size_; }

  /// No property applies to a stream.
  template <class Property>
  bool has_property() const noexcept {
    return false;
  }
  template <class Property>
  Property get_property() const {
    return property_list().get_property<Property>();
  }

  friend bool operator==(const stream &a, const stream &b) noexcept {
    return a.serial_ == b.serial_;
  }
  friend bool operator!=(const stream &a, const stream &b) noexcept {
    return !(a == b);
  }

  // NOLINTBEGIN(bugprone-return-const-ref-from-parameter): as specified.
  friend const stream &operator<<(const stream &out,
                                  detail::statement_format &&format) {
    format.apply_to(out.log_);
    return out;
  }

  friend const stream &operator<<(const stream &out, const char *text) {
    kind piece = kind::text;
    do {
      std::uint64_t characters = 0;
      for (int shift = 0; shift < 64 && *text != '\0'; shift += 8)
        characters |= std::uint64_t{static_cast<unsigned char>(*text++)}
                      << shift;
      out.log_->append(piece, characters);
      piece = kind::more_text;
    } while (*text != '\0');
    return out;
  }

  friend const stream &operator<<(const stream &out,
                                  const volatile void *address) {
    out.log_->append(kind::pointer, reinterpret_cast<std::uintptr_t>(address));
    return out;
  }

  /// As with std::ostream, a class may convert to a number.
#define SCYTHE_STREAM_AS(type, how, bits)                                      \
  friend const stream &operator<<(const stream &out, type value) {             \
    out.log_->append(kind::how, bits);                                         \
    return out;                                                                \
  }
  SCYTHE_STREAM_AS(bool, boolean, value)
  SCYTHE_STREAM_AS(char, text, static_cast<unsigned char>(value))
  SCYTHE_STREAM_AS(signed char, int16, value)
  SCYTHE_STREAM_AS(unsigned char, unsigned_integer, value)
  SCYTHE_STREAM_AS(short, int16, value)
  SCYTHE_STREAM_AS(unsigned short, unsigned_integer, value)
  SCYTHE_STREAM_AS(int, int32, value)
  SCYTHE_STREAM_AS(unsigned, unsigned_integer, value)
  SCYTHE_STREAM_AS(long, int64, value)
  SCYTHE_STREAM_AS(unsigned long, unsigned_integer, value)
  SCYTHE_STREAM_AS(long long, int64, value)
  SCYTHE_STREAM_AS(unsigned long long, unsigned_integer, value)
  SCYTHE_STREAM_AS(float, float32, __builtin_bit_cast(std::uint32_t, value))
  SCYTHE_STREAM_AS(double, float64, __builtin_bit_cast(std::uint64_t, value))
#undef SCYTHE_STREAM_AS
  // NOLINTEND(bugprone-return-const-ref-from-parameter)

private:
  friend struct std::hash<stream>;

  SCYTHE_EXPORT void open(handler &cgh);

  std::size_t size_;
  std::size_t work_item_size_;
  detail::stream_log *log_ = nullptr;
  /// A later stream's log may have this one's address.
  std::size_t serial_ = 0;
};

template <class T, access::address_space Space, access::decorated Decorated>
const stream &operator<<(const stream &out,
                         const multi_ptr<T, Space, Decorated> &pointer) {
  return out << static_cast<const volatile void *>(pointer.get());
}

template <class Vector, class Traits = detail::vector_traits<Vector>,
          std::enable_if_t<Traits::is_vec || Traits::is_marray, int> = 0>
const stream &operator<<(const stream &out, const Vector &values) {
  const typename Traits::template rebind<typename Traits::element> copy =
      values;
  for (int i = 0; i < static_cast<int>(Traits::size); ++i)
    out << (i == 0 ? "" : ", ") << copy[i];
  return out; // NOLINT(bugprone-return-const-ref-from-parameter)
}

namespace detail {
template <class Index>
const sycl::stream &print_index(const sycl::stream &out, const Index &index) {
  for (int d = 0; d < Index::dimensions; ++d)
    out << (d == 0 ? "{" : ", ") << index[d];
  return out << '}';
}
} // namespace detail

template <int Dimensions>
const stream &operator<<(const stream &out, const id<Dimensions> &index) {
  return detail::print_index(out, index);
}
template <int Dimensions>
const stream &operator<<(const stream &out, const range<Dimensions> &extent) {
  return detail::print_index(out, extent);
}
template <int Dimensions, bool WithOffset>
const stream &operator<<(const stream &out,
                         const item<Dimensions, WithOffset> &it) {
  return out << "item(range: " << it.get_range() << ", id: " << it.get_id()
             << ')';
}
template <int Dimensions>
const stream &operator<<(const stream &out, const nd_range<Dimensions> &space) {
  return out << "nd_range(global_range: " << space.get_global_range()
             << ", local_range: " << space.get_local_range() << ')';
}
template <int Dimensions>
const stream &operator<<(const stream &out, const nd_item<Dimensions> &it) {
  return out << "nd_item(global_id: " << it.get_global_id()
             << ", local_id: " << it.get_local_id() << ')';
}
template <int Dimensions>
const stream &operator<<(const stream &out, const group<Dimensions> &team) {
  return out << "group(id: " << team.get_group_id()
             << ", local_range: " << team.get_local_range()
             << ", group_range: " << team.get_group_range() << ')';
}
template <int Dimensions>
const stream &operator<<(const stream &out, const h_item<Dimensions> &it) {
  return out << "h_item(global_id: " << it.get_global_id()
             << ", logical_local_id: " << it.get_logical_local_id()
             << ", physical_local_id: " << it.get_physical_local_id() << ')';
}

} // namespace sycl

template <>
struct std::hash<sycl::stream> {
  std::size_t operator()(const sycl::stream &out) const noexcept {
    return out.serial_;
  }
};

#endif
