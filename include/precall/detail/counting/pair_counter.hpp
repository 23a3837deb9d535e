// Counts rows while prediction and truth each take at most two values, with comparisons and no table.
#pragma once

#include "precall/detail/counting/change.hpp"

namespace precall::detail {

/// The values seen so far on one side. They are the same until a second one turns up.
template <FitsWord Value>
struct ValuePair {
  Value marked{};
  Value other{};
  int known = 0;

  PRECALL_NOINLINE bool admit(const Value& value, const auto& labels) {
    if (known == 2 || !labels.accepts(value)) return false;
    if (known++ == 0) marked = value;
    other = value;
    return true;
  }

  /// Takes note of a value. False if it is a third one, or not a good label.
  bool note(const Value& value, const auto& labels) {
    return (known > 0 &&
            (detail::bits_of(value) == detail::bits_of(marked) || detail::bits_of(value) == detail::bits_of(other))) ||
           admit(value, labels);
  }
};

struct PairTally {
  std::uint64_t rows = 0;
  std::uint64_t predicted_marked = 0;
  std::uint64_t truth_marked = 0;
  std::uint64_t both_marked = 0;
  bool saw_stranger = false;
};

template <class Predicted, class Truth, class Kept>
PairTally tally_pairs(const Predicted* predicted, std::span<const Truth> truth, Kept kept, ValuePair<Predicted> p,
                      ValuePair<Truth> t) {
  return vectorised([=] {
    // Counters as narrow as the labels fill a vector best. A byte cannot count a block, so bytes get a counter a lane.
    using Lane = UnsignedOfSize<(std::max)(sizeof(Predicted), sizeof(Truth))>;
    constexpr std::size_t lanes = sizeof(Lane) == 1 ? 32 : 1;
    static_assert((block_rows / 32) + 1 <= 255);
    std::array<Lane, lanes> dropped{};
    std::array<Lane, lanes> predicted_marked{};
    std::array<Lane, lanes> truth_marked{};
    std::array<Lane, lanes> both_marked{};
    std::array<Lane, lanes> strangers{};
    const auto count = [&](std::size_t row, std::size_t lane) {
      const auto is = [](const auto& a, const auto& b) {
        return static_cast<Lane>(detail::bits_of(a) == detail::bits_of(b));
      };
      const Lane keep = kept[row];
      const auto p_marked = static_cast<Lane>(is(predicted[row], p.marked) & keep);
      const auto t_marked = static_cast<Lane>(is(truth[row], t.marked) & keep);
      const auto familiar =
          static_cast<Lane>((p_marked | is(predicted[row], p.other)) & (t_marked | is(truth[row], t.other)));
      dropped[lane] += static_cast<Lane>(keep ^ 1U);
      predicted_marked[lane] += p_marked;
      truth_marked[lane] += t_marked;
      both_marked[lane] += static_cast<Lane>(p_marked & t_marked);
      strangers[lane] |= static_cast<Lane>((familiar ^ 1U) & keep);
    };
    const std::size_t whole = truth.size() / lanes * lanes;
    for (std::size_t row = 0; row < whole; row += lanes) {
      for (std::size_t lane = 0; lane < lanes; ++lane) count(row + lane, lane);
    }
    for (std::size_t lane = 0; lane < truth.size() - whole; ++lane) count(whole + lane, lane);
    const auto sum = [](const std::array<Lane, lanes>& counters) {
      std::uint32_t total = 0;
      for (const Lane counter : counters) total += static_cast<std::uint32_t>(counter);
      return total;
    };
    return PairTally{truth.size() - sum(dropped), sum(predicted_marked), sum(truth_marked), sum(both_marked),
                     sum(strangers) != 0};
  });
}

template <class Predicted, class Truth>
class PairCounter {
 public:
  /// Counts the whole block or none of it. After a third value it counts no more.
  template <class Change, class Block>
  bool count(Change& change, const LabelRows<Predicted, Truth, Block>& rows) {
    const std::span truth(rows.truth, rows.size);
    // A short batch into a matrix of many labels would only waste the attempt.
    if (given_up_ || (truth.size() < chunk_rows && change.labels().size() > 2)) return false;
    // Two values on each side nearly always show in the first rows; a block that hides one is searched in full.
    constexpr std::size_t glance = 32;
    for (const std::size_t rows_to_search : {(std::min)(glance, truth.size()), truth.size()}) {
      for (std::size_t row = 0; row < rows_to_search && predicted_.known + truth_.known < 4; ++row) {
        if (rows.kept[row] == 0) continue;
        given_up_ = !predicted_.note(rows.predicted[row], change.labels()) || !truth_.note(truth[row], change.labels());
        if (given_up_) return false;
      }
      if (truth_.known == 0) continue;
      const PairTally block = detail::tally_pairs(rows.predicted, truth, rows.kept, predicted_, truth_);
      if (block.saw_stranger) continue;
      tally_.rows += block.rows;
      tally_.predicted_marked += block.predicted_marked;
      tally_.truth_marked += block.truth_marked;
      tally_.both_marked += block.both_marked;
      return true;
    }
    given_up_ = truth_.known != 0;
    return !given_up_;
  }

  template <class Change>
  void flush(Change& change) const {
    if (tally_.rows == 0) return;
    const std::uint64_t only_predicted = tally_.predicted_marked - tally_.both_marked;
    const std::array<std::uint64_t, 4> cells{tally_.both_marked, only_predicted,
                                             tally_.truth_marked - tally_.both_marked,
                                             tally_.rows - tally_.truth_marked - only_predicted};
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (cells[cell] == 0) continue;
      change.add({change.admit(cell < 2 ? predicted_.marked : predicted_.other),
                  change.admit(cell % 2 == 0 ? truth_.marked : truth_.other),
                  static_cast<typename Change::count_type>(cells[cell])});
    }
  }

 private:
  ValuePair<Predicted> predicted_;
  ValuePair<Truth> truth_;
  PairTally tally_;
  bool given_up_ = false;
};

}  // namespace precall::detail
