// All the rows of one call, side by side in memory, since ranking reads them more than once.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "precall/detail/input/reading.hpp"

namespace precall::detail {

/// Values that stay where they lie for as long as each block follows on from the last, and are copied from then on.
template <class T>
class GatheredColumn {
 public:
  [[nodiscard]] const T* data() const { return lent_ != nullptr ? lent_ : own_.data(); }

  /// Says where the values to come may lie. Labels of one byte may be flags.
  template <class Range>
  void borrow([[maybe_unused]] Range& range) {
    if constexpr (Contiguous<Range>) {
      if constexpr (std::same_as<ValueOf<Range>, T> || sizeof(ValueOf<Range>) + sizeof(T) == 2)
        lent_ = reinterpret_cast<const T*>(detail::data_of(range));
    }
  }

  /// Adds `count` values to the `size` so far. A copy makes room for all that are `expected`.
  PRECALL_NOINLINE void append(const T* values, std::size_t count, std::size_t size, std::size_t expected) {
    if (lent_ != nullptr && values == lent_ + size) return;
    if (expected != unknown_size) own_.reserve(expected);
    if (lent_ != nullptr) own_.append(lent_, size);
    lent_ = nullptr;
    own_.append(values, count);
  }

 private:
  const T* lent_ = nullptr;
  Buffer<T> own_;
};

template <ScoreType Score>
struct GatheredRows {
  GatheredColumn<Score> scores;
  GatheredColumn<std::uint8_t> is_positive;
  GatheredColumn<double> weights;
  std::size_t size = 0;

  [[nodiscard]] ScoredRows<Score> rows() const { return {{scores.data(), size}, is_positive.data(), weights.data()}; }
};

/// The result may refer to any of the ranges.
template <Positive Need = Positive::checked, class Rule = AnyScore, class Scores, class Truth, class Label,
          class... Options>
GatheredRows<ScoreOf<Scores>> gather(const char* function, Scores& scores, Truth& truth, const Label& positive,
                                     Options&... options) {
  GatheredRows<ScoreOf<Scores>> all;
  all.scores.borrow(detail::plain_scores(scores));
  all.is_positive.borrow(truth);
  (all.weights.borrow(options), ...);
  const auto append =
      [&all, expected = detail::size_of(detail::plain_scores(scores))](const ScoredRows<ScoreOf<Scores>>& block) {
        all.scores.append(block.scores.data(), block.size(), all.size, expected);
        all.is_positive.append(block.is_positive, block.size(), all.size, expected);
        if constexpr (has_weights<Options...>) all.weights.append(block.weights, block.size(), all.size, expected);
        all.size += block.size();
      };
  detail::read_scores<Need, Rule>(function, append, scores, truth, positive, options...);
  return all;
}

/// Two models' scores for the same rows. The truth is read once, so it may be single-pass.
template <class ScoresA, class ScoresB>
struct PairedRows {
  template <class Truth, class Label>
  PairedRows(const char* function, ScoresA& scores_a, ScoresB& scores_b, Truth& truth, const Label& positive) {
    detail::check_columns(function, detail::plain_scores(scores_a), detail::plain_scores(scores_b), truth);
    a = detail::gather(function, scores_a, truth, positive);
    const std::span is_positive(a.rows().is_positive, a.size);
    b = detail::gather<Positive::may_be_absent>(function, scores_b, is_positive, 1);
  }

  GatheredRows<ScoreOf<ScoresA>> a;
  GatheredRows<ScoreOf<ScoresB>> b;
};

}  // namespace precall::detail
