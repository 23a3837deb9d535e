// Counts the scores of a stream in bins, in bounded memory.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "precall/core/concepts.hpp"
#include "precall/scores/accumulator.hpp"
#include "precall/scores/binning.hpp"
#include "precall/scores/paged_bins.hpp"
#include "precall/scores/sweep.hpp"

namespace precall {

/// Its edges never depend on the data, so histograms merge exactly. With `Count = double` it takes weights.
/// A call that fails leaves it as it was.
template <ScoreType Score, CountType Count = std::uint64_t>
class ScoreHistogram : public detail::ScoreAccumulator<ScoreHistogram<Score, Count>, Count, detail::ExactScore<Score>> {
  static_assert(detail::FitsWord<Score>, "precall: a histogram of long double would only waste digits; use double");

 public:
  /// Bins for scores of any range.
  ScoreHistogram() = default;
  explicit ScoreHistogram(Direction direction) : direction_(direction) {}
  explicit ScoreHistogram(Resolution resolution, Direction direction = {})
      : binning_{resolution, {}}, direction_(direction) {}

  /// Bins between the given thresholds, in any order. The scores that none flags form a last point.
  template <NumberRange Thresholds>
  explicit ScoreHistogram(Thresholds&& thresholds, Direction direction = {})
      : binning_{{}, {"ScoreHistogram", thresholds}}, direction_(direction) {}
  ScoreHistogram(std::initializer_list<double> thresholds, Direction direction = {})
      : binning_{{}, {"ScoreHistogram", thresholds}}, direction_(direction) {}

  /// The number of rows seen, or their weight.
  [[nodiscard]] Count total() const { return bins_.has_directory() ? total_ : 0; }
  [[nodiscard]] Direction direction() const { return direction_; }

  ScoreHistogram& operator+=(const ScoreHistogram& other) {
    merge("ScoreHistogram::operator+=", other);
    return *this;
  }

  friend bool operator==(const ScoreHistogram& a, const ScoreHistogram& b) {
    return a.binning_ == b.binning_ && a.direction_ == b.direction_ && a.occupied() == b.occupied() &&
           a.saw_strictest_ == b.saw_strictest_;
  }

  /// For the library's own algorithms.
  [[nodiscard]] detail::SweepTable<Score, Count> table() const {
    const bool higher = direction_ == Direction::higher_is_positive;
    const auto bins = occupied();
    detail::SweepTable<Score, Count> result;
    result.direction = direction_;
    result.binned = true;
    result.thresholds.resize(bins.size());
    result.bin_limits.resize(bins.size());
    std::vector<detail::Mass<Count>> masses(bins.size());
    detail::BinEdges edges(binning_, direction_);
    for (std::size_t i = 0; i < bins.size(); ++i) {
      const auto [lowest, highest] = edges.scores_of(bins[i].first);
      Score limit = higher ? highest : lowest;
      if (limit == strictest() && !saw_strictest_) limit = detail::next_stricter(detail::opposite(direction_), limit);
      const std::size_t point = higher ? bins.size() - 1 - i : i;
      result.thresholds[point] = higher ? lowest : highest;
      result.bin_limits[point] = limit;
      masses[point] = bins[i].second;
    }
    result.counts.assign("threshold_sweep", masses);
    return result;
  }

 private:
  friend class detail::ScoreAccumulator<ScoreHistogram, Count, detail::ExactScore<Score>>;
  friend struct detail::Codec<ScoreHistogram>;

  static constexpr const char* add_name = "ScoreHistogram::add";
  static constexpr const char* accumulate_name = "ScoreHistogram::accumulate";

  [[nodiscard]] Score strictest() const { return detail::strictest_threshold<Score>(direction_); }

  [[nodiscard]] std::vector<std::pair<detail::Bin, detail::Mass<Count>>> occupied() const {
    std::vector<std::pair<detail::Bin, detail::Mass<Count>>> bins;
    bins_.for_each([&bins](detail::Bin bin, detail::Mass<Count> mass) { bins.emplace_back(bin, mass); });
    return bins;
  }

  void prepare() {
    if (!bins_.has_directory()) make_directory();
  }

  /// It suits both directions, since an empty histogram may still change its own.
  PRECALL_NOINLINE void make_directory() {
    total_ = 0;
    bins_.make_directory(
        (std::max)(binning_.last_bin(Direction::higher_is_positive), binning_.last_bin(Direction::lower_is_positive)));
  }

  template <class Given>
  void take(const char* function, const detail::ScoredRows<Given>& given) {
    prepare();
    const Count new_total = detail::total_with(function, total_, given);
    detail::with_scores_as<Score>(given, [this](const detail::ScoredRows<Score>& rows) { take_block(rows); });
    total_ = new_total;
  }

  template <class Given>
  PRECALL_INLINE void take_row(Given given, std::uint8_t flag, const double* weight) {
    prepare();
    const auto score = static_cast<Score>(given);
    const Count amount = weight == nullptr ? 1 : static_cast<Count>(*weight);
    const Count new_total = detail::checked_sum(add_name, total_, amount);
    bins_.at(bins_.reserve(binning_.bin_of(direction_, score)) + flag) += amount;
    total_ = new_total;
    if (score == strictest()) saw_strictest_ = true;
  }

  PRECALL_NOINLINE void take_block(const detail::ScoredRows<Score>& rows) {
    std::array<detail::Bin, detail::block_rows> bins;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    binning_.locate(direction_, rows.scores, bins.data());
    // The bins become places first, since that may fail.
    detail::in_fours(rows.size(),
                     [&, flags = rows.flags](std::size_t row) { bins[row] = bins_.reserve(bins[row]) + flags[row]; });
    const double* const weights = std::same_as<Count, double> ? rows.weights : nullptr;
    detail::in_fours(rows.size(), [&](std::size_t row) {
      bins_.at(bins[row]) += weights == nullptr ? 1 : static_cast<Count>(weights[row]);
    });
    saw_strictest_ = saw_strictest_ || detail::vectorised([scores = rows.scores, end = detail::bits_of(strictest())] {
                       unsigned seen = 0;
                       for (const Score& score : scores) seen |= unsigned{detail::bits_of(score) == end};
                       return seen != 0;
                     });
  }

  template <class Read>
  void take_all(Direction incoming, bool one_block, const Read& read) {
    const bool direct = one_block && incoming == direction_;
    ScoreHistogram batch(detail::joint_direction(accumulate_name, direction_, total() == 0, incoming));
    if (!direct) batch.binning_ = binning_;
    read([target = direct ? this : &batch](const auto& rows) { target->take(accumulate_name, rows); });
    if (!direct) merge(accumulate_name, batch);
  }

  void merge(const char* function, const ScoreHistogram& other) {
    if (binning_ != other.binning_) detail::fail(function, "the two histograms have different edges");
    if (detail::is_undecided(other.direction_, other.total() == 0)) return;
    const Direction joint = detail::joint_direction(function, direction_, total() == 0, other.direction_);
    const Count new_total = detail::checked_sum(function, total(), other.total());
    prepare();
    other.bins_.for_each([this](detail::Bin bin, detail::Mass<Count>) { bins_.reserve(bin); });
    other.bins_.for_each([this](detail::Bin bin, detail::Mass<Count> mass) {
      const std::uint32_t place = bins_.reserve(bin);
      bins_.at(place) += mass.negatives;
      bins_.at(place + 1) += mass.positives;
    });
    total_ = new_total;
    direction_ = joint;
    saw_strictest_ = saw_strictest_ || other.saw_strictest_;
  }

  detail::Binning<Score> binning_;
  detail::PagedBins<Count> bins_;
  Count total_ = 0;
  Direction direction_ = Direction::higher_is_positive;
  bool saw_strictest_ = false;  // if so, no threshold flags nothing
};

/// One point for each occupied bin. The counts at each of its thresholds are exact.
template <ScoreType Score, CountType Count>
[[nodiscard]] Sweep<Score, Count> threshold_sweep(const ScoreHistogram<Score, Count>& histogram) {
  return Sweep<Score, Count>(histogram.table());
}

}  // namespace precall
