// Average precision for object detection, with sweeps.
#pragma once

#include "precall/detection/detection_ap.hpp"  // IWYU pragma: export
#include "precall/sweep.hpp"                   // IWYU pragma: export
