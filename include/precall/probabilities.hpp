// Log loss, the Brier score and calibration.
#pragma once

// IWYU pragma: begin_exports
#include "precall/probabilities/loss.hpp"
#include "precall/probabilities/quantile_calibration.hpp"
// IWYU pragma: end_exports
