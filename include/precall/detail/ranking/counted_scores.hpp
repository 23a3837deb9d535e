// Scores of one or two bytes have so few values that a table can count them, with no copy and no ranking.
#pragma once

#include "precall/detail/input/gather.hpp"
#include "precall/scores/sweep.hpp"

namespace precall::detail {

template <class Scores>
using RawScoreOf = ValueOf<PlainScores<Scores>>;

template <class Scores, class... Rest>
concept Countable =
    ScoreRange<Scores> &&
    (sizeof(RawScoreOf<Scores>) == 2 || (sizeof(RawScoreOf<Scores>) == 1 && std::integral<RawScoreOf<Scores>>)) &&
    std::is_trivially_copyable_v<RawScoreOf<Scores>> && !std::same_as<RawScoreOf<Scores>, bool> &&
    std::same_as<typename StoreFor<Scores, Rest...>::count_type, std::uint64_t>;

/// `AnyScore` for a known format of halves, without converting them: every NaN has a larger magnitude than infinity.
struct AnyHalf {
  template <class Half>
  static bool accepts_block(std::span<const Half> block) {
    return accepts(std::bit_cast<Half>(vectorised([block] {
      std::uint16_t largest = 0;
      for (const Half& half : block)
        largest = (std::max)(largest, static_cast<std::uint16_t>(detail::load<std::uint16_t>(&half) & 0x7FFFU));
      return largest;
    })));
  }

  static bool accepts(const auto& half) { return AnyScore::accepts(detail::as_number(half)); }
  static void validate(Site site, const auto& half) { AnyScore().validate(site, detail::as_number(half)); }
};

/// `counts` has the negatives and then the positives for each pattern of bits, of so many `rows` at most.
template <class Raw, class Counter>
PRECALL_NOINLINE SweepTable<ReadAs<Raw>, std::uint64_t> table_of_counts(Buffer<Counter>& counts, std::uint64_t rows,
                                                                        Direction direction) {
  using Bits = UnsignedOfSize<sizeof(Raw)>;
  constexpr std::size_t values = std::size_t{1} << (8 * sizeof(Raw));
  constexpr std::size_t sign = values / 2;
  if constexpr (!std::integral<Raw>) {
    for (const std::size_t kind : {0U, 1U}) counts[kind] += std::exchange(counts[(2 * sign) + kind], 0);  // -0.0 is 0.0
  }
  SweepTable<ReadAs<Raw>, std::uint64_t> table;
  table.direction = direction;
  table.counts.reserve(values, rows);
  Buffer<Bits> distinct;
  distinct.resize(values);
  std::size_t points = 0;
  table.counts.write([&, flip = direction == Direction::higher_is_positive ? values - 1 : 0](const auto& set) {
    Mass<std::uint64_t> flagged;
    std::size_t point = 0;
    for (std::size_t rank = 0; rank < values; ++rank) {
      std::size_t bits = (rank ^ flip) ^ (std::unsigned_integral<Raw> ? 0 : sign);
      if constexpr (!std::integral<Raw>) bits ^= masked(bits >= sign, sign - 1);
      const Mass<std::uint64_t> own{counts[(2 * bits) + 1], counts[2 * bits]};
      flagged = {flagged.positives + own.positives, flagged.negatives + own.negatives};
      set(point, flagged.positives, flagged.negatives);
      distinct[point] = static_cast<Bits>(bits);
      point += std::size_t{(own.positives | own.negatives) != 0};
    }
    points = point;
  });
  table.counts.finish(points);
  table.thresholds.resize(points);
  for (std::size_t point = 0; point < points; ++point)
    table.thresholds[point] = detail::as_number(std::bit_cast<Raw>(distinct[point]));
  return table;
}

template <class Scores, class Truth, class... Rest>
Sweep<ScoreOf<Scores>> counted_sweep(const char* function, Scores& scores, Truth& truth, Rest&... rest) {
  using Raw = RawScoreOf<Scores>;
  // Narrow counters take half the cache, and are carried into wide ones before they can overflow.
  Buffer<std::uint32_t> counts;
  Buffer<std::uint64_t> carried;
  counts.assign(std::size_t{2} << (8 * sizeof(Raw)), 0);
  const auto carry = [&] {
    if (carried.empty()) carried.assign(counts.size(), 0);
    for (std::size_t at = 0; at < counts.size(); ++at) carried[at] += std::exchange(counts[at], 0);
  };
  std::uint64_t seen = 0;
  const auto count = [&, table = counts.data()](const auto& rows, const std::uint8_t* is_positive,
                                                std::span<const Raw> block) {
    seen += rows.size;
    if (seen % (tally_limit / 2) < rows.size) carry();
    detail::prefetch_later(block.data(), block.size());
    in_fours(rows.size, [=, kept = rows.kept](std::size_t row) {
      table[(2 * std::size_t{detail::load<UnsignedOfSize<sizeof(Raw)>>(&block[row])}) + is_positive[row]] += kept[row];
    });
  };
  using Rule = std::conditional_t<std::integral<Raw>, Unchecked, AnyHalf>;
  detail::binary_reader(function, truth, rest...)
      .template read<Positive::checked>(count, detail::column("scores", detail::plain_scores(scores), Rule()));
  if (carried.empty()) return sweep_from(table_of_counts<Raw>(counts, seen, direction_of<Scores>));
  carry();
  return sweep_from(table_of_counts<Raw>(carried, seen, direction_of<Scores>));
}

/// Returns `use` of the arguments' sweep where that can be counted, and otherwise of the rows that `gather_rows()`
/// gives.
template <class Use, class Gather, class First, class... Rest>
auto with_rows([[maybe_unused]] const char* function, const Use& use, const Gather& gather_rows,
               [[maybe_unused]] First& first, [[maybe_unused]] Rest&... rest) {
  if constexpr (Countable<First, Rest...>) {
    using Raw = RawScoreOf<First>;
    if (detail::size_of(detail::plain_scores(first)) >= (sizeof(Raw) == 1 ? 256 : 32'768) &&
        (std::integral<Raw> || half_format<Raw>() != HalfFormat::other))
      return use(detail::counted_sweep(function, first, rest...));
  }
  return use(gather_rows());
}

}  // namespace precall::detail
