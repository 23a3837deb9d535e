// An interval for average precision that costs no resampling.
#pragma once

#include <cmath>

#include "precall/core/interval.hpp"
#include "precall/scores/areas.hpp"
#include "precall/uncertainty/normal.hpp"

namespace precall {

/// The logit interval of Boyd, Eng and Page 2013, which treats the area as a proportion of the positives. Its limits
/// are undefined for a perfect ranking.
template <ScoreType Score>
[[nodiscard]] Interval average_precision_interval(const Sweep<Score>& sweep, Confidence confidence = {}) {
  const double area = average_precision(sweep);
  if (is_undefined(area)) return detail::without_limits(area);
  return detail::logit_interval(area, std::sqrt(area * (1 - area) / static_cast<double>(sweep.positives())),
                                confidence);
}

}  // namespace precall
