// Finds the thresholds at which a predictive value surely reaches a target: Learn then Test (Angelopoulos and others
// 2021). Such a value may rise and fall along a sweep, so testing every threshold at the full risk would not be valid.
#pragma once

#include <cmath>

#include "precall/detail/statistics/binomial.hpp"
#include "precall/detail/support/bisect.hpp"
#include "precall/detail/support/exact.hpp"

namespace precall::detail {

/// The ranges of the number of trials, first and last, at which the target is shown. `outcome_at(i)` gives the
/// successes, trials and failures of candidate i, none of which ever falls.
///
/// The risk is split evenly among starts at ranks that double, which do not depend on the truth. From each, candidates
/// are tested in turn until one fails, and a run that reaches the next start hands its risk on (Wiens 2003).
template <class OutcomeAt>
std::vector<std::pair<std::uint64_t, std::uint64_t>> trials_that_show(std::size_t candidates,
                                                                      const OutcomeAt& outcome_at, Chance target,
                                                                      double risk) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> shown;
  const std::uint64_t rows = candidates == 0 ? 0 : outcome_at(candidates - 1).trials;
  if (rows == 0 || target.q == 0) return shown;
  // The first start is the least rank that could pass with no failure. It depends on the number of starts, and that on
  // it.
  std::uint64_t start = 1;
  double starts = 1;
  for (; target.p != 0; ++starts) {
    start = 1 + adjacent<std::uint64_t>((std::min)(std::ceil(std::log(risk / starts) / std::log1p(-target.q)), 0x1p63));
    if (static_cast<double>(start) * std::exp2(starts) > static_cast<double>(rows)) break;
  }
  double shares = 0;  // of the risk, in the run that is under way
  double used = 0;
  bool running = false;
  std::uint64_t affordable = 0;  // while it runs, so many failures pass for certain
  for (std::size_t i = 0; i < candidates; ++i) {
    const auto [successes, trials, failures] = outcome_at(i);
    for (; used < starts && static_cast<double>(trials) >= static_cast<double>(start) * std::exp2(used); ++used)
      ++shares;
    if (shares == 0) continue;
    if (!running || failures > affordable) {
      const auto fails = [&, hits = successes](std::uint64_t misses) {
        return target.p != 0 && binomial_tail(hits, misses, target) > risk * shares / starts;
      };
      if (fails(failures)) {
        shares = 0;
        running = false;
        continue;
      }
      affordable = first_passing(failures, rows - successes, [&](std::uint64_t misses) { return fails(misses + 1); });
    }
    if (!std::exchange(running, true)) shown.emplace_back(trials, trials);
    shown.back().second = trials;
  }
  return shown;
}

}  // namespace precall::detail
