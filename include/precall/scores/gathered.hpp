// All the rows of one call, side by side in memory, since ranking reads them more than once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "precall/core/buffer.hpp"
#include "precall/scores/reading.hpp"

namespace precall::detail {

template <ScoreType Score>
class GatheredRows {
 public:
  [[nodiscard]] std::size_t size() const { return flags_.size(); }

  [[nodiscard]] ScoredRows<Score> rows() const {
    return {{borrowed_ != nullptr ? borrowed_ : scores_.data(), size()},
            flags_.data(),
            weights_.empty() ? nullptr : weights_.data()};
  }

  /// Leaves the scores of the rows to come where they are.
  void borrow(const Score* scores) { borrowed_ = scores; }

  void reserve(std::size_t rows, bool weighted) {
    if (borrowed_ == nullptr) scores_.reserve(rows);
    if (weighted) weights_.reserve(rows);
    flags_.reserve(rows);
  }

  /// Adds all of the rows, or throws and adds none. If `weighted`, rows that have no weights weigh 1.
  void append(const ScoredRows<Score>& more, bool weighted = false) {
    reserve(size() + more.size(), weighted || more.weights != nullptr);
    if (borrowed_ == nullptr) scores_.append(more.scores.data(), more.size());
    if (more.weights != nullptr) weights_.append(more.weights, more.size());
    flags_.append(more.flags, more.size());
    while (weighted && weights_.size() < size()) weights_.push_back(1);
  }

  void truncate(std::size_t rows) {
    if (!scores_.empty()) scores_.resize(rows);
    if (!weights_.empty()) weights_.resize(rows);
    flags_.resize(rows);
  }

 private:
  const Score* borrowed_ = nullptr;
  Buffer<Score> scores_;
  Buffer<std::uint8_t> flags_;
  Buffer<double> weights_;
};

/// The result may refer to `scores`.
template <Positive Need = Positive::must_occur, class Rule = AnyScore, class Scores, class Truth, class Label,
          class... Options>
GatheredRows<ScoreOf<Scores>> gather(const char* function, Scores& scores, Truth& truth, const Label& positive,
                                     Options&... options) {
  GatheredRows<ScoreOf<Scores>> gathered;
  auto& plain = plain_scores(scores);
  if constexpr (Contiguous<PlainScores<Scores>> && sizeof...(Options) == 0) gathered.borrow(data_of(plain));
  if (size_of(plain) != unknown_size) gathered.reserve(size_of(plain), has_weights<Options...>);
  read_scores<Need, Rule>(
      function, [&gathered](const auto& block) { gathered.append(block); }, scores, truth, positive, options...);
  return gathered;
}

/// Two models' scores for the same rows. The truth is read once, so it may be single-pass.
template <class ScoresA, class ScoresB>
struct PairedRows {
  template <class Truth, class Label>
  PairedRows(const char* function, ScoresA& scores_a, ScoresB& scores_b, Truth& truth, const Label& positive)
      : a(gather(function, scores_a, truth, positive)) {
    const std::span flags(a.rows().flags, a.size());
    b = gather<Positive::may_be_absent>(function, scores_b, flags, 1);
  }

  GatheredRows<ScoreOf<ScoresA>> a;
  GatheredRows<ScoreOf<ScoresB>> b;
};

}  // namespace precall::detail
