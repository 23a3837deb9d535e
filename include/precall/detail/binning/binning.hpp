// Which bin a score belongs in. A bin's number never falls as the score rises, and nothing else is assumed of it:
// the edges are found from it by bisection.
#pragma once

#include "precall/detail/binning/given_edges.hpp"
#include "precall/detail/support/bisect.hpp"

namespace precall::detail {

template <FitsWord Score>
struct Binning {
  Resolution resolution;
  GivenEdges<Score> given;
  bool on_top = false;  ///< the given edges split the default bins, and do not replace them

  friend bool operator==(const Binning&, const Binning&) = default;

  void locate(Direction direction, std::span<const Score> scores, Bin* bins) const {
    given.starts_for(direction).locate(scores, bins);
    if (!given.empty() && !on_top) return;
    vectorised([scores, bins, bin_of = FloatingBins<Score>(resolution, direction)] {
      for (std::size_t row = 0; row < scores.size(); ++row) bins[row] += bin_of(scores[row]);
    });
  }

  [[nodiscard]] PRECALL_INLINE Bin bin_of(Direction direction, const Score& score) const {
    if (given.empty()) return FloatingBins<Score>(resolution, direction)(score);
    const Bin bin = given.starts_for(direction).bin_of(score);
    return on_top ? bin + FloatingBins<Score>(resolution, direction)(score) : bin;
  }

  [[nodiscard]] Bin last_bin(Direction direction) const {
    return bin_of(direction, strictest_threshold<Score>(Direction::higher_is_positive));
  }
};

/// Finds the edges of bins, which are asked for lowest first.
template <FitsWord Score>
class BinEdges {
 public:
  BinEdges(const Binning<Score>& binning, Direction direction) : binning_(binning), direction_(direction) {}

  /// The lowest and the highest score of a bin that can hold any.
  std::pair<Score, Score> scores_of(Bin bin) {
    // Most bins start where the last one ended, and are as wide.
    const std::uint64_t first =
        first_passing(next_, highest_, next_, [&](std::uint64_t key) { return bin_at(key) >= bin; });
    const std::uint64_t last =
        first_passing(first, highest_, first + width_, [&](std::uint64_t key) { return bin_at(key + 1) > bin; });
    next_ = last + 1;
    width_ = last - first;
    return {score_at(first), score_at(last)};
  }

 private:
  static std::uint64_t end_key(Direction direction) {
    return rising_keys<Score>().key(strictest_threshold<Score>(direction));
  }
  static Score score_at(std::uint64_t key) {
    return rising_keys<Score>().score(static_cast<typename KeyCoding<Score>::Key>(key));
  }
  [[nodiscard]] Bin bin_at(std::uint64_t key) const { return binning_.bin_of(direction_, score_at(key)); }

  const Binning<Score>& binning_;
  Direction direction_;
  std::uint64_t highest_ = end_key(Direction::higher_is_positive);
  std::uint64_t next_ = end_key(Direction::lower_is_positive);
  std::uint64_t width_ = 0;
};

}  // namespace precall::detail
