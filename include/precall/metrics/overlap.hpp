// The metrics that blend precision and recall, and so take no notice of true negatives.
#pragma once

#include <cmath>

#include "precall/core/error.hpp"
#include "precall/core/undefined.hpp"
#include "precall/metrics/cells.hpp"
#include "precall/metrics/metric.hpp"

namespace precall {
namespace formulas {

class FMeasure : public UnitScore {
 public:
  constexpr explicit FMeasure(double beta) : name(beta == 1 ? "f1" : "f_beta"), beta_(beta) {
    // Beyond this, β² times a count could overflow.
    constexpr double largest_beta = 1e100;
    if (detail::is_nan(beta) || beta < 0 || beta > largest_beta)
      detail::fail("FBeta", "beta is ", beta, ", but must be from 0 to 1e100");
  }

  [[nodiscard]] constexpr double beta() const { return beta_; }

  [[nodiscard]] constexpr double formula(detail::Cells c) const {
    const double miss_weight = beta_ * beta_;
    const double hits = (1 + miss_weight) * c.tp;
    return detail::ratio(hits, hits + (miss_weight * c.fn) + c.fp);
  }

  const char* name;

 private:
  double beta_;
};

struct Jaccard : UnitScore {
  static constexpr const char* name = "jaccard";
  static constexpr double formula(detail::Cells c) { return detail::ratio(c.tp, c.tp + c.fp + c.fn); }
};

struct FowlkesMallows : UnitScore {
  static constexpr const char* name = "fowlkes_mallows";
  static double formula(detail::Cells c) { return std::sqrt(detail::ratio(c.tp * c.tp, c.flagged() * c.positives())); }
};

}  // namespace formulas

/// The F-measure for which recall matters β times as much as precision: `FBeta{2.0}`.
using FBeta = Metric<formulas::FMeasure>;

/// The harmonic mean of precision and recall.
inline constexpr FBeta f1{1.0};

/// Intersection over union of the flagged and the positive samples.
inline constexpr Metric<formulas::Jaccard> jaccard{};
inline constexpr Metric<formulas::Jaccard> iou{};

/// The geometric mean of precision and recall.
inline constexpr Metric<formulas::FowlkesMallows> fowlkes_mallows{};

}  // namespace precall
