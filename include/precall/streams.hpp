// Collectors and histograms of scores, with sweeps.
#pragma once

// IWYU pragma: begin_exports
#include "precall/streams/bounds.hpp"
#include "precall/streams/collector.hpp"
#include "precall/streams/histogram.hpp"
#include "precall/sweep.hpp"
// IWYU pragma: end_exports
