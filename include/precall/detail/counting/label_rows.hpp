// Some rows of predicted and true labels, side by side.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "precall/detail/input/blocks.hpp"

namespace precall::detail {

template <class Predicted, class Truth, class Weights>
struct LabelRows {
  std::span<const Predicted> predicted;
  std::span<const Truth> truth;
  Weights weights;

  [[nodiscard]] std::size_t size() const { return truth.size(); }

  [[nodiscard]] LabelRows from(std::size_t first, std::size_t at_most = block_rows) const {
    const std::size_t rows = (std::min)(at_most, size() - first);
    return {predicted.subspan(first, rows), truth.subspan(first, rows), weights.subspan(first, rows)};
  }
};

}  // namespace precall::detail
