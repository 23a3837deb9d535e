// The counts that an interval is for, from each kind of argument that a metric takes.
#pragma once

#include "precall/core/interval.hpp"
#include "precall/metrics/proportions.hpp"

namespace precall::detail {

template <CountType Count>
BasicCounts<Count> counts_for(const auto& /*metric*/, const BasicCounts<Count>& counts,
                              Confidence /*confidence*/ = {}) {
  return counts;
}

template <HasCounts Point>
auto counts_for(const auto& /*metric*/, const Point& point, Confidence /*confidence*/ = {}) -> decltype(point.counts) {
  return point.counts;
}

template <LabelledCounts Source, LabelFor<typename Source::label_type> Label>
BasicCounts<typename Source::count_type> counts_for(const auto& /*metric*/, const Source& matrix, const Label& label,
                                                    Confidence /*confidence*/ = {}) {
  return matrix.counts(label);
}

/// The only proportion that judges a whole matrix is accuracy.
template <class Formula, Matrix Source>
  requires JudgesWholeMatrix<Formula> || BoolMatrix<Source>
BasicCounts<typename Source::count_type> counts_for(const Formula& /*metric*/, const Source& matrix,
                                                    Confidence /*confidence*/ = {}) {
  if constexpr (BoolMatrix<Source>) return matrix.counts(true);
  else return formulas::Accuracy::pooled(matrix.counts_by_label());
}

template <class Judged, class... Arguments>
concept GivesCounts = requires(const Judged& metric, const Arguments&... arguments) {
  { detail::counts_for(metric, arguments...) } -> std::same_as<Counts>;
};

}  // namespace precall::detail
