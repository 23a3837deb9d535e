// precall, with formatters and reports. Link fmt, 9.1 to 12.
#pragma once

#include <version>

#include "precall/output/formatters.hpp"    // IWYU pragma: export
#include "precall/output/group_report.hpp"  // IWYU pragma: export
#include "precall/output/report.hpp"        // IWYU pragma: export
#include "precall/output/report_json.hpp"   // IWYU pragma: export
#include "precall/precall.hpp"              // IWYU pragma: export

#if defined(__cpp_lib_format)
#include <format>

template <precall::detail::Renderable T>
struct std::formatter<T, char> : precall::detail::Formatter<T> {};
#endif
