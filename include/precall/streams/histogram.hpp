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
#include "precall/detail/binning/binning.hpp"
#include "precall/detail/binning/paged_bins.hpp"
#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/support/reset_on_move.hpp"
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
  [[nodiscard]] Count total() const { return contents_->total; }
  [[nodiscard]] Direction direction() const { return direction_; }

  ScoreHistogram& operator+=(const ScoreHistogram& other) {
    constexpr const char* function = "ScoreHistogram::operator+=";
    if (binning_ != other.binning_) detail::fail(function, "the two histograms have different edges");
    if (detail::is_undecided(other.direction_, other.total() == 0)) return *this;
    const Direction joint = detail::joint_direction(function, direction_, total() == 0, other.direction_);
    take_contents(function, *other.contents_);
    direction_ = joint;
    return *this;
  }

  friend bool operator==(const ScoreHistogram& a, const ScoreHistogram& b) {
    return a.binning_ == b.binning_ && a.direction_ == b.direction_ && a.occupied() == b.occupied() &&
           a.contents_->saw_strictest == b.contents_->saw_strictest;
  }

  /// For the library's own algorithms.
  [[nodiscard]] detail::SweepTable<Score, Count> table() const {
    const bool higher = direction_ == Direction::higher_is_positive;
    const auto bins = occupied();
    detail::SweepTable<Score, Count> result;
    result.direction = direction_;
    result.binned = true;
    result.roundings = contents_->roundings;
    result.thresholds.resize(bins.size());
    result.bin_limits.resize(bins.size());
    std::vector<detail::Mass<Count>> masses(bins.size());
    detail::BinEdges edges(binning_, direction_);
    for (std::size_t i = 0; i < bins.size(); ++i) {
      const auto [lowest, highest] = edges.scores_of(bins[i].first);
      Score limit = higher ? highest : lowest;
      if (limit == strictest() && !contents_->saw_strictest)
        limit = detail::next_stricter(detail::opposite(direction_), limit);
      const std::size_t point = higher ? bins.size() - 1 - i : i;
      result.thresholds[point] = higher ? lowest : highest;
      result.bin_limits[point] = limit;
      masses[point] = bins[i].second;
    }
    result.counts.assign("threshold_sweep", masses);
    return result;
  }

 private:
  friend class detail::base::ScoreAccumulator<ScoreHistogram, Count, detail::ExactScore<Score>>;
  friend struct detail::Codec<ScoreHistogram>;

  struct Contents {
    detail::PagedBins<Count> bins;
    Count total = 0;
    std::uint64_t roundings = 0;  // the most that any bin's sum of weights has been through
    bool saw_strictest = false;   // if so, no threshold flags nothing
  };

  static constexpr const char* add_name = "ScoreHistogram::add";
  static constexpr const char* accumulate_name = "ScoreHistogram::accumulate";
  static constexpr bool weighted = std::same_as<Count, double>;

  [[nodiscard]] Score strictest() const { return detail::strictest_threshold<Score>(direction_); }

  [[nodiscard]] std::vector<std::pair<detail::Bin, detail::Mass<Count>>> occupied() const {
    std::vector<std::pair<detail::Bin, detail::Mass<Count>>> bins;
    contents_->bins.for_each([&bins](detail::Bin bin, detail::Mass<Count> mass) { bins.emplace_back(bin, mass); });
    return bins;
  }

  void prepare(Contents& contents) const {
    if (!contents.bins.has_directory()) make_directory(contents);
  }

  /// It suits both directions, since an empty histogram may still change its own.
  PRECALL_NOINLINE void make_directory(Contents& contents) const {
    contents.bins.make_directory(
        (std::max)(binning_.last_bin(Direction::higher_is_positive), binning_.last_bin(Direction::lower_is_positive)));
  }

  template <class Given>
  PRECALL_INLINE void take_row(Given given, std::uint8_t positive, const double* weight) {
    prepare(*contents_);
    const auto score = static_cast<Score>(given);
    const Count amount = weight == nullptr ? 1 : static_cast<Count>(*weight);
    const Count new_total = detail::checked_sum(add_name, contents_->total, amount);
    contents_->bins.at(contents_->bins.reserve(binning_.bin_of(direction_, score)) + positive) += amount;
    contents_->total = new_total;
    if constexpr (weighted) ++contents_->roundings;
    if (score == strictest()) contents_->saw_strictest = true;
  }

  PRECALL_NOINLINE void take_block(Contents& contents, Direction direction,
                                   const detail::ScoredRows<Score>& rows) const {
    prepare(contents);
    const Count new_total = detail::total_with(accumulate_name, contents.total, rows);
    std::array<detail::Bin, detail::block_rows> bins;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    binning_.locate(direction, rows.scores, bins.data());
    // The bins become places first, since that may fail.
    detail::in_fours(rows.size(), [&, is_positive = rows.is_positive](std::size_t row) {
      bins[row] = contents.bins.reserve(bins[row]) + is_positive[row];
    });
    const double* const weights = weighted ? rows.weights : nullptr;
    detail::in_fours(rows.size(), [&](std::size_t row) {
      contents.bins.at(bins[row]) += weights == nullptr ? 1 : static_cast<Count>(weights[row]);
    });
    contents.total = new_total;
    if constexpr (weighted) contents.roundings += rows.size();
    const auto end = detail::bits_of(detail::strictest_threshold<Score>(direction));
    contents.saw_strictest |= detail::vectorised([scores = rows.scores, end] {
      unsigned seen = 0;
      for (const Score& score : scores) seen |= unsigned{detail::bits_of(score) == end};
      return seen != 0;
    });
  }

  template <class Read>
  void take_all(Direction incoming, bool one_block, const Read& read) {
    const Direction joint = detail::joint_direction(accumulate_name, direction_, total() == 0, incoming);
    Contents batch;
    const auto take = [this, joint, target = one_block ? &*contents_ : &batch](const detail::ScoredRows<Score>& rows) {
      take_block(*target, joint, rows);
    };
    read([&take](const auto& rows) { detail::with_scores_as<Score>(rows, take); });
    take_contents(accumulate_name, batch);
    direction_ = joint;
  }

  void take_contents(const char* function, const Contents& other) {
    if (!other.bins.has_directory()) return;
    prepare(*contents_);
    const Count new_total = detail::checked_sum(function, contents_->total, other.total);
    auto& bins = contents_->bins;
    other.bins.for_each([&bins](detail::Bin bin, detail::Mass<Count>) { bins.reserve(bin); });
    other.bins.for_each([&bins](detail::Bin bin, detail::Mass<Count> mass) {
      const std::uint32_t place = bins.reserve(bin);
      bins.at(place) += mass.negatives;
      bins.at(place + 1) += mass.positives;
    });
    contents_->total = new_total;
    if constexpr (weighted) contents_->roundings = (std::max)(contents_->roundings, other.roundings) + 1;
    contents_->saw_strictest |= other.saw_strictest;
  }

  detail::Binning<Score> binning_;
  detail::ResetOnMove<Contents> contents_;
  Direction direction_ = Direction::higher_is_positive;
};

/// One point for each occupied bin. The counts at each of its thresholds are exact.
template <ScoreType Score, CountType Count>
[[nodiscard]] Sweep<Score, Count> threshold_sweep(const ScoreHistogram<Score, Count>& histogram) {
  return Sweep<Score, Count>(histogram.table());
}

}  // namespace precall
