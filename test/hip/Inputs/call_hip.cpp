// call_hip FILE GPU SYMBOL GRID BLOCK LDS: loads a code object and launches a
// kernel with no libsycl between, and prints the first error. GRID and BLOCK
// are X,Y,Z.

#include "check.hpp"

#include <fstream>
#include <iterator>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
const char *hipGetErrorName(int);
int hipSetDevice(int);
int hipStreamCreateWithFlags(void **, unsigned);
int hipModuleLoadDataEx(void **, const void *, unsigned, int *, void **);
int hipModuleGetFunction(void **, void *, const char *);
int hipModuleLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned,
                          unsigned, unsigned, unsigned, void *, void **,
                          void **);
}
// NOLINTEND(readability-identifier-naming)

static unsigned take_number(char *&text) {
  text += *text == ',' ? 1 : 0;
  return std::strtoul(text, &text, 10);
}

static int load_and_launch(char **arguments) {
  std::ifstream file(arguments[0], std::ios::binary);
  CHECK(file.is_open());
  const std::string image(std::istreambuf_iterator<char>(file), {});
  void *stream = nullptr;
  void *module = nullptr;
  void *function = nullptr;
  CHECK_EQ(hipSetDevice(take_number(arguments[1])), 0);
  CHECK_EQ(hipStreamCreateWithFlags(&stream, 1), 0);
  if (int error =
          hipModuleLoadDataEx(&module, image.data(), 0, nullptr, nullptr))
    return error;
  if (int error = hipModuleGetFunction(&function, module, arguments[2]))
    return error;

  unsigned sizes[6];
  for (int i = 0; i < 6; ++i)
    sizes[i] = take_number(arguments[3 + i / 3]);
  char zeroes[256] = {};
  void *parameters[] = {zeroes, zeroes, zeroes};
  return hipModuleLaunchKernel(function, sizes[0], sizes[1], sizes[2], sizes[3],
                               sizes[4], sizes[5], take_number(arguments[5]),
                               stream, parameters, nullptr);
}

int main(int argc, char **argv) {
  CHECK_EQ(argc, 7);
  int error = load_and_launch(argv + 1);
  std::puts(error == 0 ? "launched" : hipGetErrorName(error));
}
