// All the rows of one call, side by side in memory, since ranking reads them more than once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "precall/core/buffer.hpp"
#include "precall/scores/reading.hpp"

namespace precall::detail {

/// Values that stay where they lie for as long as each block follows on from the last, and are copied from then on.
template <class T>
class GatheredColumn {
 public:
  [[nodiscard]] std::size_t size() const { return lent_ != nullptr ? borrowed_ : own_.size(); }
  [[nodiscard]] const T* data() const { return lent_ != nullptr ? lent_ : own_.data(); }

  /// Says where the values to come may lie. Nothing there is read as a `T` unless a block turns out to.
  template <class Range>
  void borrow(Range& range) {
    if constexpr (Contiguous<Range>) lent_ = static_cast<const T*>(static_cast<const void*>(data_of(range)));
  }

  /// Makes room for `total` values, unless the next ones, at `values`, can be borrowed too.
  void reserve(const T* values, std::size_t total) {
    if (lent_ == nullptr) own_.reserve(total);
    else if (values != lent_ + borrowed_) copy_borrowed(total);
  }

  /// Cannot fail after `reserve`.
  void append(const T* values, std::size_t count) {
    if (lent_ != nullptr) borrowed_ += count;
    else own_.append(values, count);
  }

  void truncate(std::size_t count) { own_.resize((std::min)(count, own_.size())); }

 private:
  PRECALL_NOINLINE void copy_borrowed(std::size_t total) {
    own_.reserve(total);
    own_.append(lent_, borrowed_);
    lent_ = nullptr;
  }

  const T* lent_ = nullptr;
  std::size_t borrowed_ = 0;
  Buffer<T> own_;
};

template <ScoreType Score>
class GatheredRows {
 public:
  [[nodiscard]] std::size_t size() const { return flags_.size(); }
  [[nodiscard]] ScoredRows<Score> rows() const { return {{scores_.data(), size()}, flags_.data(), weights_.data()}; }

  template <class Scores, class Truth, class... Options>
  void borrow(Scores& scores, Truth& truth, Options&... options) {
    scores_.borrow(scores);
    flags_.borrow(truth);
    (weights_.borrow(options), ...);
  }

  /// Makes room for `total` rows, of which `next` come next.
  void reserve(std::size_t total, bool weighted, const ScoredRows<Score>& next = {}) {
    scores_.reserve(next.scores.data(), total);
    flags_.reserve(next.flags, total);
    if (weighted) weights_.reserve(next.weights, total);
  }

  /// Adds all of the rows, or throws and adds none. If `weighted`, rows that have no weights weigh 1.
  void append(const ScoredRows<Score>& more, bool weighted = false) {
    reserve(size() + more.size(), weighted || more.weights != nullptr, more);
    scores_.append(more.scores.data(), more.size());
    flags_.append(more.flags, more.size());
    if (more.weights != nullptr) weights_.append(more.weights, more.size());
    for (const double one = 1; weighted && weights_.size() < size();) weights_.append(&one, 1);
  }

  /// Not for rows that are borrowed.
  void truncate(std::size_t rows) {
    scores_.truncate(rows);
    flags_.truncate(rows);
    weights_.truncate(rows);
  }

 private:
  GatheredColumn<Score> scores_;
  GatheredColumn<std::uint8_t> flags_;
  GatheredColumn<double> weights_;
};

/// The result may refer to any of the ranges.
template <Positive Need = Positive::must_occur, class Rule = AnyScore, class Scores, class Truth, class Label,
          class... Options>
GatheredRows<ScoreOf<Scores>> gather(const char* function, Scores& scores, Truth& truth, const Label& positive,
                                     Options&... options) {
  GatheredRows<ScoreOf<Scores>> gathered;
  gathered.borrow(plain_scores(scores), truth, options...);
  const std::size_t rows = size_of(plain_scores(scores));
  const auto append = [&gathered, rows](const ScoredRows<ScoreOf<Scores>>& block) {
    if (rows != unknown_size) gathered.reserve(rows, has_weights<Options...>, block);
    gathered.append(block);
  };
  read_scores<Need, Rule>(function, append, scores, truth, positive, options...);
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
