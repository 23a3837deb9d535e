// The sums behind log loss and the Brier score.
#pragma once

#include <cmath>
#include <limits>

#include "precall/classes/class_table.hpp"
#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/support/mean.hpp"
#include "precall/detail/tables/class_rows.hpp"

namespace precall::detail {

/// The probability given to what happened, clipped at the precision of its type so that its log is finite.
template <ScoreType Score>
double clipped(double probability) {
  constexpr auto least = static_cast<double>(
      std::numeric_limits<std::conditional_t<std::same_as<Score, float>, float, double>>::epsilon());
  return (std::min)((std::max)(probability, least), 1 - least);
}

struct LossSums {
  using count_type = double;
  using Rule = IsProbability;
  static constexpr FunctionNames names{"ProbabilityLoss::add", "ProbabilityLoss::accumulate",
                                       "ProbabilityLoss::operator+="};

  ResetOnMove<Mean> log;
  ResetOnMove<Mean> square;

  [[nodiscard]] double total() const { return log->weight(); }
  friend bool operator==(const LossSums& a, const LossSums& b) { return *a.log == *b.log && *a.square == *b.square; }

  void merge(const char* function, const LossSums& other) {
    checked_sum(function, total(), other.total());
    log->add(*other.log);
    square->add(*other.square);
  }

  template <ScoreType Score>
  void add_row(const char* function, Score probability, std::uint8_t positive, double weight) {
    checked_sum(function, total(), weight);
    const double error = error_of(probability, positive);
    add_losses(likelihood_of(probability, positive), error * error, weight);
  }

  template <ScoreType Score>
  void add_block(const char* function, const ScoredRows<Score>& rows) {
    merge(function, of(function, rows));
  }

  /// Adds a table of per-class probabilities, or fails and changes nothing.
  template <class Score, class Label, Direction Best, class Truth, class... Options>
  void add_table(const char* function, const ClassTable<Score, Label, Best>& table, Truth& truth, Options&... options) {
    IsProbability::validate_direction(function, Best);
    // Two columns say the same thing twice, and count once, as one column of probabilities does.
    const double share = table.classes() == 2 ? 0.5 : 1;
    LossSums sums;
    const auto add_sample = [&](StridedView<Score> probabilities, std::size_t right, double weight) {
      double squares = 0;
      for (std::size_t place = 0; place < probabilities.size(); ++place) {
        const double error = static_cast<double>(probabilities[place]) - static_cast<double>(place == right);
        squares += error * error;
      }
      sums.add_losses(clipped<Score>(static_cast<double>(probabilities[right])), squares * share, weight);
    };
    detail::read_samples<IsDistribution>(function, table, add_sample, do_nothing, truth, options...);
    merge(function, sums);
  }

 private:
  void add_losses(double likelihood, double squared_error, double weight) {
    log->add(-std::log(likelihood), weight);
    square->add(squared_error, weight);
  }

  template <ScoreType Score>
  static double error_of(Score probability, std::uint8_t positive) {
    return static_cast<double>(probability) - positive;
  }

  template <ScoreType Score>
  static double likelihood_of(Score probability, std::uint8_t positive) {
    return clipped<Score>(std::abs(static_cast<double>(probability) - (1 - positive)));
  }

  template <ScoreType Score>
  static LossSums of(const char* function, const ScoredRows<Score>& rows) {
    const auto error = [rows](std::size_t row) { return error_of(rows.scores[row], rows.is_positive[row]); };
    const auto likelihood = [rows](std::size_t row) { return likelihood_of(rows.scores[row], rows.is_positive[row]); };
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
      Sum logs;
      for (std::size_t i = 0; i < grouped / group; ++i) logs.add(-std::log(products[i]));
      Sum squares;
      squares.add_each(grouped, [error](std::size_t row) { return error(row) * error(row); });
      *sums.log = {logs, static_cast<double>(grouped)};
      *sums.square = {squares, static_cast<double>(grouped)};
    }
    for (std::size_t row = grouped; row < rows.size(); ++row)
      sums.add_row(function, rows.scores[row], rows.is_positive[row], rows.weight(row));
    return sums;
  }
};

}  // namespace precall::detail
