// The values of a table, in the form that the reader and the kernels take.
#pragma once

#include <cmath>

#include "precall/classes/strided_view.hpp"
#include "precall/detail/input/columns.hpp"

namespace precall::detail {

/// It owns nothing. As a column of the reader, each of its rows is one element.
template <class Value>
struct TableView {
  using value_type = StridedView<Value>;

  const Value* data = nullptr;
  std::size_t rows = 0;
  std::size_t classes = 0;
  std::size_t row_stride = 0;
  std::size_t class_stride = 0;

  [[nodiscard]] std::size_t size() const { return rows; }
  StridedView<Value> operator[](std::size_t row) const { return {data + (row * row_stride), classes, class_stride}; }

  [[nodiscard]] StridedView<Value> column_at(std::size_t place) const {
    return {rows == 0 ? data : data + (place * class_stride), rows, row_stride};
  }

  [[nodiscard]] TableView read(const Origin& /*origin*/, std::size_t done) const {
    return {data + (done * row_stride), (std::min)(block_rows, rows - done), classes, row_stride, class_stride};
  }
};

/// Applies a rule for one value to all those of a row.
template <class Rule>
struct EachValue {
  static bool accepts(const auto& row) {
    return std::all_of(row.begin(), row.end(), [](auto value) { return static_cast<bool>(Rule::accepts(value)); });
  }

  template <class Value>
  static bool accepts_block(const TableView<Value>& block) {
    if (block.class_stride == 1) return accepts_all<Rule>(std::span(block.data, block.rows * block.classes));
    for (std::size_t place = 0; place < block.classes; ++place) {
      if (!accepts_all<Rule>(std::span(block.data + (place * block.class_stride), block.rows))) return false;
    }
    return true;
  }

  static void validate(Site site, const auto& row) {
    for (const auto value : row) Rule().validate(site, value);
  }
};

/// A sample's probabilities of all classes. They may have been rounded or quantised, so their sum may be a little off.
struct IsDistribution {
  static bool accepts(const auto& row) { return EachValue<IsProbability>::accepts(row) && is_near_one(sum_of(row)); }

  static bool accepts_block(const auto& block) {
    bool good = EachValue<IsProbability>::accepts_block(block);
    for (std::size_t row = 0; good && row < block.rows; ++row) good = is_near_one(sum_of(block[row]));
    return good;
  }

  static void validate(Site site, const auto& row) {
    EachValue<IsProbability>::validate(site, row);
    if (!accepts(row)) fail(site, "the probabilities sum to ", sum_of(row), ", but must sum to 1, give or take 0.1");
  }

 private:
  static bool is_near_one(double sum) { return std::abs(sum - 1) <= 0.1 + 1e-6; }

  static double sum_of(const auto& row) {
    double sum = 0;
    for (const auto probability : row) sum += static_cast<double>(probability);
    return sum;
  }
};

template <class Table, class Rule = Unchecked>
auto table_column(const char* name, const Table& table, Rule rule = {}) {
  return Column<const Table, decltype(detail::state_of(table).view()), Rule>{name, table,
                                                                             detail::state_of(table).view(), rule};
}

}  // namespace precall::detail
