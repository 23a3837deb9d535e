// Seeded data that is the same on every standard library.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <random>
#include <vector>

namespace test {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bits() % limit); }
  double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }
  bool chance(double probability) { return uniform() < probability; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  std::mt19937_64 engine_;
};

/// `value(0)` to `value(size - 1)`, each as a `T`.
template <class T, class Value>
std::vector<T> generate(std::size_t size, Value value) {
  std::vector<T> values;
  values.reserve(size);
  for (std::size_t i = 0; i < size; ++i) values.push_back(static_cast<T>(value(i)));
  return values;
}

inline double sigmoid(double logit) { return 1 / (1 + std::exp(-logit)); }

/// Normal scores, those of the positives higher by `separation`, in steps of `step` if that is not zero.
struct Binormal {
  std::vector<std::uint8_t> truth;
  std::vector<double> scores;

  Binormal(Random& random, std::size_t rows, double prevalence = 0.5, double separation = 1, double step = 0)
      : truth(generate<std::uint8_t>(rows, [&](std::size_t) { return random.chance(prevalence); })),
        scores(generate<double>(rows, [&](std::size_t i) {
          const double score = random.normal() + (separation * (truth[i] - 0.5));
          return step == 0 ? score : std::round(score / step) * step;
        })) {}
};

}  // namespace test
