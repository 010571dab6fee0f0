// Kernels that arithmetic limits. `Maths` names a language's functions.

#ifndef SCYTHE_BENCH_MATHS_HPP
#define SCYTHE_BENCH_MATHS_HPP

#include "array.hpp"

namespace bench {

struct standard_maths {
  static BENCH_SHARED float exp(float x) { return std::exp(x); }
  static BENCH_SHARED float log(float x) { return std::log(x); }
  static BENCH_SHARED float fabs(float x) { return std::fabs(x); }
  static BENCH_SHARED float sqrt(float x) { return std::sqrt(x); }
  static BENCH_SHARED float rsqrt(float x) { return 1 / std::sqrt(x); }
};

struct alignas(16) body {
  float x, y, z, mass;
};

template <class Maths, class Index>
BENCH_SHARED body acceleration(const body *bodies, Index i, Index n) {
  constexpr float softening = 0.01F;
  body self = bodies[i], sum = {};
  for (Index j = 0; j < n; ++j) {
    body other = bodies[j];
    float x = other.x - self.x, y = other.y - self.y, z = other.z - self.z;
    float inverse = Maths::rsqrt(softening + x * x + y * y + z * z);
    float pull = other.mass * inverse * inverse * inverse;
    sum.x += x * pull;
    sum.y += y * pull;
    sum.z += z * pull;
  }
  return sum;
}

/// Abramowitz and Stegun's formula 26.2.17.
template <class Maths>
BENCH_SHARED float normal_distribution(float d) {
  float k = 1 / (1 + 0.2316419F * Maths::fabs(d));
  float high = 1.781477937F + k * (-1.821255978F + k * 1.330274429F);
  float series = k * (0.31938153F + k * (-0.356563782F + k * high));
  float tail = 0.39894228F * Maths::exp(-0.5F * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

struct prices {
  float call, put;
};

template <class Maths>
BENCH_SHARED prices black_scholes(float spot, float strike, float years) {
  constexpr float rate = 0.02F, volatility = 0.3F;
  constexpr float drift = rate + 0.5F * volatility * volatility;
  float spread = volatility * Maths::sqrt(years);
  float d = (Maths::log(spot / strike) + drift * years) / spread;
  float first = normal_distribution<Maths>(d);
  float second = normal_distribution<Maths>(d - spread);
  float discounted = strike * Maths::exp(-rate * years);
  return {spot * first - discounted * second,
          discounted * (1 - second) - spot * (1 - first)};
}

struct option_book {
  const float *spot, *strike, *years;
  float *call, *put;

  template <class Maths, class Index>
  BENCH_SHARED void price(Index i) const {
    prices result = black_scholes<Maths>(spot[i], strike[i], years[i]);
    call[i] = result.call;
    put[i] = result.put;
  }
};

template <class Device>
void run_nbody(Device &device) {
  if (!device.options.wants("nbody"))
    return;
  const std::size_t n = device.size(1 << 17, 1 << 13, 301);
  std::vector<body> host(n);
  array<body, Device> bodies(device, n), out(device, n);
  bodies.fill([&](std::size_t i) {
    return host[i] = {between(-1, 1, i), between(-1, 1, i + n),
                      between(-1, 1, i + 2 * n), between(1, 20, i + 3 * n) / n};
  });
  report("nbody", measure(device, [&] { device.nbody(out, bodies, n); }));

  auto is_right = [&](std::size_t i, body value) {
    body expected = acceleration<standard_maths>(host.data(), i, n);
    return is_near(value.x, expected.x) && is_near(value.y, expected.y) &&
           is_near(value.z, expected.z);
  };
  out.check("nbody", is_right, device.size(1021, 13, 1));
}

template <class Device>
void run_black_scholes(Device &device) {
  const char *name = "black-scholes";
  if (!device.options.wants(name))
    return;
  const std::size_t n = device.size(1 << 25, 1 << 22, 5001);
  auto spot_at = [](std::size_t i) { return between(5, 30, i); };
  auto strike_at = [](std::size_t i) { return between(1, 100, i + 1); };
  auto years_at = [](std::size_t i) { return between(0.25F, 10, i + 2); };
  array<float, Device> spot(device, n), strike(device, n), years(device, n);
  array<float, Device> call(device, n), put(device, n);
  spot.fill(spot_at);
  strike.fill(strike_at);
  years.fill(years_at);
  option_book book{spot, strike, years, call, put};
  report(name, measure(device, [&] { device.black_scholes(book, n); }));

  auto matches = [&](float prices::*kind) {
    return [=](std::size_t i, float value) {
      return is_near(value, black_scholes<standard_maths>(
                                spot_at(i), strike_at(i), years_at(i)).*
                                kind);
    };
  };
  call.check(name, matches(&prices::call), device.size(61, 7, 1));
  put.check(name, matches(&prices::put), device.size(61, 7, 1));
}

template <class Device>
void run_maths(Device device) {
  run_nbody(device);
  run_black_scholes(device);
}

} // namespace bench

#endif
