// Tables of per-class scores and multilabel counts, with matrices.
#pragma once

// IWYU pragma: begin_exports
#include "precall/classes/class_areas.hpp"
#include "precall/classes/class_scores.hpp"
#include "precall/classes/multilabel.hpp"
#include "precall/matrix.hpp"
// IWYU pragma: end_exports
