// All that a histogram holds, and how scores get into its bins.
#pragma once

#include "precall/detail/binning/binning.hpp"
#include "precall/detail/binning/paged_bins.hpp"
#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/ranking/sweep_table.hpp"

namespace precall::detail {

template <FitsWord Score, CountType Count>
struct HistogramState {
  using score_type = Score;
  using count_type = Count;
  using Rule = ExactScore<Score>;
  static constexpr FunctionNames names{"ScoreHistogram::add", "ScoreHistogram::accumulate",
                                       "ScoreHistogram::operator+="};
  static constexpr bool weighted = std::same_as<Count, double>;
  static constexpr std::size_t most_waiting = weighted ? 1 : 64;

  struct Contents {
    PagedBins<Count> bins;
    Count total = 0;
    std::uint64_t roundings = 0;  // the most that any bin's sum of weights has been through
    bool saw_strictest = false;   // if so, no threshold flags nothing
    // Single rows wait here, already in the total, until there are enough to find their bins in vectors.
    std::size_t waiting = 0;
    std::array<Score, most_waiting> waiting_scores{};
    std::array<std::uint8_t, most_waiting> waiting_positive{};
  };

  Binning<Score> binning;
  Direction direction = Direction::higher_is_positive;
  ResetOnMove<Contents> contents{};

  [[nodiscard]] Count total() const { return contents->total; }
  [[nodiscard]] Score strictest() const { return strictest_threshold<Score>(direction); }

  [[nodiscard]] std::vector<std::pair<Bin, Mass<Count>>> occupied() const {
    std::vector<std::pair<Bin, Mass<Count>>> bins;
    with_bins([&bins](const auto& all) {
      all.for_each([&bins](Bin bin, Mass<Count> mass) { bins.emplace_back(bin, mass); });
    });
    return bins;
  }

  [[nodiscard]] SweepTable<Score, Count> table() const {
    const bool higher = direction == Direction::higher_is_positive;
    const auto bins = occupied();
    std::vector<std::pair<Score, Score>> ends;
    ends.reserve(bins.size());
    BinEdges edges(binning, direction);
    for (const auto& bin : bins) ends.push_back(edges.scores_of(bin.first));
    SweepTable<Score, Count> result;
    result.direction = direction;
    result.binned = true;
    result.roundings = contents->roundings;
    result.fill("threshold_sweep", bins.size(), total(), [&](const auto& add) {
      for (std::size_t point = 0; point < bins.size(); ++point) {
        const std::size_t i = higher ? bins.size() - 1 - point : point;
        const Score limit = higher ? ends[i].second : ends[i].first;
        const bool unreached = limit == strictest() && !contents->saw_strictest;
        result.bin_limits.push_back(unreached ? next_stricter(opposite(direction), limit) : limit);
        add(higher ? ends[i].first : ends[i].second, bins[i].second);
      }
    });
    return result;
  }

  template <ScoreType Given>
  PRECALL_INLINE void add_row(const char* function, Given given, std::uint8_t positive, Count amount) {
    const auto score = static_cast<Score>(given);
    if (!weighted && amount == 1) add_waiting(function, score, positive);
    else add_to_bin(function, binning.bin_of(direction, score), positive, amount);
    if constexpr (weighted) ++contents->roundings;
    if (score == strictest()) contents->saw_strictest = true;
  }

  PRECALL_INLINE void add_to_bin(const char* function, Bin bin, std::uint32_t positive, Count amount) {
    const Count new_total = checked_sum(function, total(), amount);
    PagedBins<Count>& bins = ready_bins();
    bins.at(bins.reserve(bin) + positive) += amount;
    contents->total = new_total;
  }

  PRECALL_NOINLINE void add_block(const char* function, const ScoredRows<Score>& rows) {
    const Count new_total = total_with(function, total(), rows);
    count_into(ready_bins(), rows);
    contents->total = new_total;
    if constexpr (weighted) contents->roundings += rows.size();
    contents->saw_strictest |=
        vectorised([scores = rows.scores, end = bits_of(strictest_threshold<Score>(rows.direction))] {
          unsigned seen = 0;
          for (const Score& score : scores) seen |= unsigned{bits_of(score) == end};
          return seen != 0;
        });
  }

  void merge(const char* function, const HistogramState& other) {
    if (binning != other.binning) fail(function, "the two histograms have different edges");
    if (other.total() == 0) return;
    const Count new_total = checked_sum(function, total(), other.total());
    PagedBins<Count>& bins = ready_bins();
    other.with_bins([&bins](const PagedBins<Count>& more) {
      more.for_each([&bins](Bin bin, Mass<Count>) { bins.reserve(bin); });
      more.for_each([&bins](Bin bin, Mass<Count> mass) {
        const std::uint32_t place = bins.reserve(bin);
        bins.at(place) += mass.negatives;
        bins.at(place + 1) += mass.positives;
      });
    });
    contents->total = new_total;
    if constexpr (weighted) contents->roundings = (std::max)(contents->roundings, other.contents->roundings) + 1;
    contents->saw_strictest |= other.contents->saw_strictest;
  }

  /// The edges never change, and may be many.
  auto restorer() {
    return [this, restore = restorer_by_copy(*contents), way = direction]() mutable {
      restore();
      direction = way;
    };
  }

  friend bool operator==(const HistogramState& a, const HistogramState& b) {
    return a.binning == b.binning && a.direction == b.direction && a.occupied() == b.occupied() &&
           a.contents->saw_strictest == b.contents->saw_strictest;
  }

 private:
  /// Calls `use(bins)` with bins that hold the waiting rows too.
  template <class Use>
  void with_bins(const Use& use) const {
    if (contents->waiting == 0) return use(contents->bins);
    PagedBins<Count> all = contents->bins;
    count_into(all, waiting_rows());
    use(all);
  }

  [[nodiscard]] ScoredRows<Score> waiting_rows() const {
    return {
        {contents->waiting_scores.data(), contents->waiting}, contents->waiting_positive.data(), nullptr, direction};
  }

  PRECALL_INLINE void add_waiting(const char* function, Score score, std::uint8_t positive) {
    const Count new_total = checked_sum(function, total(), Count{1});
    if (contents->waiting % most_waiting == 0) settle_waiting();
    const std::size_t at = contents->waiting++;
    contents->waiting_scores[at] = score;
    contents->waiting_positive[at] = positive;
    contents->total = new_total;
  }

  PRECALL_NOINLINE void settle_waiting() {
    count_into(ready_bins(), waiting_rows());
    contents->waiting = 0;
  }

  /// If it fails, no count has changed.
  PRECALL_NOINLINE void count_into(PagedBins<Count>& bins, const ScoredRows<Score>& rows) const {
    Room<Bin> room;
    Bin* const places = room.take(rows.size());
    binning.locate(rows.direction, rows.scores, places);
    // The bins become places first, since that may fail.
    in_fours(rows.size(), [&, is_positive = rows.is_positive](std::size_t row) {
      places[row] = bins.reserve(places[row]) + is_positive[row];
    });
    const double* const weights = weighted ? rows.weights : nullptr;
    in_fours(rows.size(), [&](std::size_t row) {
      bins.at(places[row]) += weights == nullptr ? 1 : static_cast<Count>(weights[row]);
    });
  }

  PRECALL_INLINE PagedBins<Count>& ready_bins() {
    if (!contents->bins.has_directory()) make_directory();
    return contents->bins;
  }

  /// It suits both directions, since an empty histogram may still change its own.
  PRECALL_NOINLINE void make_directory() {
    contents->bins.make_directory(
        (std::max)(binning.last_bin(Direction::higher_is_positive), binning.last_bin(Direction::lower_is_positive)));
  }
};

}  // namespace precall::detail
