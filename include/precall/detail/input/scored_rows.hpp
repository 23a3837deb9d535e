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

/// Closes the gaps that rows leave which are not kept or weigh nothing. A block without any stays where it lies.
template <ScoreType Score, class Block>
class RowPacker {
 public:
  explicit RowPacker(Direction direction) : direction_(direction) {}  // NOLINT(*-member-init)

  ScoredRows<Score> pack(const Block& rows, const std::uint8_t* is_positive, std::span<const Score> scores) {
    ScoredRows<Score> packed{scores, is_positive, nullptr, direction_};
    if constexpr (Block::weighted) packed.weights = rows.weights;
    if constexpr (may_drop) {
      const auto counts = [rows](std::size_t row) { return rows.kept[row] & unsigned{rows.weights[row] != 0}; };
      const bool all_count = vectorised([counts, size = rows.size] {
        unsigned all = 1;
        for (std::size_t row = 0; row < size; ++row) all &= counts(row);
        return all != 0;
      });
      if (all_count) return packed;
      std::size_t size = 0;
      for (std::size_t row = 0; row < scores.size(); size += counts(row++)) {
        scores_[size] = scores[row];
        is_positive_[size] = is_positive[row];
        if constexpr (Block::weighted) weights_[size] = rows.weights[row];
      }
      packed = {{scores_.data(), size}, is_positive_.data(), Block::weighted ? weights_.data() : nullptr, direction_};
    }
    return packed;
  }

 private:
  static constexpr bool may_drop = Block::weighted || Block::masked;

  Direction direction_;
  std::array<Score, may_drop ? block_rows : 0> scores_;
  std::array<std::uint8_t, may_drop ? block_rows : 0> is_positive_;
  std::array<double, Block::weighted ? block_rows : 0> weights_;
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
