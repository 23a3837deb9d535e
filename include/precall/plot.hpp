// precall, with plots as SVG. Link fmt, 9.1 to 12.
#pragma once

// IWYU pragma: begin_exports
#include "precall/output/curve_plots.hpp"
#include "precall/output/matrix_plot.hpp"
#include "precall/output/threshold_plot.hpp"
#include "precall/precall.hpp"
// IWYU pragma: end_exports
