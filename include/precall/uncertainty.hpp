// Intervals, paired tests and the bootstrap, with matrices, sweeps and streams.
#pragma once

// IWYU pragma: begin_exports
#include "precall/matrix.hpp"
#include "precall/streams.hpp"
#include "precall/uncertainty/area_intervals.hpp"
#include "precall/uncertainty/bootstrap_difference.hpp"
#include "precall/uncertainty/likelihood_ratio.hpp"
#include "precall/uncertainty/mcnemar.hpp"
#include "precall/uncertainty/one_sided.hpp"
// IWYU pragma: end_exports
