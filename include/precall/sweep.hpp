// Threshold sweeps, their areas and curves, the choice of a threshold, and the metrics of counts.
#pragma once

// IWYU pragma: begin_exports
#include "precall/core/accumulator.hpp"
#include "precall/core/saving.hpp"
#include "precall/metrics/cost.hpp"
#include "precall/metrics/overlap.hpp"
#include "precall/metrics/prevalence.hpp"
#include "precall/scores/best.hpp"
#include "precall/scores/counts_at.hpp"
#include "precall/scores/curves.hpp"
#include "precall/scores/summaries.hpp"
#include "precall/scores/threshold_sweep.hpp"
// IWYU pragma: end_exports
