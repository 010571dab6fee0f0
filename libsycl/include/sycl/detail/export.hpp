// Marks what libsycl exports. It is built with everything else hidden.

#ifndef SYCL_DETAIL_EXPORT_HPP
#define SYCL_DETAIL_EXPORT_HPP

#define SCYTHE_EXPORT __attribute__((visibility("default")))

#endif
