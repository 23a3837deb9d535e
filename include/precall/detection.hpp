// Object detection: COCO's protocol, and the choice of a confidence threshold.
#pragma once

#include "precall/detection/coco_summary.hpp"     // IWYU pragma: export
#include "precall/detection/detection_ap.hpp"     // IWYU pragma: export
#include "precall/detection/detection_sweep.hpp"  // IWYU pragma: export
#include "precall/sweep.hpp"                      // IWYU pragma: export
