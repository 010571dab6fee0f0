// A program with four kernels in two files, and a function in a third.

#ifndef SCYTHE_TEST_PROGRAM_HPP
#define SCYTHE_TEST_PROGRAM_HPP

#ifdef _MSC_VER
#define PROGRAM_API __declspec(dllexport)
#else
#define PROGRAM_API
#endif

/// They give 1 + 101, and 2 + 20 + 101.
PROGRAM_API int first();
PROGRAM_API int second();

#endif
