// All of precall that needs only the standard library. These are left out, so that nobody pays for them unasked:
//
//   <precall/format.hpp>    printing and reports; link fmt
//   <precall/plot.hpp>      SVG plots; link fmt
//   <precall/bytes.hpp>     saving and loading
//   <precall/parallel.hpp>  several threads
//   <precall/mpi.hpp>       several machines; link MPI
#pragma once

// IWYU pragma: begin_exports
#include "precall/core/compiler.hpp"
#include "precall/core/counts.hpp"
#include "precall/labels/confusion_matrix.hpp"
#include "precall/labels/multilabel.hpp"
#include "precall/metrics/agreement.hpp"
#include "precall/metrics/cost.hpp"
#include "precall/metrics/overlap.hpp"
#include "precall/metrics/prevalence.hpp"
#include "precall/metrics/proportions.hpp"
#include "precall/metrics/ratios.hpp"
#include "precall/metrics/weighted_kappa.hpp"
#include "precall/probabilities/calibration.hpp"
#include "precall/probabilities/class_areas.hpp"
#include "precall/probabilities/class_scores.hpp"
#include "precall/probabilities/loss.hpp"
#include "precall/probabilities/quantile_calibration.hpp"
#include "precall/scores/areas.hpp"
#include "precall/scores/best.hpp"
#include "precall/scores/bounds.hpp"
#include "precall/scores/collector.hpp"
#include "precall/scores/counts_at.hpp"
#include "precall/scores/counts_at_top.hpp"
#include "precall/scores/curves.hpp"
#include "precall/scores/detection.hpp"
#include "precall/scores/histogram.hpp"
#include "precall/scores/summaries.hpp"
#include "precall/scores/threshold_sweep.hpp"
#include "precall/uncertainty/area_intervals.hpp"
#include "precall/uncertainty/bootstrap.hpp"
#include "precall/uncertainty/bootstrap_difference.hpp"
#include "precall/uncertainty/delong.hpp"
#include "precall/uncertainty/likelihood_ratio.hpp"
#include "precall/uncertainty/mcnemar.hpp"
#include "precall/uncertainty/one_sided.hpp"
#include "precall/uncertainty/proportion.hpp"
// IWYU pragma: end_exports
