// Threshold sweeps, their areas and curves, the choice of a threshold, and the metrics of counts.
#pragma once

#include "precall/metrics/cost.hpp"            // IWYU pragma: export
#include "precall/metrics/overlap.hpp"         // IWYU pragma: export
#include "precall/metrics/prevalence.hpp"      // IWYU pragma: export
#include "precall/scores/best.hpp"             // IWYU pragma: export
#include "precall/scores/counts_at.hpp"        // IWYU pragma: export
#include "precall/scores/curves.hpp"           // IWYU pragma: export
#include "precall/scores/summaries.hpp"        // IWYU pragma: export
#include "precall/scores/threshold_sweep.hpp"  // IWYU pragma: export
