// Rows that are kept, side by side in memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "precall/detail/input/reading.hpp"

namespace precall::detail {

template <ScoreType Score>
class RowStore {
 public:
  [[nodiscard]] std::size_t size() const { return is_positive_.size(); }
  [[nodiscard]] ScoredRows<Score> rows() const {
    return {{scores_.data(), size()}, is_positive_.data(), weights_.empty() ? nullptr : weights_.data()};
  }

  void reserve(std::size_t rows, bool weighted) {
    scores_.reserve(rows);
    if (weighted) weights_.reserve(rows);
    is_positive_.reserve(rows);
  }

  /// Adds all of the rows, or throws and adds none. If `weighted`, rows that have no weights weigh 1.
  PRECALL_INLINE void append(const ScoredRows<Score>& more, bool weighted = false) {
    reserve(size() + more.size(), weighted || more.weights != nullptr);
    scores_.append(more.scores.data(), more.size());
    if (more.weights != nullptr) weights_.append(more.weights, more.size());
    is_positive_.append(more.is_positive, more.size());
    while (weighted && weights_.size() < size()) weights_.push_back(1);
  }

  void truncate(std::size_t rows) {
    scores_.resize(rows);
    if (!weights_.empty()) weights_.resize(rows);
    is_positive_.resize(rows);
  }

 private:
  Buffer<Score> scores_;
  Buffer<std::uint8_t> is_positive_;
  Buffer<double> weights_;
};

}  // namespace precall::detail
