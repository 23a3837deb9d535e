// The counts of a histogram's bins, in small pages that exist only once a score has fallen in them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "precall/core/counts.hpp"
#include "precall/scores/binning.hpp"
#include "precall/scores/running_counts.hpp"

namespace precall::detail {

/// Only `reserve` allocates, and that changes no count.
template <CountType Count>
class PagedBins {
 public:
  [[nodiscard]] bool has_directory() const { return !directory_.empty(); }
  void make_directory(Bin last_bin) { directory_.resize((last_bin / page_bins) + 1, absent); }

  void reserve(Bin bin) {
    if (directory_[bin / page_bins] == absent) add_page(bin / page_bins);
  }

  /// The negatives of a reserved bin if `flag` is 0, and its positives if it is 1.
  Count& at(Bin bin, std::uint8_t flag) { return pages_[directory_[bin / page_bins]][(2 * (bin % page_bins)) + flag]; }

  /// Calls `visit(bin, mass)` for each occupied bin, lowest first.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t page = 0; page < directory_.size(); ++page) {
      for (std::size_t i = 0; directory_[page] != absent && i < page_bins; ++i) {
        const Mass<Count> mass{pages_[directory_[page]][(2 * i) + 1], pages_[directory_[page]][2 * i]};
        if (mass != Mass<Count>{}) visit(static_cast<Bin>((page * page_bins) + i), mass);
      }
    }
  }

 private:
  static constexpr std::size_t page_bins = 32;
  static constexpr std::uint16_t absent = 0xFFFF;

  PRECALL_NOINLINE void add_page(std::size_t page) {
    // Doubling could overshoot what all the pages together need.
    if (pages_.size() == pages_.capacity())
      pages_.reserve((std::min)(pages_.size() + (pages_.size() / 2) + 1, directory_.size()));
    pages_.emplace_back();
    directory_[page] = static_cast<std::uint16_t>(pages_.size() - 1);
  }

  std::vector<std::uint16_t> directory_;
  std::vector<std::array<Count, 2 * page_bins>> pages_;
};

}  // namespace precall::detail
