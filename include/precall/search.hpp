// Metrics of ranked lists, with the groups that give their means over queries.
#pragma once

#include "precall/groups.hpp"               // IWYU pragma: export
#include "precall/search/rank_metrics.hpp"  // IWYU pragma: export
