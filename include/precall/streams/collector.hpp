// Keeps every score of a stream, for exact results.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "precall/core/concepts.hpp"
#include "precall/detail/input/row_store.hpp"
#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"
#include "precall/detail/support/reset_on_move.hpp"
#include "precall/detail/support/undo.hpp"

namespace precall {

/// With `Count = double` it takes weights. A call that fails leaves it as it was.
template <ScoreType Score, CountType Count = std::uint64_t>
class ScoreCollector : public detail::ScoreAccumulator<ScoreCollector<Score, Count>, Count, detail::ExactScore<Score>> {
 public:
  ScoreCollector() = default;
  explicit ScoreCollector(Direction direction) : direction_(direction) {}

  /// The rows held.
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  /// Their number, or their weight.
  [[nodiscard]] Count total() const { return *total_; }
  [[nodiscard]] Direction direction() const { return direction_; }

  /// For the library's own algorithms.
  [[nodiscard]] detail::ScoredRows<Score> rows() const { return rows_.rows(); }

  ScoreCollector& operator+=(const ScoreCollector& other) {
    constexpr const char* function = "ScoreCollector::operator+=";
    if (detail::is_undecided(other.direction_, other.size() == 0)) return *this;
    const Direction joint = detail::joint_direction(function, direction_, size() == 0, other.direction_);
    // First, since `other` may be this collector, whose rows would move.
    rows_.reserve(size() + other.size(), weighted);
    take(function, other.rows());
    direction_ = joint;
    return *this;
  }

  /// Whatever the order of the rows.
  friend bool operator==(const ScoreCollector& a, const ScoreCollector& b) {
    return threshold_sweep(a) == threshold_sweep(b);
  }

 private:
  friend class detail::base::ScoreAccumulator<ScoreCollector, Count, detail::ExactScore<Score>>;
  friend struct detail::Codec<ScoreCollector>;

  static constexpr const char* add_name = "ScoreCollector::add";
  static constexpr const char* accumulate_name = "ScoreCollector::accumulate";
  static constexpr bool weighted = std::same_as<Count, double>;

  template <class Given>
  void take(const char* function, const detail::ScoredRows<Given>& rows) {
    const Count new_total = detail::total_with(function, total(), rows);
    detail::with_scores_as<Score>(rows,
                                  [this](const detail::ScoredRows<Score>& more) { rows_.append(more, weighted); });
    *total_ = new_total;
  }

  template <class Given>
  PRECALL_INLINE void take_row(Given given, std::uint8_t positive, const double* weight) {
    const auto score = static_cast<Score>(given);
    const detail::ScoredRows<Score> row{{&score, 1}, &positive, weight};
    const Count new_total = detail::total_with(add_name, total(), row);
    rows_.append(row, weighted);
    *total_ = new_total;
  }

  template <class Read>
  void take_all(Direction incoming, bool /*one_block*/, const Read& read) {
    const Direction joint = detail::joint_direction(accumulate_name, direction_, size() == 0, incoming);
    detail::Undo undo([this, rows = size(), before = total()] {
      rows_.truncate(rows);
      *total_ = before;
    });
    read([this](const auto& rows) { this->take(accumulate_name, rows); });
    undo.dismiss();
    direction_ = joint;
  }

  detail::RowStore<Score> rows_;
  detail::ResetOnMove<Count> total_;
  Direction direction_ = Direction::higher_is_positive;
};

template <ScoreType Score, CountType Count>
[[nodiscard]] Sweep<Score, Count> threshold_sweep(const ScoreCollector<Score, Count>& collector) {
  return Sweep<Score, Count>(detail::table_of_rows<Count>("threshold_sweep", collector.rows(), collector.direction()));
}

}  // namespace precall
