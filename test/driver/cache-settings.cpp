// A wrong setting of the cache is refused, where SYCL is at work.
// RUN: not env SCYTHE_CACHE=/some/folder %clangxx -fsycl -### %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SWITCH
// SWITCH: error: invalid value '/some/folder' in SCYTHE_CACHE; use on or off

// RUN: not env SCYTHE_CACHE_SIZE=500 %clangxx -fsycl -### %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SIZE
// RUN: not env SCYTHE_CACHE_SIZE=0M %clangxx -fsycl -### %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SIZE
// SIZE: error: invalid size '{{500|0M}}' in SCYTHE_CACHE_SIZE; use a whole

// RUN: env SCYTHE_CACHE_SIZE=500m %clangxx -fsycl -### %s
// RUN: env SCYTHE_CACHE_SIZE=500 %clangxx -### %s
