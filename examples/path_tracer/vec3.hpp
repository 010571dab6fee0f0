// A point, a direction or a colour.

#ifndef PATH_TRACER_VEC3_HPP
#define PATH_TRACER_VEC3_HPP

#include <sycl/sycl.hpp>

struct vec3 {
  float x, y, z;
};

inline vec3 operator+(vec3 a, vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline vec3 operator*(vec3 a, vec3 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline vec3 operator*(vec3 a, float s) { return a * vec3{s, s, s}; }
inline vec3 operator-(vec3 a, vec3 b) { return a + b * -1; }

inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline vec3 cross(vec3 a, vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline vec3 normalize(vec3 a) { return a * sycl::rsqrt(dot(a, a)); }
inline vec3 mix(vec3 a, vec3 b, float t) { return a + (b - a) * t; }

#endif
