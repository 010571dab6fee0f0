// Kernel ids, bundles in every state, and specialization constants, which are
// set on a bundle or on a handler.

// RUN: %{build} %S/Inputs/other_file.cpp -Wno-sycl-target -o %t.out
// RUN: %{run} %t.out

#include "Inputs/other_file.hpp"
#include "device_array.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

using sycl::errc;
using test::check_throws;
constexpr auto input = sycl::bundle_state::input;
constexpr auto executable = sycl::bundle_state::executable;

class never_defined;
class scale;
class too_wide;

namespace {

class twin;

struct functor {
  [[sycl::reqd_work_group_size(2, 4)]] void
  operator()(sycl::nd_item<2> it, sycl::kernel_handler kh) const {
    out[it.get_global_linear_id()] = read_shared_constant(kh);
  }
  int *out;
};

struct alignas(32) weights {
  char unit;
  int values[40];
};

constexpr sycl::specialization_id<int> factor{2};
constexpr sycl::specialization_id<weights> table{weights{'m', {1, 2, 3}}};

} // namespace

static void launch_scale(sycl::handler &cgh, int *out) {
  cgh.parallel_for<scale>(4, [=](sycl::id<1> i, sycl::kernel_handler kh) {
    out[i] = kh.get_specialization_constant<factor>() *
             kh.get_specialization_constant<table>().values[i];
  });
}

static void check_ids(sycl::queue &queue) {
  // Asked for before the launch, and for a name that another file has too.
  sycl::kernel_id own = sycl::get_kernel_id<twin>();
  queue.single_task<twin>([] {});
  CHECK(own != other_twin(queue));

  std::vector<sycl::kernel_id> all = sycl::get_kernel_ids();
  for (const sycl::kernel_id &each :
       {own, sycl::get_kernel_id<functor>(),
        sycl::get_kernel_id<launched_elsewhere>()})
    CHECK_EQ(std::count(all.begin(), all.end(), each), 1);
  CHECK(sycl::is_compatible<scale>(queue.get_device()));
  check_throws(errc::invalid, "never_defined",
               [] { sycl::get_kernel_id<never_defined>(); });
}

static void check_availability(sycl::queue &queue) {
  const sycl::context ctx = queue.get_context();
  check_throws(errc::kernel_not_supported, "work-group", [&] {
    queue.parallel_for<too_wide>(
        1, [](sycl::id<1>) [[sycl::reqd_work_group_size(SIZE_MAX)]] {});
  });
  CHECK(!sycl::is_compatible<too_wide>(queue.get_device()));
  CHECK(!sycl::has_kernel_bundle<too_wide, executable>(ctx));
  CHECK(sycl::has_kernel_bundle<scale, input>(ctx));
  CHECK(sycl::has_kernel_bundle<executable>(ctx));

  const std::vector<sycl::kernel_id> none;
  CHECK(sycl::has_kernel_bundle<executable>(ctx, none));
  CHECK(sycl::get_kernel_bundle<executable>(ctx, none).empty());
}

static void check_bundles(sycl::queue &queue) {
  const sycl::context ctx = queue.get_context();
  auto one = sycl::get_kernel_bundle<functor, executable>(ctx);
  CHECK(one.has_kernel<functor>(queue.get_device()) &&
        !one.has_kernel<scale>());
  CHECK(one.get_kernel<functor>()
            .get_info<
                sycl::info::kernel_device_specific::compile_work_group_size>(
                queue.get_device()) == sycl::range(1, 2, 4));

  auto rest = sycl::get_kernel_bundle<executable>(ctx, [](const auto &image) {
    return !image.has_kernel(sycl::get_kernel_id<functor>());
  });
  auto all = sycl::get_kernel_bundle<executable>(ctx);
  auto joined = sycl::join<executable>({one, rest, one});
  CHECK(joined == all && rest != all);
  CHECK_EQ(std::hash<decltype(all)>()(joined), std::hash<decltype(all)>()(all));
  // All but too_wide.
  CHECK_EQ(all.end() - all.begin(), sycl::get_kernel_ids().size() - 1);

  const sycl::context other(queue.get_device());
  auto foreign = sycl::get_kernel_bundle<executable>(other);
  check_throws(errc::invalid, "different contexts",
               [&] { sycl::join<executable>({one, foreign}); });
  check_throws(errc::invalid, "at least one device", [&] {
    sycl::build(sycl::get_kernel_bundle<input>(ctx),
                std::vector<sycl::device>());
  });
  check_throws(errc::invalid, "no kernel bundle to link", [] {
    sycl::link(std::vector<sycl::kernel_bundle<sycl::bundle_state::object>>());
  });
  check_throws(errc::invalid, "not a built-in kernel", [&] {
    one.get_kernel<functor>()
        .get_info<sycl::info::kernel_device_specific::global_work_size>(
            queue.get_device());
  });
  check_throws(errc::invalid, "queue's context", [&] {
    queue.submit([&](sycl::handler &cgh) { cgh.use_kernel_bundle(foreign); });
  });
  check_throws(errc::kernel_not_supported, "does not hold kernel 'scale'", [&] {
    queue.submit([&](sycl::handler &cgh) {
      cgh.use_kernel_bundle(one);
      launch_scale(cgh, nullptr);
    });
  });
}

static void check_handler_constants(sycl::queue &queue) {
  test::device_array<int> out(queue, 8);
  auto run = [&](auto set, const std::vector<int> &expected) {
    queue.submit([&](sycl::handler &cgh) {
      launch_scale(cgh, out.data());
      set(cgh);
    });
    out.check([&](std::size_t i) { return i < 4 ? expected[i] : 0; });
  };
  run([](sycl::handler &) {}, {2, 4, 6, 0});
  for (int value : {3, 3, 5})
    run(
        [&](sycl::handler &cgh) {
          CHECK_EQ(cgh.get_specialization_constant<factor>(), 2);
          cgh.set_specialization_constant<factor>(value);
          CHECK_EQ(cgh.get_specialization_constant<factor>(), value);
        },
        {value, 2 * value, 3 * value, 0});
  run(
      [](sycl::handler &cgh) {
        cgh.set_specialization_constant<shared_constant>(9);
        cgh.set_specialization_constant<table>({'s', {4, 5, 6, 7}});
      },
      {8, 10, 12, 14});

  // Through a SYCL_EXTERNAL function, and through a shortcut.
  const sycl::nd_range<2> space({2, 4}, {2, 4});
  queue.submit([&](sycl::handler &cgh) {
    cgh.set_specialization_constant<shared_constant>(9);
    cgh.parallel_for(space, functor{out.data()});
  });
  out.check([](std::size_t) { return 9; });
  queue.parallel_for(space, functor{out.data()});
  out.check([](std::size_t) { return 7; });

  test::device_array<int> single(queue, 1);
  queue.submit([&](sycl::handler &cgh) {
    cgh.set_specialization_constant<private_constant>(100);
    launch_elsewhere(cgh, single.data());
  });
  single.check([](std::size_t) { return 1; });
  queue.submit([&](sycl::handler &cgh) {
    cgh.set_specialization_constant<factor>(10);
    cgh.parallel_for(sycl::range(5),
                     sycl::reduction(single.data(), sycl::plus<>()),
                     [](sycl::id<1>, auto &sum, sycl::kernel_handler kh) {
                       sum += kh.get_specialization_constant<factor>();
                     });
  });
  single.check([](std::size_t) { return 51; });
}

static void check_bundle_constants(sycl::queue &queue) {
  auto source = sycl::get_kernel_bundle<scale, input>(queue.get_context());
  CHECK(source.contains_specialization_constants());
  CHECK(source.has_specialization_constant<factor>());
  CHECK(!source.has_specialization_constant<shared_constant>());
  CHECK(!(sycl::get_kernel_bundle<twin, input>(queue.get_context())
              .contains_specialization_constants()));

  source.set_specialization_constant<factor>(10);
  auto ten = sycl::link(sycl::compile(source));
  source.set_specialization_constant<factor>(20);
  auto twenty = sycl::build(source);
  CHECK_EQ(ten.get_specialization_constant<table>().unit, 'm');

  test::device_array<int> out(queue, 4);
  for (const auto &bundle : {ten, twenty}) {
    queue.submit([&](sycl::handler &cgh) {
      cgh.use_kernel_bundle(bundle);
      launch_scale(cgh, out.data());
      check_throws(errc::invalid, "set them on the bundle",
                   [&] { cgh.set_specialization_constant<factor>(1); });
    });
    out.check([&](int i) { return (bundle == ten ? 10 : 20) * ((i + 1) % 4); });
  }
}

static void check_linking_several(sycl::queue &queue) {
  const sycl::context ctx = queue.get_context();
  auto first = sycl::compile(sycl::get_kernel_bundle<scale, input>(ctx));
  auto second = sycl::compile(sycl::get_kernel_bundle<twin, input>(ctx));
  const std::vector both{first, second};
  for (const auto &linked : {sycl::link(both), sycl::link({first, second}),
                             sycl::link(std::cref(both), ctx.get_devices())}) {
    CHECK(linked.has_kernel<scale>());
    CHECK(linked.has_kernel<twin>());
  }
}

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  check_ids(queue);
  check_availability(queue);
  check_bundles(queue);
  check_handler_constants(queue);
  check_bundle_constants(queue);
  check_linking_several(queue);
}
