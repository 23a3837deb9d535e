// Confusion matrices, and the metrics of counts.
#pragma once

// IWYU pragma: begin_exports
#include "precall/core/accumulator.hpp"
#include "precall/core/saving.hpp"
#include "precall/labels/confusion_matrix.hpp"
#include "precall/metrics/agreement.hpp"
#include "precall/metrics/cost.hpp"
#include "precall/metrics/overlap.hpp"
#include "precall/metrics/prevalence.hpp"
#include "precall/metrics/ratios.hpp"
#include "precall/metrics/weighted_kappa.hpp"
// IWYU pragma: end_exports
