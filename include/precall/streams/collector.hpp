// Keeps every score of a stream, for exact results.
#pragma once

#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"

namespace precall {
namespace detail {

template <ScoreType Score, CountType Count>
struct CollectorState : RowStore<Score, Count> {
  using Rule = ExactScore<Score>;
  static constexpr FunctionNames names{"ScoreCollector::add", "ScoreCollector::accumulate",
                                       "ScoreCollector::operator+="};

  ResetOnMove<Count> weight;

  [[nodiscard]] Count total() const { return *weight; }
  [[nodiscard]] SweepTable<Score, Count> table() const { return table_of_rows("threshold_sweep", *this); }

  template <ScoreType Given>
  PRECALL_INLINE void add_row(const char* function, Given score, std::uint8_t positive, Count amount) {
    const Count new_total = checked_sum(function, total(), amount);
    this->push_back(static_cast<Score>(score), positive, amount);
    *weight = new_total;
  }

  void add_block(const char* function, const ScoredRows<Score>& more) {
    const Count new_total = total_with(function, total(), more);
    this->append(more);
    *weight = new_total;
  }

  void merge(const char* function, const CollectorState& other) {
    this->reserve(this->size() + other.size());  // first, since `other` may be this one, whose rows would move
    add_block(function, other.rows());
  }

  auto restorer() {
    return [this, rows_before = this->size(), before = total(), way = this->direction] {
      this->truncate(rows_before);
      *weight = before;
      this->direction = way;
    };
  }

  /// Whatever the order of the rows.
  friend bool operator==(const CollectorState& a, const CollectorState& b) {
    return sweep_from(a.table()) == sweep_from(b.table());
  }
};

}  // namespace detail

/// Accumulates scores exactly, by keeping them all. With `Count = double` it takes weights. A call that fails leaves it
/// as it was.
template <ScoreType Score, CountType Count = std::uint64_t>
class ScoreCollector
    : public detail::ScoreAccumulator<ScoreCollector<Score, Count>, detail::CollectorState<Score, Count>> {
 public:
  using score_type = Score;

  ScoreCollector() = default;
  explicit ScoreCollector(Direction direction) { this->state_.direction = direction; }

  /// The number of rows held.
  [[nodiscard]] std::size_t size() const { return this->state_.size(); }
  /// Which end of the scale is flagged.
  [[nodiscard]] Direction direction() const { return this->state_.direction; }
};

}  // namespace precall
