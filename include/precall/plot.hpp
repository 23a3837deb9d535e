// precall, with plots as SVG. Link fmt, 9.1 to 12.
#pragma once

#include "precall/output/curve_plots.hpp"        // IWYU pragma: export
#include "precall/output/groups_plot.hpp"        // IWYU pragma: export
#include "precall/output/matrix_plot.hpp"        // IWYU pragma: export
#include "precall/output/probability_plots.hpp"  // IWYU pragma: export
#include "precall/precall.hpp"                   // IWYU pragma: export
