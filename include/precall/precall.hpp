// All of precall that needs only the standard library.
#pragma once

// IWYU pragma: begin_exports
#include "precall/core/counts.hpp"
#include "precall/labels/confusion_matrix.hpp"
#include "precall/metrics/agreement.hpp"
#include "precall/metrics/cost.hpp"
#include "precall/metrics/overlap.hpp"
#include "precall/metrics/prevalence.hpp"
#include "precall/metrics/proportions.hpp"
#include "precall/metrics/ratios.hpp"
#include "precall/scores/areas.hpp"
#include "precall/scores/best.hpp"
#include "precall/scores/counts_at.hpp"
#include "precall/scores/counts_at_top.hpp"
#include "precall/scores/curves.hpp"
#include "precall/scores/summaries.hpp"
#include "precall/scores/threshold_sweep.hpp"
#include "precall/uncertainty/bootstrap.hpp"
#include "precall/uncertainty/bootstrap_difference.hpp"
#include "precall/uncertainty/delong.hpp"
#include "precall/uncertainty/likelihood_ratio.hpp"
#include "precall/uncertainty/mcnemar.hpp"
#include "precall/uncertainty/one_sided.hpp"
#include "precall/uncertainty/proportion.hpp"
// IWYU pragma: end_exports
