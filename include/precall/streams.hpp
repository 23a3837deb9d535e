// Collectors and histograms of scores, with sweeps.
#pragma once

#include "precall/streams/bounds.hpp"     // IWYU pragma: export
#include "precall/streams/collector.hpp"  // IWYU pragma: export
#include "precall/streams/histogram.hpp"  // IWYU pragma: export
#include "precall/sweep.hpp"              // IWYU pragma: export
