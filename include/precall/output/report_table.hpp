// A report as tables of figures, and those as text and Markdown.
#pragma once

#include <fmt/format.h>

#include <numeric>
#include <variant>

#include "precall/detail/support/exact.hpp"
#include "precall/detail/text/grid.hpp"
#include "precall/detail/text/number_format.hpp"

namespace precall {
namespace detail {

/// A sum of weights, as against a rate, which is a plain double.
struct Weight {
  double value;
};

/// Kept as written, since only its own type holds it exactly.
struct Threshold {
  std::array<char, 64> exact{};  // ends with a zero; with a std::string, GCC warns wrongly about the variant
  double value = 0;
  bool whole_type = false;
};

/// `std::monostate` is a figure that does not exist, such as the threshold for a target that none meets.
using Figure = std::variant<std::monostate, std::uint64_t, Weight, double, Interval, CertainBounds, Threshold>;

struct ReportRow {
  std::string name;
  std::vector<Figure> figures;
  bool shown = true;  // otherwise only JSON has it
};

struct ReportTable {
  std::string key;
  std::vector<std::string> columns;  // the first holds the rows' names
  std::vector<ReportRow> rows;
  bool rows_are_labels = false;
};

/// The most groups or labels that text or a plot shows.
inline constexpr std::size_t most_shown = 40;

/// Whether each of `size` places is one of the `most` with the greatest `value_at(place)`. The first of equals win.
template <class ValueAt>
std::vector<bool> among_greatest(std::size_t size, std::size_t most, const ValueAt& value_at) {
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return std::pair(value_at(b), a) < std::pair(value_at(a), b); });
  std::vector<bool> chosen(size);
  for (std::size_t i = 0; i < (std::min)(size, most); ++i) chosen[order[i]] = true;
  return chosen;
}

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace detail

/// Made by `report`. Print it, or pass it to `to_markdown` or `to_json`.
struct Report {
  std::vector<detail::ReportTable> tables;
  /// What its intervals are, if it has any.
  std::string note;
};

namespace detail {

inline std::string figure_text(const Figure& figure, NumberFormat format) {
  return std::visit(Overloaded{[](std::monostate) { return std::string("none"); },
                               [](std::uint64_t count) { return NumberFormat::amount(count); },
                               [=](Weight weight) { return format.amount(weight.value); },
                               [=](double rate) { return format.rate(rate); },
                               [=](const Interval& interval) { return format.interval(interval); },
                               [=](const CertainBounds& bounds) { return format.bounds(bounds); },
                               [=](const Threshold& t) {
                                 return format.rounds_amounts() && !t.whole_type ? format.threshold(t.value)
                                                                                 : std::string(t.exact.data());
                               }},
                    figure);
}

inline std::string report_text(const Report& report, NumberFormat format, bool markdown) {
  std::string out;
  for (const ReportTable& table : report.tables) {
    // Figures with and without intervals share a column there, so their first digits line up best on the left.
    Grid grid{{table.columns}, table.columns.size() == 2 ? 2U : 1U};
    for (const ReportRow& row : table.rows) {
      if (!row.shown) continue;
      auto& cells =
          grid.rows.emplace_back(1, markdown && table.rows_are_labels ? as_markdown(row.name) : printable(row.name));
      for (const Figure& figure : row.figures) cells.push_back(figure_text(figure, format));
    }
    out.append(out.empty() ? "" : "\n").append(markdown ? grid.markdown() : grid.text());
  }
  return report.note.empty() ? out : fmt::format("{}\n{}\n", out, report.note);
}

inline std::string render(const Report& report, NumberFormat format) { return report_text(report, format, false); }

}  // namespace detail

/// As GitHub-flavoured tables, with rates to so many decimals.
[[nodiscard]] inline std::string to_markdown(const Report& report, int decimals = 3) {
  detail::checked_within("to_markdown", "decimals", decimals, 0, 99);
  return detail::report_text(report, {.digits = decimals, .only_rates = true}, true);
}

}  // namespace precall
