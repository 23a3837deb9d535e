// The bins between thresholds that a user gave.
#pragma once

#include <cmath>
#include <limits>

#include "precall/core/limits.hpp"
#include "precall/detail/binning/floating_bins.hpp"
#include "precall/detail/ranking/cutoff.hpp"

namespace precall::detail {

/// Maps a score to a cell of a lookup table, in rising order. The cell is the sum of a logarithmic scale (the score's
/// top bits) and a linear one, so thresholds with either spacing seldom fall in one cell. The arithmetic is exact, so
/// no compiler flag changes a cell.
template <FitsWord Score>
class GuideCells {
 public:
  GuideCells() = default;

  GuideCells(Score low, Score high, int bits) : low_(finite_key(low)), high_(finite_key(high)) {
    shift_ = static_cast<unsigned>((std::max)(static_cast<int>(std::bit_width(high_ - low_)) - bits, 0));
    if constexpr (std::floating_point<Score>) {
      int exponent = 0;
      std::frexp((std::max)(std::abs(score_of(low_)), std::abs(score_of(high_))), &exponent);
      scale_ = std::ldexp(Score{1}, (std::min)(bits - exponent, 100));
      origin_ = even_cell(low_);
    }
  }

  Bin operator()(const Score& score) const {
    const Key key = std::clamp(rising_keys<Score>().key(score), low_, high_);
    return static_cast<Bin>((key - low_) >> shift_) + static_cast<Bin>(even_cell(key) - origin_);
  }

 private:
  using Key = typename KeyCoding<Score>::Key;

  static Score score_of(Key key) { return rising_keys<Score>().score(key); }

  static Key finite_key(Score score) {
    const auto keys = rising_keys<Score>();
    return std::clamp(keys.key(score), keys.key(std::numeric_limits<Score>::lowest()),
                      keys.key((std::numeric_limits<Score>::max)()));
  }

  [[nodiscard]] std::int32_t even_cell([[maybe_unused]] Key key) const {
    if constexpr (std::floating_point<Score>) return static_cast<std::int32_t>(score_of(key) * scale_);
    else return 0;
  }

  Key low_ = 0;
  Key high_ = 0;
  unsigned shift_ = 0;
  Score scale_{};  // a power of two
  std::int32_t origin_ = 0;
};

/// The rising scores at which a new bin starts. A table by cell leaves only a few of them to search.
template <FitsWord Score>
class BinStarts {
 public:
  BinStarts() = default;

  explicit BinStarts(Buffer<Score> starts) : starts_(std::move(starts)) {
    if (starts_.empty()) return;
    // The outermost are often infinite, or zero, whose key is far from any other.
    const std::size_t skip = starts_.size() > 2 ? 1 : 0;
    cell_of_ = {starts_[skip], starts_[starts_.size() - 1 - skip],
                (std::min)(static_cast<int>(std::bit_width(starts_.size())) + 2, 18)};
    before_cell_.resize(std::size_t{cell_of_(starts_[starts_.size() - 1])} + 1);
    for (const Score start : starts_) reach_ = (std::max)(reach_, ++before_cell_[cell_of_(start)]);
    Bin passed = 0;
    for (Bin& cell : before_cell_)
      passed += std::exchange(cell, (std::min)(passed, static_cast<Bin>(starts_.size()) - reach_));
  }

  [[nodiscard]] const Buffer<Score>& scores() const { return starts_; }
  friend bool operator==(const BinStarts& a, const BinStarts& b) {
    return std::equal(a.starts_.begin(), a.starts_.end(), b.starts_.begin(), b.starts_.end());
  }

  /// The binary searches advance side by side, so that none waits for its own last step, and have no branch.
  template <std::size_t Extent>
  PRECALL_INLINE void locate(std::span<const Score, Extent> scores, Bin* bins) const {
    if (starts_.empty()) return std::fill(bins, bins + scores.size(), 0);
    const auto find_cells = [scores, bins, cell_of = cell_of_] {
      for (std::size_t row = 0; row < scores.size(); ++row) bins[row] = cell_of(scores[row]);
    };
    if constexpr (Extent == 1) find_cells();
    else vectorised(find_cells);
    in_fours(scores.size(),
             [bins, before_cell = before_cell_.data()](std::size_t row) { bins[row] = before_cell[bins[row]]; });
    for (Bin left = reach_; left > 0; left /= 2) {
      const Bin step = left - (left / 2);
      in_fours(scores.size(), [=, probe = starts_.data() + (step - 1)](std::size_t row) {
        bins[row] += step * Bin{probe[bins[row]] <= scores[row]};
      });
    }
  }

 private:
  Buffer<Score> starts_;
  GuideCells<Score> cell_of_;
  std::vector<Bin> before_cell_;  // starts that every score of the cell has passed
  Bin reach_ = 0;                 // the most that it may have passed beyond those
};

template <FitsWord Score>
struct GivenEdges {
  BinStarts<Score> for_higher;
  BinStarts<Score> for_lower;

  GivenEdges() = default;

  template <class Thresholds>
  GivenEdges(const char* function, Thresholds& thresholds, std::size_t most = max_thresholds) {
    Buffer<Score> higher_starts;
    Buffer<Score> lower_starts;
    std::size_t row = 0;
    detail::for_each_value(function, thresholds, [&](ValueOf<Thresholds> given) {
      const auto threshold = detail::as_number(given);
      if (row == most) fail(function, "a histogram takes at most ", most, " thresholds");
      const Cutoff<Score> higher({function, row}, threshold, Direction::higher_is_positive);
      const Cutoff<Score> lower({function, row++}, threshold, Direction::lower_is_positive);
      start_bin(higher_starts, higher.edge, !higher.flags_edge);
      start_bin(lower_starts, lower.edge, lower.flags_edge);
    });
    if (row == 0) fail(function, "there are no thresholds");
    for_higher = in_order(std::move(higher_starts));
    for_lower = in_order(std::move(lower_starts));
  }

  [[nodiscard]] bool empty() const { return for_higher.scores().empty() && for_lower.scores().empty(); }
  [[nodiscard]] const BinStarts<Score>& starts_for(Direction direction) const {
    return direction == Direction::higher_is_positive ? for_higher : for_lower;
  }

  friend bool operator==(const GivenEdges&, const GivenEdges&) = default;

 private:
  static void start_bin(Buffer<Score>& starts, Score edge, bool just_above) {
    const Score start = just_above ? next_stricter(Direction::higher_is_positive, edge) : edge;
    if (!just_above || start != edge) starts.push_back(start);
  }

  static BinStarts<Score> in_order(Buffer<Score> starts) {
    std::sort(starts.begin(), starts.end());
    starts.trim(static_cast<std::size_t>(std::unique(starts.begin(), starts.end()) - starts.begin()));
    return BinStarts<Score>(std::move(starts));
  }
};

}  // namespace precall::detail
