// What kernels print through a sycl::stream, in a program that is written as
// for SYCL 1.2.1 and includes no standard header.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include <CL/sycl.hpp>

#include "check.hpp"

using namespace cl;

static const char *output_path;

/// What `launch(cgh, stream)` prints by the time that its event is complete.
template <class Launch>
static std::string printed(sycl::queue &queue, std::size_t size,
                           Launch launch) {
  CHECK(std::freopen(output_path, "wb", stdout));
  queue
      .submit([&](sycl::handler &cgh) {
        launch(cgh, cl::sycl::stream(size, 128, cgh));
      })
      .wait();
  std::FILE *file = std::fopen(output_path, "rb");
  std::string text;
  for (int each = 0; (each = std::fgetc(file)) != EOF;)
    text += static_cast<char>(each);
  std::fclose(file);
  return text;
}

static void check_formats(sycl::queue &queue) {
  std::string text =
      printed(queue, 1024, [](sycl::handler &cgh, sycl::stream out) {
        cgh.single_task([=] {
          out << "exactly8" << " and more than eight " << 'c' << true
              << sycl::endl;
          out << -5 << ' ' << 18446744073709551615ULL << ' ' << 0.1F << ' '
              << sycl::half(1.5F) << sycl::endl;
          out << sycl::hex << sycl::showbase << 255 << sycl::endl
              << short{-1} << '\n';
          out << 255 << sycl::setw(12) << "padded text" << 7;
          out << '\n';
          out << sycl::fixed << sycl::showpos << sycl::setprecision(2) << 2.5F
              << '\n';
          out << sycl::scientific << sycl::setprecision(1);
          out << 1250.5F << '\n';
          out << sycl::defaultfloat << sycl::setprecision(6);
          sycl::int4 four(1, 2, 3, 4);
          out << four << ' ' << four.swizzle<3, 0>() << ' ' << sycl::id(5, 6)
              << sycl::range(7);
        });
      });
  const std::string expected = "exactly8 and more than eight ctrue\n"
                               "-5 18446744073709551615 0.1 1.5\n"
                               "0xff\n0xffff\n"
                               "255 padded text           7\n"
                               "+2.50\n"
                               "1.3e+03\n"
                               "1, 2, 3, 4 4, 1 {5, 6}{7}";
  if (text != expected)
    test::fail(__FILE__, __LINE__, text);
}

static void check_lines(const std::string &text,
                        const std::vector<std::string> &expected) {
  std::istringstream lines(text);
  std::vector<std::string> found;
  for (std::string line; std::getline(lines, line);)
    found.push_back(line);
  if (!std::is_permutation(found.begin(), found.end(), expected.begin(),
                           expected.end()))
    test::fail(__FILE__, __LINE__, text);
}

static void check_work_items(sycl::queue &queue) {
  std::vector<std::string> expected(256);
  for (int i = 0; i < 256; ++i)
    expected[i] = "item " + std::to_string(i) + " of many";

  // Barriers interleave the work-items, and the last flush is implicit.
  check_lines(printed(queue, 8192,
                      [](sycl::handler &cgh, sycl::stream out) {
                        cgh.parallel_for(
                            sycl::nd_range<2>({16, 16}, {4, 8}),
                            [=](sycl::nd_item<2> it) {
                              out << "item " << it.get_global_linear_id();
                              it.barrier(
                                  sycl::access::fence_space::local_space);
                              out << " of many\n";
                            });
                      }),
              expected);

  int total = 0;
  sycl::buffer<int> sum(&total, 1);
  check_lines(printed(queue, 8192,
                      [&](sycl::handler &cgh, sycl::stream out) {
                        cgh.parallel_for(
                            sycl::range(16, 16),
                            sycl::reduction(sum, cgh, sycl::plus<>()),
                            [=](sycl::item<2> it, auto &) {
                              out << "item " << it.get_linear_id() << " of many"
                                  << sycl::endl;
                            });
                      }),
              expected);
}

static void check_overflow(sycl::queue &queue) {
  std::string text =
      printed(queue, 100, [](sycl::handler &cgh, sycl::stream out) {
        CHECK(out.size() == 100 && out.get_work_item_buffer_size() == 128);
        CHECK(out == sycl::stream(out) && out != sycl::stream(100, 128, cgh));
        cgh.parallel_for(100000,
                         [=](sycl::id<1>) { out << 'x' << sycl::flush; });
      });
  CHECK(text.size() >= 100 && text.size() < 100000);
  CHECK(text.find_first_not_of('x') == std::string::npos);
}

int main(int, char **argv) {
  const std::string path = std::string(argv[0]) + ".txt";
  output_path = path.c_str();
  sycl::queue queue;
  check_formats(queue);
  check_work_items(queue);
  check_overflow(queue);
}
