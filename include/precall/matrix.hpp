// Confusion matrices, and the metrics of counts.
#pragma once

#include "precall/labels/confusion_matrix.hpp"  // IWYU pragma: export
#include "precall/metrics/agreement.hpp"        // IWYU pragma: export
#include "precall/metrics/cost.hpp"             // IWYU pragma: export
#include "precall/metrics/overlap.hpp"          // IWYU pragma: export
#include "precall/metrics/prevalence.hpp"       // IWYU pragma: export
#include "precall/metrics/ratios.hpp"           // IWYU pragma: export
#include "precall/metrics/weighted_kappa.hpp"   // IWYU pragma: export
