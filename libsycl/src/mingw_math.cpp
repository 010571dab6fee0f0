// The functions of MinGWMath.h, taken from Windows' Universal C Runtime.

#include "scythe/Format/MinGWMath.h"
#include "src/os.hpp"

#include <sycl/detail/export.hpp>

template <class Function>
static Function *from_crt(const char *symbol) {
  Function *found = nullptr;
  sycl::detail::os::shared_library({{}, {"ucrtbase.dll"}}).bind(found, symbol);
  return found;
}

#define PARAMETERS_1(type) type x
#define PARAMETERS_2(type) type x, type y
#define PARAMETERS_3(type) type x, type y, type z
#define ARGUMENTS_1 x
#define ARGUMENTS_2 x, y
#define ARGUMENTS_3 x, y, z

#define FORWARD(name, arity, type)                                             \
  extern "C" SCYTHE_EXPORT type __scythe_crt_##name(                           \
      PARAMETERS_##arity(type)) noexcept {                                     \
    static auto *const function =                                              \
        from_crt<type(PARAMETERS_##arity(type))>(#name);                       \
    return function(ARGUMENTS_##arity);                                        \
  }
#define FORWARD_BOTH(name, arity)                                              \
  FORWARD(name, arity, double) FORWARD(name##f, arity, float)
SCYTHE_MINGW_MATH(FORWARD_BOTH)
