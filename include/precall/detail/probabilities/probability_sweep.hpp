// Sweeps whose scores must be probabilities.
#pragma once

#include "precall/detail/input/gather.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"

namespace precall::detail {

template <ScoreType Score, CountType Count>
void check_probabilities(const char* function, const Sweep<Score, Count>& sweep, bool may_be_binned = false) {
  IsProbability::validate_direction(function, sweep.direction());
  if (sweep.binned() && !may_be_binned)
    fail(function, "the sweep is of a histogram, which keeps no mean of its bins; use Calibration or a ScoreCollector");
  if (sweep.empty() || sweep.binned()) return;
  IsProbability::validate(function, sweep.front().threshold);
  IsProbability::validate(function, sweep.back().threshold);
}

template <class... Arguments>
auto sweep_of_probabilities(const char* function, Arguments&... arguments) {
  return sweep_of_rows(function, detail::gather_scores<Positive::checked, IsProbability>(function, arguments...));
}

}  // namespace precall::detail
