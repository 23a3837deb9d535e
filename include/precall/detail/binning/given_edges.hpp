// The bins between thresholds that a user gave.
#pragma once

#include "precall/core/limits.hpp"
#include "precall/detail/binning/floating_bins.hpp"
#include "precall/detail/ranking/cutoff.hpp"
#include "precall/detail/ranking/placement.hpp"

namespace precall::detail {

/// The rising scores at which a new bin starts.
template <FitsWord Score>
class BinStarts {
 public:
  BinStarts() = default;

  explicit BinStarts(Buffer<Score> starts) : starts_(std::move(starts)) {
    if (!starts_.empty()) placement_ = {starts_, Direction::lower_is_positive, unknown_size};
  }

  [[nodiscard]] const Buffer<Score>& scores() const { return starts_; }

  friend bool operator==(const BinStarts& a, const BinStarts& b) {
    return std::equal(a.starts_.begin(), a.starts_.end(), b.starts_.begin(), b.starts_.end());
  }

  [[nodiscard]] PRECALL_INLINE Bin bin_of(const Score& score) const {
    return starts_.empty() ? 0 : bin_at(placement_.place_of(score));
  }

  void locate(std::span<const Score> scores, Bin* bins) const {
    if (starts_.empty()) return std::fill(bins, bins + scores.size(), 0);
    placement_.for_each_chunk(scores, [bins](std::size_t first, std::span<const std::uint32_t> places) {
      vectorised([places, out = bins + first] { std::transform(places.begin(), places.end(), out, bin_at); });
    });
  }

 private:
  static constexpr auto bin_at = [](std::uint32_t place) { return (place + 1) / 2; };

  Buffer<Score> starts_;
  Placement<Score> placement_;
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
