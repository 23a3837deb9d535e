// Tables of per-class scores and multilabel counts, with matrices.
#pragma once

#include "precall/classes/class_areas.hpp"   // IWYU pragma: export
#include "precall/classes/class_scores.hpp"  // IWYU pragma: export
#include "precall/classes/layouts.hpp"       // IWYU pragma: export
#include "precall/classes/multilabel.hpp"    // IWYU pragma: export
#include "precall/classes/per_class.hpp"     // IWYU pragma: export
#include "precall/classes/top_k.hpp"         // IWYU pragma: export
#include "precall/matrix.hpp"                // IWYU pragma: export
#include "precall/streams.hpp"               // IWYU pragma: export
