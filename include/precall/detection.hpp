// Average precision for object detection, with sweeps.
#pragma once

// IWYU pragma: begin_exports
#include "precall/detection/detection_ap.hpp"
#include "precall/sweep.hpp"
// IWYU pragma: end_exports
