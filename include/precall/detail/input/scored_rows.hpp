// Scores with their classes, in the one form that every kernel of scores takes.
#pragma once

#include "precall/detail/input/truth.hpp"

namespace precall::detail {

/// Rows side by side. No score is NaN, `is_positive` is 0 or 1, and weights, if there are any, are above zero.
template <ScoreType Score>
struct ScoredRows {
  std::span<const Score> scores;
  const std::uint8_t* is_positive = nullptr;
  const double* weights = nullptr;
  Direction direction = Direction::higher_is_positive;

  [[nodiscard]] std::size_t size() const { return scores.size(); }
  [[nodiscard]] double weight(std::size_t row) const { return weights == nullptr ? 1 : weights[row]; }
};

template <ScoreType Score>
std::size_t count_positives(const ScoredRows<Score>& rows) {
  return vectorised([flags = rows.is_positive, size = rows.size()] {
    // Narrow sums take the fewest vectors.
    constexpr std::size_t most = std::size_t{1} << 15U;
    std::size_t total = 0;
    for (std::size_t first = 0; first < size; first += most) {
      std::uint16_t count = 0;
      for (const std::uint8_t flag : std::span(flags + first, (std::min)(most, size - first))) count += flag;
      total += count;
    }
    return total;
  });
}

/// Closes the gaps that rows leave which are not kept or weigh nothing. A block without any stays where it lies.
template <ScoreType Score, class Block>
class RowPacker {
 public:
  explicit RowPacker(Direction direction) : direction_(direction) {}

  ScoredRows<Score> pack(const Block& rows, const std::uint8_t* is_positive, std::span<const Score> scores) {
    ScoredRows<Score> packed{scores, is_positive, nullptr, direction_};
    if constexpr (Block::weighted) packed.weights = rows.weights;
    if constexpr (may_drop) {
      const auto counts = [rows](std::size_t row) { return rows.kept[row] & unsigned{rows.weights[row] != 0}; };
      const bool all_count = vectorised([counts, size = rows.size] {
        std::uint8_t all = 1;
        for (std::size_t row = 0; row < size; ++row) all &= static_cast<std::uint8_t>(counts(row));
        return all != 0;
      });
      if (all_count) return packed;
      scores_.reserve(scores.size());
      is_positive_.reserve(scores.size());
      if constexpr (Block::weighted) weights_.reserve(scores.size());
      std::size_t size = 0;
      in_fours(scores.size(),
               [&, out = scores_.data(), classes = is_positive_.data(), weights = weights_.data()](std::size_t row) {
                 out[size] = scores[row];
                 classes[size] = is_positive[row];
                 if constexpr (Block::weighted) weights[size] = rows.weights[row];
                 size += counts(row);
               });
      packed = {{scores_.data(), size}, is_positive_.data(), weights_.data(), direction_};
    }
    return packed;
  }

 private:
  static constexpr bool may_drop = Block::weighted || Block::masked;

  Direction direction_;
  Buffer<Score> scores_;
  Buffer<std::uint8_t> is_positive_;
  Buffer<double> weights_;
};

/// Calls `visit(ScoredRows...)` for each block, with the rows of each model whose scores are given.
template <Positive Need, class Rule = AnyScore, class Reader, class Visit, class... Scores>
void read_scores(Reader&& reader, const Visit& visit, Scores&... scores) {
  using Block = typename std::remove_cvref_t<Reader>::Block;
  [&](auto&&... packers) {
    const auto pack = [&](const Block& rows, const std::uint8_t* is_positive, const auto&... blocks) {
      visit(packers.pack(rows, is_positive, blocks)...);
    };
    reader.template read<Need>(pack, detail::score_column(scores, Rule())...);
  }(RowPacker<ScoreOf<Scores>, Block>(direction_of<Scores>)...);
}

}  // namespace precall::detail
