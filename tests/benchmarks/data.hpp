// The inputs of the benchmarks.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "../support/random.hpp"

namespace benchmark {

/// A model's probabilities, from normal logits one standard deviation apart. `shape` may turn a logit into another
/// score.
template <class Score>
struct Scored {
  std::vector<std::uint8_t> truth;
  std::vector<Score> scores;

  template <class Shape = double (*)(double)>
  explicit Scored(std::size_t rows, double prevalence = 0.5, Shape shape = test::sigmoid, std::uint64_t seed = 1) {
    test::Random random(seed);
    const test::Binormal data(random, rows, prevalence);
    truth = data.truth;
    scores = test::generate<Score>(rows, [&](std::size_t i) { return shape(data.scores[i]); });
  }
};

/// Equally common classes, of which a model gets four in five right and guesses the rest.
template <class Label>
struct Labelled {
  std::vector<Label> truth;
  std::vector<Label> predicted;

  template <class Name = std::size_t (*)(std::size_t)>
  Labelled(std::size_t rows, std::size_t classes, Name name = [](std::size_t label) { return label; }) {
    test::Random random(classes);
    truth = test::generate<Label>(rows, [&](std::size_t) { return name(random.below(classes)); });
    predicted = test::generate<Label>(rows, [&](std::size_t i) {
      return random.chance(0.8) ? truth[i] : static_cast<Label>(name(random.below(classes)));
    });
  }
};

inline const char* animal(std::size_t label) {
  static const std::vector names{"cat",   "dog",      "horse", "hippopotamus", "ox",
                                 "sheep", "elephant", "frog",  "bird",         "mountain goat"};
  return names[label];
}

/// Hands out different inputs in turn, since a branch predictor learns a small one by heart.
template <class Input>
class Rotation {
 public:
  template <class Make>
  Rotation(std::size_t count, const Make& make) : inputs_(test::generate<Input>(count, make)) {}

  /// The sum of `use` over all of them.
  template <class Use>
  auto each(Use use) const {
    return [this, use] {
      double sum = 0;
      for (const Input& input : inputs_) sum += static_cast<double>(use(input));
      return sum;
    };
  }

 private:
  std::vector<Input> inputs_;
};

}  // namespace benchmark
