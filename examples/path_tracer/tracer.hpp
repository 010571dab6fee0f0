// Follows light backwards from the eye. This is ordinary C++, and runs on the
// device because the kernel in main.cpp calls it.

#ifndef PATH_TRACER_TRACER_HPP
#define PATH_TRACER_TRACER_HPP

#include "scene.hpp"

#include <cstdint>

inline constexpr float horizon = 1000;

/// A PCG generator. Each pixel has its own.
class random_source {
public:
  explicit random_source(std::uint32_t seed) : state(seed * 2654435761U) {}

  /// In [0, 1).
  float uniform() {
    state = state * 747796405U + 2891336453U;
    std::uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
    return static_cast<float>((word ^ (word >> 22)) >> 8) * 0x1p-24f;
  }

  vec3 direction() {
    float z = 2 * uniform() - 1;
    float angle = two_pi * uniform();
    float radius = sycl::sqrt(1 - z * z);
    return {radius * sycl::cos(angle), radius * sycl::sin(angle), z};
  }

private:
  std::uint32_t state;
};

struct ray {
  vec3 origin;
  vec3 direction;
};

struct hit {
  float distance;
  /// Null for the floor, and for the sky, which is at the horizon.
  const sphere *object;
};

inline hit nearest_hit(const scene &world, const ray &r) {
  // Keeps a ray from hitting the surface that it leaves.
  constexpr float margin = 1e-3f;
  hit nearest{horizon, nullptr};
  if (r.direction.y < 0 && r.origin.y > margin)
    nearest.distance = sycl::fmin(horizon, -r.origin.y / r.direction.y);
  for (const sphere &s : world.spheres) {
    vec3 offset = s.centre - r.origin;
    float middle = dot(offset, r.direction);
    float square = middle * middle - dot(offset, offset) + s.radius * s.radius;
    if (square <= 0)
      continue;
    float half_chord = sycl::sqrt(square);
    float entry = middle - half_chord;
    float distance = entry > margin ? entry : middle + half_chord;
    if (distance > margin && distance < nearest.distance)
      nearest = {distance, &s};
  }
  return nearest;
}

inline vec3 reflect(vec3 in, vec3 normal) {
  return in - normal * (2 * dot(in, normal));
}

/// Schlick's estimate of the share of light that a clear surface mirrors.
inline float reflectance(float cosine) {
  float x = 1 - cosine;
  return 0.05f + 0.95f * x * x * x * x * x;
}

inline vec3 through_glass(vec3 in, vec3 outward, random_source &random) {
  bool entering = dot(in, outward) < 0;
  vec3 normal = entering ? outward : outward * -1;
  float ratio = entering ? 1 / 1.5f : 1.5f;
  float cosine = -dot(in, normal);
  float square = 1 - ratio * ratio * (1 - cosine * cosine);
  if (square < 0 || random.uniform() < reflectance(cosine))
    return reflect(in, normal);
  return in * ratio + normal * (ratio * cosine - sycl::sqrt(square));
}

/// The sun is a small disc, which gives shadows soft edges.
inline vec3 direct_light(const scene &world, vec3 point, vec3 normal,
                         random_source &random) {
  vec3 to_sun = normalize(world.to_sun + random.direction() * 0.06f);
  float cosine = dot(normal, to_sun);
  if (cosine <= 0 || nearest_hit(world, {point, to_sun}).distance < horizon)
    return {};
  return world.sunlight * cosine;
}

/// The light that one random path brings back along `r`.
inline vec3 trace(const scene &world, ray r, random_source &random) {
  vec3 light{};
  vec3 filter{1, 1, 1};
  for (int bounce = 0; bounce < 8; ++bounce) {
    auto [distance, object] = nearest_hit(world, r);
    if (distance >= horizon)
      return light + filter * sky(r.direction);

    vec3 point = r.origin + r.direction * distance;
    vec3 normal = object ? normalize(point - object->centre) : vec3{0, 1, 0};
    material surface = object ? object->surface : material::matte;
    vec3 out;
    if (surface == material::glossy &&
        random.uniform() < reflectance(-dot(r.direction, normal))) {
      out = reflect(r.direction, normal);
    } else {
      filter = filter * (object ? object->colour : floor_colour(point));
      if (surface == material::glass) {
        out = through_glass(r.direction, normal, random);
      } else if (surface == material::metal) {
        out = reflect(r.direction, normal);
      } else {
        light = light + filter * direct_light(world, point, normal, random);
        out = normal + random.direction() * 0.999f;
      }
    }
    r = {point, normalize(out)};
  }
  return light;
}

/// The ray through a place on the screen, whose centre is (0, 0) and whose top
/// edge is at y = 1.
inline ray camera_ray(const scene &world, float x, float y) {
  vec3 forward = normalize(world.look_at - world.eye);
  vec3 right = normalize(cross(forward, {0, 1, 0}));
  vec3 up = cross(right, forward);
  return {world.eye, normalize(forward * 3.9f + right * x + up * y)};
}

#endif
