// Log loss and Brier score: how far predicted probabilities are from what happened.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <type_traits>

#include "precall/core/concepts.hpp"
#include "precall/core/sum.hpp"
#include "precall/probabilities/class_rows.hpp"
#include "precall/probabilities/probability.hpp"
#include "precall/scores/accumulator.hpp"

namespace precall {
namespace detail {

/// The probability given to what happened, clipped at the precision of its type so that its log is finite.
template <ScoreType Score>
double clipped(double probability) {
  constexpr auto least = static_cast<double>(
      std::numeric_limits<std::conditional_t<std::same_as<Score, float>, float, double>>::epsilon());
  return (std::min)((std::max)(probability, least), 1 - least);
}

struct LossSums {
  Sum log;
  Sum square;
  Sum weight;

  void add(const char* function, const LossSums& other) {
    LossSums sums = *this;
    sums.log.add(other.log);
    sums.square.add(other.square);
    sums.weight.add(other.weight);
    for (const Sum& sum : {sums.log, sums.square, sums.weight}) checked_sum(function, sum.high, sum.low);
    *this = sums;
  }

  void add_row(double likelihood, double squared_error, double row_weight) {
    log.add(-std::log(likelihood) * row_weight);
    square.add(squared_error * row_weight);
    weight.add(row_weight);
  }

  template <ScoreType Score>
  static LossSums of(const ScoredRows<Score>& rows) {
    const auto error = [rows](std::size_t row) { return static_cast<double>(rows.scores[row]) - rows.flags[row]; };
    const auto likelihood = [rows](std::size_t row) {
      return clipped<Score>(std::abs(static_cast<double>(rows.scores[row]) - (1 - rows.flags[row])));
    };
    // One logarithm serves a product of this many, which cannot underflow.
    constexpr std::size_t group = 16;
    const std::size_t grouped = rows.weights == nullptr ? rows.size() / group * group : 0;
    LossSums sums;
    if (grouped != 0) {
      std::array<double, block_rows / group> products;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      vectorised([likelihood, out = products.data(), count = grouped / group] {
        std::fill_n(out, count, 1);
        for (std::size_t first = 0; first < group * count; first += count) {
          for (std::size_t i = 0; i < count; ++i) out[i] *= likelihood(first + i);
        }
      });
      for (std::size_t i = 0; i < grouped / group; ++i) sums.log.add(-std::log(products[i]));
      sums.square.add_each(grouped, [error](std::size_t row) { return error(row) * error(row); });
      sums.weight.add(static_cast<double>(grouped));
    }
    for (std::size_t row = grouped; row < rows.size(); ++row)
      sums.add_row(likelihood(row), error(row) * error(row), rows.weights == nullptr ? 1 : rows.weights[row]);
    return sums;
  }

  template <class Score, class Label, class Truth, class... Options>
  static LossSums of(const char* function, const ClassTable<Score, Label>& table, Truth& truth, Options&... options) {
    IsProbability::check(function, table.direction());
    // Two columns say the same thing twice, and count once, as one column of probabilities does.
    const double share = table.classes() == 2 ? 0.5 : 1;
    LossSums sums;
    ClassRows(function, IsProbability(), table, truth, options...)
        .for_each([&](std::size_t row, std::size_t right, double row_weight) {
          const auto probabilities = table.row_at(row);
          double squares = 0;
          for (std::size_t place = 0; place < probabilities.size(); ++place) {
            const double error = static_cast<double>(probabilities[place]) - static_cast<double>(place == right);
            squares += error * error;
          }
          sums.add_row(clipped<Score>(static_cast<double>(probabilities[right])), squares * share, row_weight);
        });
    return sums;
  }
};

template <Sum LossSums::* Loss>
struct MeanLoss;

}  // namespace detail

/// Accumulates both losses, with or without weights. A call that fails leaves it as it was.
class ProbabilityLoss : public detail::ScoreAccumulator<ProbabilityLoss, double, detail::IsProbability> {
 public:
  using ScoreAccumulator::accumulate;

  /// Counts a table of per-class probabilities.
  template <class Score, class Label, class Truth, class... Options>
    requires TruthOfClasses<Truth, Label, Options...>
  void accumulate(const ClassTable<Score, Label>& probabilities, Truth&& truth, Options&&... options) {
    sums_.add(accumulate_name, detail::LossSums::of(accumulate_name, probabilities, truth, options...));
  }

  /// The number of rows seen, or their weight.
  [[nodiscard]] double total() const { return sums_.weight.value(); }

  ProbabilityLoss& operator+=(const ProbabilityLoss& other) {
    sums_.add("ProbabilityLoss::operator+=", other.sums_);
    return *this;
  }

  friend bool operator==(const ProbabilityLoss& a, const ProbabilityLoss& b) {
    return a.total() == b.total() && a.sums_.log.value() == b.sums_.log.value() &&
           a.sums_.square.value() == b.sums_.square.value();
  }

 private:
  friend class detail::ScoreAccumulator<ProbabilityLoss, double, detail::IsProbability>;
  friend struct detail::Codec<ProbabilityLoss>;
  template <detail::Sum detail::LossSums::*>
  friend struct detail::MeanLoss;

  static constexpr const char* add_name = "ProbabilityLoss::add";
  static constexpr const char* accumulate_name = "ProbabilityLoss::accumulate";

  template <class Score>
  void take(const char* function, const detail::ScoredRows<Score>& rows) {
    sums_.add(function, detail::LossSums::of(rows));
  }

  template <class Read>
  void take_all(Direction direction, bool /*one_block*/, const Read& read) {
    detail::IsProbability::check(accumulate_name, direction);
    ProbabilityLoss sum = *this;
    read([&sum](const auto& rows) { sum.take(accumulate_name, rows); });
    *this = sum;
  }

  detail::LossSums sums_;
};

namespace detail {

template <Sum LossSums::* Loss>
struct MeanLoss {
  const char* name;

  [[nodiscard]] double operator()(const ProbabilityLoss& loss) const { return mean(loss.sums_); }

  /// `probabilities` are those of the label `positive`. Weights, then an `Ignore`, may follow.
  template <NumberRange Probabilities, class Truth, class Label, class... Options>
    requires TruthFor<Truth, Label, Options...>
  [[nodiscard]] double operator()(Probabilities&& probabilities, Truth&& truth, const Label& positive,
                                  Options&&... options) const {
    LossSums sums;
    read_scores<Positive::must_occur, IsProbability>(
        name, [&](const auto& rows) { sums.add(name, LossSums::of(rows)); }, probabilities, truth, positive,
        options...);
    return mean(sums);
  }

  template <NumberRange Probabilities, BoolRange Truth>
  [[nodiscard]] double operator()(Probabilities&& probabilities, Truth&& truth) const {
    return (*this)(probabilities, truth, true);
  }

  template <class Score, class Label, class Truth, class... Options>
    requires TruthOfClasses<Truth, Label, Options...>
  [[nodiscard]] double operator()(const ClassTable<Score, Label>& probabilities, Truth&& truth,
                                  Options&&... options) const {
    LossSums sums;
    sums.add(name, LossSums::of(name, probabilities, truth, options...));
    return mean(sums);
  }

 private:
  static double mean(const LossSums& sums) { return ratio((sums.*Loss).value(), sums.weight.value()); }
};

}  // namespace detail

/// The mean of −ln of the probability given to what happened.
inline constexpr detail::MeanLoss<&detail::LossSums::log> log_loss{"log_loss"};

/// The mean squared error of the probabilities; with three classes or more, summed over them.
inline constexpr detail::MeanLoss<&detail::LossSums::square> brier_score{"brier_score"};

}  // namespace precall
