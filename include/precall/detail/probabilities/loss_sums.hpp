// The sums behind log loss and the Brier score.
#pragma once

#include <cmath>

#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/probabilities/table_probabilities.hpp"

namespace precall::detail {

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
    add_losses(-std::log(likelihood_of(probability, positive)), error * error, weight);
  }

  template <ScoreType Score>
  void add_block(const char* function, const ScoredRows<Score>& rows) {
    merge(function, of(function, rows));
  }

  /// A logit's loss is the softplus of how far it lies on the wrong side.
  template <ScoreType Score>
  void add_logits(const char* function, const ScoredRows<Score>& rows) {
    LossSums sums;
    total_with(function, 0.0, rows);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const double wrong = static_cast<double>(rows.scores[row]) * (1 - (2 * rows.is_positive[row]));
      const double odds = exp_of_negative(-std::abs(wrong));
      const double error = (wrong > 0 ? 1 : odds) / (1 + odds);
      sums.add_losses((std::max)(wrong, 0.0) + std::log1p(odds), error * error, rows.weight(row));
    }
    merge(function, sums);
  }

  /// Adds a table of per-class probabilities or logits, or fails and changes nothing.
  template <TableType Scores, class Truth, class... Options>
  void add_table(const char* function, const Scores& table, Truth& truth, Options&... options) {
    // Two columns say the same thing twice, and count once, as one column of probabilities does.
    const double share = table.classes() == 2 ? 0.5 : 1;
    LossSums sums;
    detail::for_each_loss(
        function, table,
        [&](double loss, double errors, double weight) { sums.add_losses(loss, errors * share, weight); }, truth,
        options...);
    merge(function, sums);
  }

 private:
  void add_losses(double loss, double squared_error, double weight) {
    log->add(loss, weight);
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
