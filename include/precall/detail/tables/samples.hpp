// Reads a table of per-class scores with its truth, a tile at a time.
#pragma once

#include "precall/core/concepts.hpp"
#include "precall/detail/tables/folds.hpp"

namespace precall::detail {

/// The reader's block, and each of its rows' true column. That is `no_label` for a row that is dropped or weighs
/// nothing.
template <class Block>
struct Samples : Block {
  const LabelId* right;

  [[nodiscard]] double weight(std::size_t row) const { return static_cast<double>(this->weights[row]); }
};

/// Numbered classes are their own ids. It returns `no_label` if a row that is kept has none of them, and otherwise 0.
template <std::integral Label, class Kept>
LabelId copy_numbers(std::span<const Label> labels, Kept kept, std::size_t classes, LabelId* ids) {
  return vectorised([=] {
    using Unsigned = std::make_unsigned_t<std::common_type_t<int, Label>>;
    Unsigned largest = 0;
    detail::prefetch_later(labels.data(), labels.size(), labels.size_bytes());
    for (std::size_t row = 0; row < labels.size(); ++row) {
      const auto number = masked(kept[row] != 0, static_cast<Unsigned>(+labels[row]));
      largest = (std::max)(largest, number);
      ids[row] = static_cast<LabelId>(number);
    }
    return largest < classes ? 0 : no_label;
  });
}

/// Calls `visit(samples, table_block)` for each block.
template <class Reader, TableType Scores, class Truth, class Visit>
void read_samples(Reader&& reader, const Scores& table, Truth& truth, const Visit& visit) {
  const auto& classes = detail::state_of(table).labels;
  Buffer<LabelId> ids;
  ids.resize((std::min)(table.rows(), block_rows));
  double total = 0;
  const auto read_block = [&, right = ids.data()]<class Block>(const Block& rows, auto labels, const auto& block) {
    LabelId any = no_label;
    if constexpr (std::same_as<typename Scores::label_type, std::size_t> && std::integral<BlockValueOf<Truth>>) {
      if (detail::state_of(table).numbered) any = detail::copy_numbers(labels, rows.kept, classes.size(), right);
    }
    if constexpr (!std::same_as<typename Scores::label_type, bool>) {
      if (any == no_label) {
        any = 0;
        in_fours(rows.size, [&, id_of = classes.finder()](std::size_t row) {
          any |= right[row] = rows.kept[row] == 0 ? 0 : id_of(labels[row]);
        });
      }
    }
    for (std::size_t row = 0; any == no_label && row < rows.size; ++row)
      right[row] = rows.kept[row] == 0 ? 0 : classes.existing(rows.site(row), the_truth, labels[row]);
    for (std::size_t row = 0; (Block::masked || Block::weighted) && row < rows.size; ++row) {
      if (rows.kept[row] == 0 || rows.weights[row] == 0) right[row] = no_label;
      else if constexpr (Block::weighted) total = checked_sum(reader.function, total, rows.weights[row]);
    }
    visit(Samples<Block>{rows, right}, block);
  };
  reader.read(read_block, detail::column("truth", truth), detail::table_column("scores", table));
}

/// Calls `visit(samples, tile, first_row)` for each tile, whose values are `Real` and are still to be checked.
template <class Real, bool Folds = true, TableType Scores, class Visit, class Truth, class... Options>
void read_tiles(const char* function, const Scores& table, const Visit& visit, Truth& truth, Options&... options) {
  Buffer<Real> room;
  detail::read_samples(
      detail::row_reader<Truth>(function, options...), table, truth, [&](const auto& samples, const auto& block) {
        detail::for_each_tile<Folds>(block, room,
                                     [&](const Tile<Real>& tile, std::size_t first) { visit(samples, tile, first); });
      });
}

template <TableType Scores>
using TableScore = ReadAs<typename Scores::value_type>;

/// Calls `visit(columns)` with the best column of each row of the reader's block, a tile at a time.
template <Direction Best, class Block, class Value, class Visit>
void for_each_best(const Block& rows, const TableView<Value>& block, Buffer<ReadAs<Value>>& room, const Visit& visit) {
  detail::for_each_tile(block, room, [&](const Tile<ReadAs<Value>>& tile, std::size_t first) {
    ByRow<ReadAs<Value>> scores;  // NOLINT(*-member-init)
    ByRow<LabelId> places;        // NOLINT(*-member-init)
    if (find_best<Best>(tile, scores, places)) detail::check_tile<AnyScore>(tile, rows, first);
    visit(std::span<const LabelId>(places.data(), tile.rows));
  });
}

}  // namespace precall::detail
