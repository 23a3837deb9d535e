// Accumulators by group, the figures of each, and intervals for rows that are not independent.
#pragma once

#include "precall/groups/comparisons.hpp"       // IWYU pragma: export
#include "precall/groups/design_areas.hpp"      // IWYU pragma: export
#include "precall/groups/design_bootstrap.hpp"  // IWYU pragma: export
#include "precall/uncertainty.hpp"              // IWYU pragma: export
