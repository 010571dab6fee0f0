//===- MinGWMath.h - Maths that libsycl supplies for MinGW ------*- C++ -*-===//
//
// Shared by the compiler and libsycl, so it uses nothing from LLVM.
//
// MinGW's own versions of these functions miss SYCL's bounds: its sin and cos,
// for one, have no correct digit for a large argument. In place of NAME and
// NAMEf, a CPU image calls libsycl's __scythe_crt_NAME and __scythe_crt_NAMEf.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_MINGWMATH_H
#define SCYTHE_FORMAT_MINGWMATH_H

/// X(name, number of parameters).
#define SCYTHE_MINGW_MATH(X)                                                   \
  X(acosh, 1)                                                                  \
  X(cos, 1)                                                                    \
  X(erfc, 1)                                                                   \
  X(fdim, 2)                                                                   \
  X(fma, 3)                                                                    \
  X(lgamma, 1)                                                                 \
  X(pow, 2)                                                                    \
  X(round, 1)                                                                  \
  X(sin, 1)                                                                    \
  X(tgamma, 1)

#endif
