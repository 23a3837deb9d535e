// The counts of a histogram's bins, in small pages that exist only once a score has fallen in them.
#pragma once

#include "precall/detail/binning/floating_bins.hpp"
#include "precall/detail/ranking/steps.hpp"

namespace precall::detail {

/// Only `reserve` allocates, and that changes no count.
template <CountType Count>
class PagedBins {
 public:
  [[nodiscard]] bool has_directory() const { return !directory_.empty(); }
  void make_directory(Bin last_bin) { directory_.resize((last_bin / page_bins) + 1, absent); }

  /// Makes room for a bin. It returns the place of its negatives, which that of its positives follows.
  std::uint32_t reserve(Bin bin) {
    const std::uint16_t& page = directory_[bin / page_bins];
    if (page == absent) add_page(bin / page_bins);
    return 2 * ((page * page_bins) + (bin % page_bins));
  }

  Count& at(std::uint32_t place) { return counts_[place]; }

  /// Calls `visit(bin, mass)` for each occupied bin, lowest first.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t page = 0; page < directory_.size(); ++page) {
      for (std::size_t i = 0; directory_[page] != absent && i < page_bins; ++i) {
        const std::size_t place = 2 * ((std::size_t{directory_[page]} * page_bins) + i);
        const Mass<Count> mass{counts_[place + 1], counts_[place]};
        if (mass != Mass<Count>{}) visit(static_cast<Bin>((page * page_bins) + i), mass);
      }
    }
  }

 private:
  static constexpr Bin page_bins = 32;
  static constexpr std::size_t page_counts = std::size_t{2} * page_bins;
  static constexpr std::uint16_t absent = 0xFFFF;

  PRECALL_NOINLINE void add_page(std::size_t page) {
    const std::size_t pages = counts_.size() / page_counts;
    // Doubling could overshoot what all the pages together need.
    if (counts_.size() == counts_.capacity())
      counts_.reserve(page_counts * (std::min)(pages + (pages / 2) + 1, directory_.size()));
    counts_.resize(counts_.size() + page_counts);
    directory_[page] = static_cast<std::uint16_t>(pages);
  }

  std::vector<std::uint16_t> directory_;
  std::vector<Count> counts_;
};

}  // namespace precall::detail
