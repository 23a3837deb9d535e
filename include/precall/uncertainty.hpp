// Intervals, paired tests and the bootstrap, with matrices, sweeps and streams.
#pragma once

#include "precall/matrix.hpp"                            // IWYU pragma: export
#include "precall/streams.hpp"                           // IWYU pragma: export
#include "precall/uncertainty/area_intervals.hpp"        // IWYU pragma: export
#include "precall/uncertainty/bootstrap_difference.hpp"  // IWYU pragma: export
#include "precall/uncertainty/likelihood_ratio.hpp"      // IWYU pragma: export
#include "precall/uncertainty/mcnemar.hpp"               // IWYU pragma: export
#include "precall/uncertainty/one_sided.hpp"             // IWYU pragma: export
#include "precall/uncertainty/unpaired.hpp"              // IWYU pragma: export
