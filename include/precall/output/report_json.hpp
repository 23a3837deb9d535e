// A report as JSON, at full precision.
#pragma once

#include <fmt/format.h>

#include <variant>

#include "precall/output/report_table.hpp"

namespace precall {
namespace detail {

inline std::string json_number(double value) {
  if (is_undefined(value)) return "null";
  if (!is_finite(value)) return value > 0 ? R"("Infinity")" : R"("-Infinity")";
  return fmt::format("{}", value);
}

inline std::string json_figure(const Figure& figure) {
  const auto interval = [](const Interval& x) {
    return fmt::format(R"({{"estimate": {}, "low": {}, "high": {}}})", json_number(x.estimate), json_number(x.low),
                       json_number(x.high));
  };
  const auto bounds = [](const CertainBounds& x) {
    return fmt::format(R"({{"estimate": {}, "unbinned_at_least": {}, "unbinned_at_most": {}}})",
                       json_number(x.estimate), json_number(x.low), json_number(x.high));
  };
  // A float's shortest digits, read back as a double, may lie on the other side of the score that they stand for.
  const auto threshold = [](const Threshold& t) {
    return t.whole_type ? std::string(t.exact.data()) : json_number(t.value);
  };
  return std::visit(Overloaded{[](std::monostate) { return std::string("null"); },
                               [](std::uint64_t count) { return fmt::to_string(count); },
                               [](Weight weight) { return json_number(weight.value); },
                               [](double rate) { return json_number(rate); }, interval, bounds, threshold},
                    figure);
}

inline std::string json_row(const ReportTable& table, const ReportRow& row) {
  if (table.columns.size() == 2 && !table.rows_are_labels)
    return fmt::format("{}: {}", as_json(row.name), json_figure(row.figures[0]));
  std::string members =
      table.rows_are_labels ? fmt::format("{}: {}", as_json(table.columns[0]), as_json(row.name)) : "";
  for (std::size_t i = 0; i < row.figures.size(); ++i) {
    members += fmt::format("{}{}: {}", members.empty() ? "" : ", ", as_json(table.columns[i + 1]),
                           json_figure(row.figures[i]));
  }
  return table.rows_are_labels ? fmt::format("{{{}}}", members) : fmt::format("{}: {{{}}}", as_json(row.name), members);
}

}  // namespace detail

/// An undefined figure is `null`, and an infinite one the string `"Infinity"` or `"-Infinity"`.
[[nodiscard]] inline std::string to_json(const Report& report) {
  std::string out = "{\n";
  for (const detail::ReportTable& table : report.tables) {
    // Labels go in an array, since two may be given the same name.
    out += fmt::format("  {}: {}", detail::as_json(table.key), table.rows_are_labels ? '[' : '{');
    for (const detail::ReportRow& row : table.rows)
      out += fmt::format("{}\n    {}", &row == table.rows.data() ? "" : ",", detail::json_row(table, row));
    out += table.rows_are_labels ? "\n  ],\n" : "\n  },\n";
  }
  return out += fmt::format("  \"note\": {}\n}}\n", detail::as_json(report.note));
}

}  // namespace precall
