// The sums behind log loss and the Brier score.
#pragma once

#include <cmath>

#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/probabilities/table_probabilities.hpp"
#include "precall/detail/support/mean.hpp"

namespace precall::detail {

struct LossSums {
  /// One logarithm serves a product of this many likelihoods, which cannot underflow.
  static constexpr std::size_t group = 16;

  using count_type = double;
  using Rule = IsProbability;
  static constexpr FunctionNames names{"ProbabilityLoss::add", "ProbabilityLoss::accumulate",
                                       "ProbabilityLoss::operator+="};

  ResetOnMove<Mean> log;
  ResetOnMove<Mean> square;
  WantedLosses wanted{};  ///< a loss that is not wanted is summed as zero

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
    log->add(-std::log(clipped<Score>(likelihood_of(probability, positive))), weight);
    square->add(squared_error_of(probability, positive), weight);
  }

  template <ScoreType Score>
  void add_block(const char* function, const ScoredRows<Score>& rows) {
    const auto likelihood = [rows](std::size_t row) { return likelihood_of(rows.scores[row], rows.is_positive[row]); };
    const auto error = [rows](std::size_t row) { return squared_error_of(rows.scores[row], rows.is_positive[row]); };
    if (rows.weights != nullptr)
      return add_weighted(
          function, rows, [likelihood](std::size_t row) { return loss_of<Score>(likelihood(row)); }, error);
    const std::size_t count = wanted.log ? (rows.size() + group - 1) / group : 0;
    std::array<double, block_rows / group> products;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    Sum logs;
    if (count != 0) {
      vectorised([likelihood, out = products.data(), size = rows.size()] {
        std::array<double, chunk_rows> factors;  // NOLINT(*-member-init)
        for (std::size_t first = 0; first < size; first += chunk_rows) {
          const std::size_t some = (std::min)(chunk_rows, size - first);
          for (std::size_t i = 0; i < some; ++i) factors[i] = clipped<Score>(likelihood(first + i));
          const std::size_t width = (some + group - 1) / group;
          std::fill(factors.begin() + static_cast<std::ptrdiff_t>(some),
                    factors.begin() + static_cast<std::ptrdiff_t>(group * width), 1);
          for (std::size_t half = group * width / 2; half >= width; half /= 2) {
            for (std::size_t i = 0; i < half; ++i) factors[i] *= factors[half + i];
          }
          std::copy_n(factors.begin(), width, out + (first / group));
        }
      });
      for (std::size_t i = 0; i < count; ++i) logs.add(-std::log(products[i]));
    }
    add_sums(function, logs, sum_if(wanted.square, rows.size(), error), static_cast<double>(rows.size()));
  }

  /// A logit's loss is the softplus of how far it lies on the wrong side.
  template <ScoreType Score>
  void add_logits(const char* function, const ScoredRows<Score>& rows) {
    const auto wrong = [rows](std::size_t row) {
      return static_cast<double>(rows.scores[row]) * (1 - (2 * rows.is_positive[row]));
    };
    const auto loss = [wrong](std::size_t row) {
      const double size = std::abs(wrong(row));
      return ((wrong(row) + size) / 2) + log_of_one_plus(exp_of_negative(-size));
    };
    const auto error = [wrong](std::size_t row) {
      const double odds = exp_of_negative(-std::abs(wrong(row)));
      const double share = (std::max)(odds, static_cast<double>(wrong(row) > 0)) / (1 + odds);
      return share * share;
    };
    add_weighted(function, rows, loss, error);
  }

  /// Adds a table of per-class probabilities or logits, or fails and changes nothing.
  template <TableType Scores, class Truth, class... Options>
  void add_table(const char* function, const Scores& table, Truth& truth, Options&... options) {
    // Two columns say the same thing twice, and count once, as one column of probabilities does.
    const double share = table.classes() == 2 ? 0.5 : 1;
    LossSums sums{{}, {}, wanted};
    const auto add = [&]<class Block>(const Block& samples, std::size_t first, std::size_t size, auto loss,
                                      auto error) {
      sums.add_terms(
          function, size,
          [&](std::size_t row) { return samples.right[first + row] == no_label ? 0 : samples.weight(first + row); },
          Block::weighted || Block::masked, loss, [error, share](std::size_t row) { return error(row) * share; });
    };
    detail::for_each_loss(function, table, wanted, add, truth, options...);
    merge(function, sums);
  }

 private:
  template <ScoreType Score>
  static double squared_error_of(Score probability, std::uint8_t positive) {
    const double error = static_cast<double>(probability) - positive;
    return error * error;
  }

  template <ScoreType Score>
  static double likelihood_of(Score probability, std::uint8_t positive) {
    return std::abs(static_cast<double>(probability) - (1 - positive));
  }

  template <class Term>
  static Sum sum_if(bool is_wanted, std::size_t size, Term term) {
    Sum sum;
    if (is_wanted) sum.add_each(size, term);
    return sum;
  }

  void add_sums(const char* function, Sum logs, Sum squares, double weight) {
    checked_sum(function, total(), weight);
    log->add({logs, weight});
    square->add({squares, weight});
  }

  template <ScoreType Score, class Loss, class Error>
  void add_weighted(const char* function, const ScoredRows<Score>& rows, Loss loss, Error error) {
    add_terms(
        function, rows.size(), [rows](std::size_t row) { return rows.weight(row); }, rows.weights != nullptr, loss,
        error);
  }

  /// Adds some rows, or fails and changes nothing. The terms of a row that weighs nothing may be anything.
  template <class Weight, class Loss, class Error>
  void add_terms(const char* function, std::size_t size, Weight weight, bool weights_differ, Loss loss, Error error) {
    LossSums sums;
    for (std::size_t first = 0; first < size; first += chunk_rows) {
      const std::size_t count = (std::min)(chunk_rows, size - first);
      std::array<double, chunk_rows> weights;  // NOLINT(*-member-init)
      auto whole = static_cast<double>(count);
      if (weights_differ) {
        for (std::size_t i = 0; i < count; ++i) weights[i] = weight(first + i);
        whole = sum_if(true, count, [all = weights.data()](std::size_t i) { return all[i]; }).value();
        checked_sum(function, 0.0, whole);
      } else {
        std::fill_n(weights.begin(), count, 1);
      }
      const auto weighed = [first, all = weights.data(), scale = safe_scale(whole)](auto term) {
        return [=](std::size_t i) {
          return std::bit_cast<double>(masked(all[i] != 0, bits_of(term(first + i)))) * (all[i] * scale);
        };
      };
      sums.add_sums(function, sum_if(wanted.log, count, weighed(loss)), sum_if(wanted.square, count, weighed(error)),
                    whole);
    }
    merge(function, sums);
  }
};

}  // namespace precall::detail
