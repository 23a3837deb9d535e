// Scored rows that are kept side by side in memory, since ranking reads them more than once.
#pragma once

#include "precall/detail/input/scored_rows.hpp"

namespace precall::detail {

/// Values that stay in the caller's array for as long as each block follows on from the last, and are copied from then
/// on.
template <class T>
class StoredColumn {
 public:
  [[nodiscard]] const T* data() const { return borrowed_ != nullptr ? borrowed_ : own_.data(); }

  /// Says where the values to come may lie. Labels of one byte may already be `is_positive`.
  template <class Range>
  void borrow([[maybe_unused]] Range& range) {
    if constexpr (Contiguous<Range>) {
      if constexpr (std::same_as<ValueOf<Range>, T> || sizeof(ValueOf<Range>) + sizeof(T) == 2)
        borrowed_ = reinterpret_cast<const T*>(detail::data_of(range));
    }
  }

  /// Puts `count` values after the first `size`. A copy makes room for all that are `expected`.
  void put(std::size_t size, const T* values, std::size_t count, std::size_t expected) {
    if (borrowed_ == nullptr || values != borrowed_ + size) copy(size, values, count, expected);
  }

  /// Puts `times` copies of a value after the first `size`, none of which is borrowed.
  PRECALL_INLINE void repeat(std::size_t size, T value, std::size_t times) {
    own_.resize(size + times);
    std::fill_n(own_.data() + size, times, value);
  }

  void reserve(std::size_t size) { own_.reserve(size); }

 private:
  PRECALL_NOINLINE void copy(std::size_t size, const T* values, std::size_t count, std::size_t expected) {
    if (expected != unknown_size) own_.reserve(expected);
    if (borrowed_ != nullptr) own_.append(std::exchange(borrowed_, nullptr), size);
    own_.resize(size);
    own_.append(values, count);
  }

  const T* borrowed_ = nullptr;
  Buffer<T> own_;
};

/// A call that fails adds no row.
template <ScoreType Score, CountType Count>
class RowStore {
 public:
  using score_type = Score;
  using count_type = Count;

  Direction direction = Direction::higher_is_positive;

  [[nodiscard]] std::size_t size() const { return *size_; }

  [[nodiscard]] ScoredRows<Score> rows() const {
    return {{scores_.data(), size()}, is_positive_.data(), weights_.data(), direction};
  }

  /// Prepares an empty store for the rows of one call, whose ranges then must outlive it.
  template <class Scores, class Truth, class... Rest>
  void borrow(Scores& scores, Truth& truth, Rest&... rest) {
    direction = direction_of<Scores>;
    scores_.borrow(detail::plain_scores(scores));
    is_positive_.borrow(truth);
    if constexpr (weighted) (weights_.borrow(rest), ...);
  }

  void reserve(std::size_t rows) {
    scores_.reserve(rows);
    is_positive_.reserve(rows);
    if constexpr (weighted) weights_.reserve(rows);
  }

  /// `expected` is the number of rows that it will hold in the end.
  void append(const ScoredRows<Score>& more, std::size_t expected = unknown_size) {
    scores_.put(size(), more.scores.data(), more.size(), expected);
    is_positive_.put(size(), more.is_positive, more.size(), expected);
    if constexpr (weighted) {
      if (more.weights == nullptr) weights_.repeat(size(), 1, more.size());
      else weights_.put(size(), more.weights, more.size(), expected);
    }
    *size_ += more.size();
  }

  /// Adds one row with that weight or, without weights, that many times.
  PRECALL_INLINE void push_back(Score score, std::uint8_t is_positive, Count amount) {
    const std::size_t times = weighted ? 1 : adjacent<std::size_t>((std::min<Count>)(amount, PTRDIFF_MAX / 2));
    scores_.repeat(size(), score, times);
    is_positive_.repeat(size(), is_positive, times);
    if constexpr (weighted) weights_.repeat(size(), amount, 1);
    *size_ += times;
  }

  void truncate(std::size_t rows) { *size_ = rows; }

 private:
  static constexpr bool weighted = std::same_as<Count, double>;

  ResetOnMove<std::size_t> size_;
  StoredColumn<Score> scores_;
  StoredColumn<std::uint8_t> is_positive_;
  StoredColumn<double> weights_;
};

}  // namespace precall::detail
