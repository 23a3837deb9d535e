// The metrics that blend precision and recall, and so take no notice of true negatives.
#pragma once

#include "precall/detail/support/cells.hpp"
#include "precall/metrics/metric.hpp"

namespace precall {
namespace detail::formulas {

class FMeasure : public UnitScore {
 public:
  constexpr explicit FMeasure(double beta)
      : name(beta == 1 ? "f1" : "f_beta"), beta_(beta), beta_for_rows_(beta > 0 && beta < 1e-100 ? 1e-100 : beta) {
    constexpr double largest_beta = 1e100;
    if (is_nan(beta) || beta < 0 || beta > largest_beta)
      fail("FBeta", "beta is ", beta, ", but must be from 0 to 1e100");
  }

  [[nodiscard]] constexpr double beta() const { return beta_; }

  template <CountType Count>
  [[nodiscard]] constexpr double formula(const BasicCounts<Count>& counts) const {
    const auto of = [](const auto& c, auto beta) {
      const auto miss_weight = beta * beta;
      const auto hits = (1 + miss_weight) * c.tp;
      return ratio(hits, hits + (miss_weight * c.fn) + c.fp);
    };
    if constexpr (std::same_as<Count, double>) return of_cells(counts, of, beta_);
    else return of(Cells<double>(counts), beta_for_rows_);
  }

  const char* name;

 private:
  double beta_;
  double beta_for_rows_;  // no count of rows can tell it from beta_, and its square does not underflow
};

struct Jaccard : UnitScore, OfCells<Jaccard> {
  static constexpr const char* name = "jaccard";
  static constexpr auto of(const auto& c) { return ratio(c.tp, c.tp + c.fp + c.fn); }
};

struct FowlkesMallows : UnitScore, OfCells<FowlkesMallows> {
  static constexpr const char* name = "fowlkes_mallows";
  static auto of(const auto& c) { return square_root(ratio(c.tp * c.tp, c.flagged() * c.positives())); }
};

}  // namespace detail::formulas

/// The F-measure for which recall matters β times as much as precision: `FBeta{2.0}`.
using FBeta = Metric<detail::formulas::FMeasure>;

/// The harmonic mean of precision and recall.
inline constexpr FBeta f1{1.0};

/// The name that `f1` has in segmentation.
inline constexpr FBeta dice{1.0};

/// Intersection over union of the flagged and the positive samples.
inline constexpr Metric<detail::formulas::Jaccard> jaccard{};
/// The name that `jaccard` has in vision.
inline constexpr Metric<detail::formulas::Jaccard> iou{};

/// The geometric mean of precision and recall.
inline constexpr Metric<detail::formulas::FowlkesMallows> fowlkes_mallows{};

}  // namespace precall
