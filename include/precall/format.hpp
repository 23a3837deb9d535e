// precall, with formatters and reports. Link fmt, 9.1 to 12.
#pragma once

// IWYU pragma: begin_exports
#include "precall/output/formatters.hpp"
#include "precall/output/report.hpp"
#include "precall/output/report_json.hpp"
#include "precall/precall.hpp"
// IWYU pragma: end_exports
