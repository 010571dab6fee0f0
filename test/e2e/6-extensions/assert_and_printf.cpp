// What kernels print, and how their failures end the program. Each case runs in
// a process of its own, whose output this one reads.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <array>
#include <cassert>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

namespace syclexp = sycl::ext::oneapi::experimental;

namespace {

/// The values come at run time, so that nothing folds.
template <class Print>
void print_all(int one, Print print) {
  const auto half = static_cast<float>(one) / 2;
  print("plain, 100%%\n");
  print("%d %i %u %5d|%-5d|%+05d %x %#X %o %c\n", -one, one, 3U, 4, 5, 6, 255,
        171 * one, 8, 'a' + one);
  print("%hhd %hhu %hd %hu %ld %lld %llx %zu %td\n", 255 * one, -one,
        65535 * one, -one, -7L * one, -(1LL << 40) * one, 1ULL << 35,
        sizeof(int) << 32, std::ptrdiff_t{-2});
  print("%f %.2f %8.3lf %e %g %f\n", half, -half, half * 3, half, half, 1.5f);
  print("%s|%6s|%-6s|%.2s|%s|%s\n", "a%b", "right", "left", "cut", "",
        one == 1 ? "yes" : "no");
  print("%*d|%*d|%.*f\n", 4, one, -4, one, 1, half);
}

void print(sycl::queue &queue, int one) {
  queue.single_task([=] {
    print_all(one, [](const char *format, auto... values) {
      syclexp::printf(format, values...);
    });
    std::printf("C %d %.1f %.2f\n", one, static_cast<float>(one), 0.25f);
    syclexp::printf("%.1f\n", sycl::ext::oneapi::bfloat16(2.5f));
    std::puts("puts");
    std::putchar('a' + one);
    std::putchar('\n');
  });
  queue.wait();
  queue.parallel_for(sycl::nd_range<1>(8, 4), [](sycl::nd_item<1> item) {
    sycl::group_barrier(item.get_group());
    std::printf("item %zu\n", item.get_global_id(0));
  });
}

constexpr int line_of_assert = __LINE__ + 2;
[[gnu::noinline]] void expect_other(std::size_t id, std::size_t bad) {
  assert(id != bad && "100% wrong");
}

void fail_at(sycl::queue &queue, std::size_t bad) {
  queue.parallel_for<class grouped>(
      sycl::nd_range<2>({4, 64}, {2, 16}), [=](sycl::nd_item<2> item) {
        assert(item.get_local_id(0) < 2);
        sycl::group_barrier(item.get_group());
        expect_other(item.get_global_linear_id(), bad);
        sycl::group_barrier(item.get_group());
      });
}

void run(const std::string &name, int one) {
  sycl::queue queue;
  if (name == "print")
    print(queue, one);
  else if (name == "pass")
    fail_at(queue, 1000);
  else if (name == "one")
    fail_at(queue, 3 * 64 + 37);
  else if (name == "all")
    queue.parallel_for(100'000, [=](sycl::id<1>) { assert(one == 0); });
  else
    queue.single_task([=] { static_cast<void>(std::array<int, 1>().at(one)); });
  queue.wait();
  std::puts("went on");
}

class child {
public:
  child(const std::string &program, const std::string &name) {
    const std::string log = program + ".log";
    std::string command =
        '"' + program + "\" " + name + " >\"" + log + "\" 2>&1";
#ifdef _WIN32
    command = '"' + command + '"';
#endif
    // NOLINTNEXTLINE(bugprone-command-processor)
    succeeded = std::system(command.c_str()) == 0;
    std::ifstream file(log);
    output.assign(std::istreambuf_iterator<char>(file), {});
    std::printf("%s:\n%s", name.c_str(), output.c_str());
  }

  std::size_t count(const std::string &text) const {
    std::size_t found = 0;
    for (auto at = output.find(text); at != std::string::npos;
         at = output.find(text, at + 1))
      ++found;
    return found;
  }
  bool aborted() const { return !succeeded && count("went on") == 0; }

  bool succeeded;
  std::string output;
};

void check_printing(const child &printer) {
  std::string expected;
  print_all(1, [&](const char *format, auto... values) {
    char line[128];
    std::snprintf(line, sizeof line, format, values..., 0);
    expected += line;
  });
  CHECK(printer.succeeded);
  CHECK_EQ(printer.count(expected + "C 1 1.0 0.25\n2.5\nputs\nb\n"), 1);
  for (int item = 0; item < 8; ++item)
    CHECK_EQ(printer.count("item " + std::to_string(item) + "\n"), 1);
}

} // namespace

int main(int argc, char **argv) {
  static_assert(SYCL_EXT_ONEAPI_ASSERT == 1);
  if (argc > 1) {
    run(argv[1], argc - 1);
    return 0;
  }
  check_printing(child(argv[0], "print"));

  const child passing(argv[0], "pass");
  CHECK(passing.succeeded && passing.count("Assertion") == 0);

  const child one(argv[0], "one");
  CHECK(one.aborted());
  CHECK(one.count("assert_and_printf.cpp:" + std::to_string(line_of_assert)));
  CHECK(one.count("expect_other("));
  CHECK(one.count("`id != bad && \"100% wrong\"' failed in kernel 'grouped'"));
  CHECK(one.count("global id: [3, 37], local id: [1, 5]."));

  const child all(argv[0], "all");
  CHECK(all.aborted() && all.count("`one == 0' failed") == 1);
  CHECK(all.count("global id: ["));

  const child trapping(argv[0], "trap");
  CHECK(trapping.aborted() && trapping.count("__throw_out_of_range"));
}
