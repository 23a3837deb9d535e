// A weighted mean that keeps its digits, however large or small the weights.
#pragma once

#include "precall/core/amount.hpp"
#include "precall/detail/support/sum.hpp"
#include "precall/detail/support/wide.hpp"

namespace precall::detail {

/// The sum of values times weights is kept multiplied by `safe_scale` of the total weight.
class Mean {
 public:
  Mean() = default;
  Mean(Sum scaled_sum, double weight) : scaled_sum_(scaled_sum), weight_{weight}, scale_(safe_scale(weight)) {}

  void add(double value, double weight) {
    weight_.add(weight);
    rescale();
    scaled_sum_.add(value * (weight * scale_));
  }

  void add(Mean other) {
    if (other.weight() == 0) return;
    weight_.add(other.weight_);
    rescale();
    other.rescale_to(scale_);
    scaled_sum_.add(other.scaled_sum_);
  }

  [[nodiscard]] double weight() const { return weight_.value(); }
  [[nodiscard]] double scaled_sum() const { return scaled_sum_.value(); }
  [[nodiscard]] double value() const { return ratio(scaled_sum(), weight() * scale_); }

  friend bool operator==(const Mean& a, const Mean& b) {
    return a.weight() == b.weight() && a.scaled_sum() == b.scaled_sum();
  }

 private:
  void rescale() {
    const bool ordinary = scale_ == 1 && weight_.high > 0x1p-99 && weight_.high < 0x1p99;
    if (!ordinary) [[unlikely]]
      rescale_to(safe_scale(weight()));
  }

  void rescale_to(double scale) {
    const double factor = scale / scale_;
    scaled_sum_ = {scaled_sum_.high * factor, scaled_sum_.low * factor};
    scale_ = scale;
  }

  Sum scaled_sum_;
  Sum weight_;
  double scale_ = 1;
};

}  // namespace precall::detail
