// Blocks, grids and LDS stay within what the code object and the GPU allow.

// REQUIRES: rocm-device-libs
// RUN: %{build} -o %t.out
// RUN: %t.out
// RUN: %{launch-all} %t.out

// These take hidden_dynamic_lds_size for a third argument.
// RUN: env FAKE_HIP_VERSION=5.3 %t.out
// RUN: env FAKE_HIP_VERSION=6.0 %t.out

#include "Inputs/launches.hpp"
#include "thrown.hpp"

namespace syclexp = sycl::ext::oneapi::experimental;
using sycl::errc;
using test::check_throws;
using test::take_launch;
using shape = std::array<unsigned, 3>;

static void check_blocks(sycl::queue &queue) {
  auto launch = [&](sycl::range<3> group) {
    queue.parallel_for(sycl::nd_range(group * sycl::range(2, 3, 5), group),
                       [](sycl::nd_item<3>) {});
  };
  launch({4, 8, 32});
  fake_hip::launch seen = take_launch();
  CHECK(seen.block == shape{32, 8, 4} && seen.grid == shape{5, 3, 2});
  CHECK_EQ(
      seen.kernel.wave_size,
      queue.get_device().get_info<sycl::info::device::sub_group_sizes>()[0]);
  check_throws(errc::nd_range, "allows 1024", [&] { launch({5, 8, 32}); });
}

static void check_required_block(sycl::queue &queue) {
  auto launch = [&](sycl::range<2> group) {
    queue.parallel_for(sycl::nd_range<2>({32, 32}, group),
                       [](sycl::nd_item<2>)
                           [[sycl::reqd_work_group_size(2, 16)]] {});
  };
  launch({2, 16});
  fake_hip::launch seen = take_launch();
  CHECK(seen.block == shape{16, 2, 1} &&
        seen.kernel.required_block == seen.block);
  CHECK_EQ(seen.kernel.max_threads, 32);
  check_throws(errc::nd_range, "requires", [&] { launch({16, 2}); });
}

static void check_pieces(sycl::queue &queue) {
  const sycl::range<2> wanted(70'000, (std::size_t{1} << 33) + 1);
  queue.parallel_for(wanted, [](sycl::id<2>) {});
  auto pieces = std::exchange(fake_hip::state().launches, {});
  std::uint64_t groups = 0;
  for (const fake_hip::launch &piece : pieces)
    groups += std::uint64_t{piece.grid[0]} * piece.grid[1];
  const shape &block = pieces.at(0).block;
  CHECK_EQ(groups, (wanted[1] / block[0] + 1) * (wanted[0] / block[1]));
}

static void check_lds(sycl::queue &queue) {
  constexpr unsigned static_bytes = 1024;
  auto launch = [&](std::size_t bytes) {
    queue.submit([&](sycl::handler &cgh) {
      sycl::local_accessor<char> dynamic(bytes, cgh);
      cgh.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
        auto &fixed = *sycl::ext::oneapi::group_local_memory_for_overwrite<
            char[static_bytes]>(item.get_group());
        const std::size_t i = item.get_local_id(0);
        fixed[i] = dynamic[i] = static_cast<char>(i);
        sycl::group_barrier(item.get_group());
        // printf brings the hidden arguments.
        syclexp::printf("%d\n", fixed[i ^ 1] + dynamic[i ^ 2]);
      });
    });
  };
  constexpr unsigned rest = fake_hip::shared_bytes - static_bytes;
  launch(rest);
  fake_hip::launch seen = take_launch();
  CHECK_EQ(seen.kernel.static_shared_bytes + seen.shared_bytes,
           fake_hip::shared_bytes);
  unsigned told = 0;
  for (const fake_hip::argument &each : seen.kernel.arguments)
    if (each.kind == "hidden_dynamic_lds_size")
      told = test::read_at<unsigned>(seen.segment, each.offset);
  CHECK_EQ(told, rest);
  check_throws(errc::memory_allocation, "the limit is " + std::to_string(rest),
               [&] { launch(rest + 1); });
}

int main() {
  test::on_each_gpu([](sycl::queue &queue) {
    check_blocks(queue);
    check_required_block(queue);
    check_pieces(queue);
    check_lds(queue);
  });
}
