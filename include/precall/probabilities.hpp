// Log loss, the Brier score and calibration.
#pragma once

#include "precall/classes/layouts.hpp"                     // IWYU pragma: export
#include "precall/probabilities/decision_curve.hpp"        // IWYU pragma: export
#include "precall/probabilities/loss.hpp"                  // IWYU pragma: export
#include "precall/probabilities/quantile_calibration.hpp"  // IWYU pragma: export
#include "precall/uncertainty/calibration_fit.hpp"         // IWYU pragma: export
