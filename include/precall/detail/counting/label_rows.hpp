// A block of predicted and true labels, side by side.
#pragma once

#include "precall/detail/input/columns.hpp"

namespace precall::detail {

template <class Predicted, class Truth, class Block>
struct LabelRows : Block {
  const Predicted* predicted;
  const Truth* truth;

  [[nodiscard]] LabelRows from(std::size_t first, std::size_t at_most = block_rows) const {
    return {
        {this->origin.after(first), (std::min)(at_most, this->size - first), this->weights + first, this->kept + first},
        predicted + first,
        truth + first};
  }
};

}  // namespace precall::detail
