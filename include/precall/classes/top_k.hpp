// How often the true class is among the best few.
#pragma once

#include <initializer_list>

#include "precall/classes/layouts.hpp"
#include "precall/detail/support/sum.hpp"
#include "precall/detail/tables/samples.hpp"

namespace precall {

/// Accumulates top-k accuracy for every k up to a limit, in constant memory, with or without weights. Of equal scores
/// the first column ranks first, as in `arg_max`. A call that fails leaves it as it was.
class TopK : public detail::Addable<TopK> {
 public:
  template <std::integral K>
  explicit TopK(K most) : state_{static_cast<std::size_t>(detail::checked_within("TopK", "k", most, 1, max_labels))} {}

  /// Counts one sample, given its scores and the place of its true class among them.
  template <NumberRange Scores = std::initializer_list<double>, std::integral Place, detail::NumberLike Amount = int>
  void add(Scores&& scores, Place truth, const Amount& times = 1) {
    detail::Buffer<detail::ValueOf<Scores>> row;
    detail::for_each_value("TopK::add", scores, [&row](detail::ValueOf<Scores> score) { row.push_back(score); });
    state_.count("TopK::add", precall::row_major(row, row.size()), std::array{truth},
                 std::array{detail::checked_amount<double>("TopK::add", times)});
  }

  /// Counts a table with its truth. `RowOptions` may follow.
  template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
    requires RowOptions<Options...>
  void accumulate(const Scores& scores, Truth&& truth, Options&&... options) {
    state_.count("TopK::accumulate", scores, truth, options...);
  }

  /// The largest k that it can answer for.
  [[nodiscard]] std::size_t most() const { return state_.most; }
  /// The number of rows seen, or their weight.
  [[nodiscard]] double total() const { return state_.within(state_.most + 1); }

  TopK& operator+=(const TopK& other) {
    constexpr const char* function = "TopK::operator+=";
    if (most() != other.most()) detail::fail(function, "one side has a k of ", most(), " and the other ", other.most());
    state_.add(function, other.state_.by_rank);
    return *this;
  }

  friend bool operator==(const TopK& a, const TopK& b) {
    const auto same = [](detail::Sum x, detail::Sum y) { return x.value() == y.value(); };
    return a.most() == b.most() && std::equal(a.state_.by_rank.begin(), a.state_.by_rank.end(),
                                              b.state_.by_rank.begin(), b.state_.by_rank.end(), same);
  }

 private:
  friend struct detail::Access;

  struct State {
    std::size_t most;
    std::vector<detail::Sum> by_rank{};  // up to the worst that has occurred; rank `most` stands for all later ones

    [[nodiscard]] double within(std::size_t k) const {
      detail::Sum rows;
      for (std::size_t rank = 0; rank < (std::min)(k, by_rank.size()); ++rank) rows.add(by_rank[rank]);
      return rows.value();
    }

    void add(const char* function, std::vector<detail::Sum> more) {
      while (!more.empty() && more.back().value() == 0) more.pop_back();
      detail::checked_sum(function, within(most + 1), State{most, more}.within(most + 1));
      by_rank.resize((std::max)(by_rank.size(), more.size()));
      for (std::size_t rank = 0; rank < more.size(); ++rank) by_rank[rank].add(more[rank]);
    }

    template <class Scores, class Truth, class... Options>
    void count(const char* function, const Scores& scores, Truth&& truth, Options&&... options) {
      using namespace detail;
      std::vector<Sum> batch((std::min)(most + 1, scores.classes()));
      // Past the ranks is a place for the rows that do not count.
      const auto dropped = static_cast<LabelId>(batch.size());
      std::vector<std::uint64_t> whole(4 * (batch.size() + 1));
      const auto count_tile = [&](const auto& samples, const Tile<TableScore<Scores>>& tile, std::size_t first) {
        ByRow<LabelId> ranks;  // NOLINT(*-member-init)
        if (count_ahead<Scores::direction()>(tile, samples.right + first, ranks))
          detail::check_tile<AnyScore>(tile, samples, first);
        vectorised([out = ranks.data(), right = samples.right + first, size = tile.rows, dropped] {
          for (std::size_t row = 0; row < size; ++row)
            out[row] = (std::max)((std::min)(out[row], dropped - 1), masked(right[row] == no_label, dropped));
        });
        if constexpr (has_weights<Options...>) {
          for (std::size_t row = 0; row < tile.rows; ++row) {
            if (ranks[row] != dropped) batch[ranks[row]].add(samples.weight(first + row));
          }
        } else {
          count_in_copies(ranks.data(), tile.rows, whole.data(), batch.size() + 1);
        }
      };
      detail::read_tiles<TableScore<Scores>>(function, scores, count_tile, truth, options...);
      for (std::size_t at = 0; at < whole.size(); ++at) {
        if (const std::size_t rank = at % (batch.size() + 1); rank != dropped)
          batch[rank].add(static_cast<double>(whole[at]));
      }
      add(function, std::move(batch));
    }
  };

  State state_;
};

/// The share of rows whose true class is among the `k` best.
template <std::integral K>
[[nodiscard]] double top_k_accuracy(const TopK& counts, K k) {
  const auto best = static_cast<std::size_t>(detail::checked_within("top_k_accuracy", "k", k, 1, counts.most()));
  return detail::ratio(detail::state_of(counts).within(best), counts.total());
}

/// The same for one table. `RowOptions` may follow.
template <TableType Scores, LabelRange<typename Scores::label_type> Truth, std::integral K, class... Options>
  requires RowOptions<Options...>
[[nodiscard]] double top_k_accuracy(const Scores& scores, Truth&& truth, K k, Options&&... options) {
  constexpr const char* function = "top_k_accuracy";
  if (detail::compare(k, 1) < 0 || detail::compare(k, scores.classes()) > 0)
    detail::fail(function, "k is ", k, ", but must be from 1 to the number of classes, ", scores.classes());
  TopK counts(k);
  detail::state_of(counts).count(function, scores, truth, options...);
  return top_k_accuracy(counts, k);
}

PRECALL_REFUSE_NO_TABLE(top_k_accuracy);

}  // namespace precall
