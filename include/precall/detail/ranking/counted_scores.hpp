// Scores of one or two bytes have so few values that a table can count them, with no copy and nearly no ranking.
#pragma once

#include "precall/detail/input/gather.hpp"
#include "precall/detail/ranking/ties.hpp"
#include "precall/scores/sweep.hpp"

namespace precall::detail {

template <class Scores>
using RawScoreOf = ValueOf<PlainScores<Scores>>;

template <class Scores, class... Rest>
concept Countable = ScoreRange<Scores> && sizeof(RawScoreOf<Scores>) <= 2 &&
                    std::is_trivially_copyable_v<RawScoreOf<Scores>> && !std::same_as<RawScoreOf<Scores>, bool> &&
                    std::same_as<typename StoreFor<Scores, Rest...>::count_type, std::uint64_t>;

template <class Scores, class Truth, class... Rest>
Sweep<ScoreOf<Scores>> counted_sweep(const char* function, Scores& scores, Truth& truth, Rest&... rest) {
  using Raw = RawScoreOf<Scores>;
  using Bits = UnsignedOfSize<sizeof(Raw)>;
  Buffer<std::uint64_t> counts;
  counts.assign(std::size_t{2} << (8 * sizeof(Raw)), 0);
  auto source = detail::score_column(scores, AnyScore());
  const auto count = [&](const auto& rows, const std::uint8_t* is_positive, [[maybe_unused]] auto block) {
    const Raw* raw = nullptr;
    if constexpr (std::integral<Raw>) raw = block.data();
    else raw = source.blocks.raw.data();
    in_fours(rows.size, [=, table = counts.data()](std::size_t row) {
      table[(2U * detail::load<Bits>(raw + row)) + is_positive[row]] += rows.kept[row];
    });
  };
  detail::binary_reader(function, truth, rest...).template read<Positive::checked>(count, source);
  RowStore<ScoreOf<Scores>, double> distinct;
  distinct.direction = direction_of<Scores>;
  std::uint64_t total = 0;
  for (std::size_t at = 0; at < counts.size(); total += counts[at++]) {
    if (counts[at] != 0)
      distinct.push_back(detail::as_number(std::bit_cast<Raw>(static_cast<Bits>(at / 2))), at % 2,
                         static_cast<double>(counts[at]));
  }
  SweepTable<ScoreOf<Scores>, std::uint64_t> table;
  table.direction = distinct.direction;
  table.fill(function, distinct.size(), total,
             [&distinct](const auto& add) { for_each_mass<std::uint64_t>(distinct.rows(), add, {}); });
  return sweep_from(std::move(table));
}

/// Returns `use` of the arguments' sweep where that can be counted, and otherwise of the rows that `gather_rows()`
/// gives.
template <class Use, class Gather, class First, class... Rest>
auto with_rows([[maybe_unused]] const char* function, const Use& use, const Gather& gather_rows,
               [[maybe_unused]] First& first, [[maybe_unused]] Rest&... rest) {
  if constexpr (Countable<First, Rest...>) {
    if (detail::size_of(detail::plain_scores(first)) >= std::size_t{1} << (8 * sizeof(RawScoreOf<First>)))
      return use(detail::counted_sweep(function, first, rest...));
  }
  return use(gather_rows());
}

}  // namespace precall::detail
