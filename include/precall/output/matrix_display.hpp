// A matrix made ready to be shown: its labels named, and its cells as counts or as shares.
#pragma once

#include <fmt/format.h>

#include <tuple>

#include "precall/detail/grouping/keys.hpp"
#include "precall/detail/text/grid.hpp"
#include "precall/detail/text/number_format.hpp"
#include "precall/labels/confusion_matrix.hpp"

namespace precall {

/// Rows are the truth, and columns the prediction.
enum class Normalise : std::uint8_t { none, by_row, by_column, overall };

/// A function that gives a label its name.
template <class T, class Label>
concept NamerOf = std::invocable<const T&, const Label&> && detail::Text<std::invoke_result_t<const T&, const Label&>>;

namespace detail {

/// Names a label as fmt would, and an enum that fmt does not know by its number.
struct DefaultNamer {
  template <class Label>
  std::string operator()(const Label& label) const {
    if constexpr (OwnedKey<Label>::compound) {
      return std::apply(
          [this](const auto& first, const auto&... later) { return ((*this)(first) + ... + (", " + (*this)(later))); },
          label);
    } else if constexpr (fmt::is_formattable<Label>::value) {
      return fmt::format("{}", label);
    } else {
      static_assert(std::is_enum_v<Label>,
                    "precall: these labels need a naming function: display(cm, name_of), report(cm, name_of)");
      return fmt::to_string(+static_cast<std::underlying_type_t<Label>>(label));
    }
  }
};

template <class Source, class Namer>
std::vector<std::string> names_of(const Source& source, const Namer& name_of) {
  std::vector<std::string> names;
  // NOLINTNEXTLINE(*-conversion-in-loop): a vector of bool gives proxies
  for (const typename Source::label_type& label : source.labels())
    names.emplace_back(detail::checked_text("a naming function", name_of(label)));
  return names;
}

}  // namespace detail

/// Made by `display`. It can be printed, or drawn by `matrix_svg`.
template <CountType Count>
struct MatrixDisplay {
  std::vector<std::string> names;
  std::vector<BasicCounts<Count>> counts;
  std::vector<MatrixEntry<Count>> entries;
  Count total = 0;
  Normalise normalise = Normalise::none;

  [[nodiscard]] Count row_total(std::size_t truth) const { return counts[truth].tp + counts[truth].fn; }
  [[nodiscard]] Count column_total(std::size_t predicted) const { return counts[predicted].tp + counts[predicted].fp; }

  [[nodiscard]] MatrixEntry<Count> at(std::size_t predicted, std::size_t truth) const {
    const auto before = [=](const MatrixEntry<Count>& e) {
      return std::pair(e.truth, e.predicted) < std::pair(truth, predicted);
    };
    const auto found = std::partition_point(entries.begin(), entries.end(), before);
    return found != entries.end() && found->truth == truth && found->predicted == predicted
               ? *found
               : MatrixEntry<Count>{predicted, truth, 0};
  }

  /// A cell's count, or its share.
  [[nodiscard]] double value(const MatrixEntry<Count>& entry) const {
    const auto share_of = [&entry](Count whole) {
      return detail::ratio(static_cast<double>(entry.count), static_cast<double>(whole));
    };
    if (normalise == Normalise::by_row) return share_of(row_total(entry.truth));
    if (normalise == Normalise::by_column) return share_of(column_total(entry.predicted));
    return share_of(normalise == Normalise::overall ? total : 1);
  }

  [[nodiscard]] std::string_view unit() const {
    if (normalise == Normalise::by_row) return "share of each true label";
    if (normalise == Normalise::by_column) return "share of each predicted label";
    if (normalise == Normalise::overall) return "share of all samples";
    return std::same_as<Count, double> ? "weight" : "samples";
  }
};

/// A matrix with its labels named by a function, and its cells as counts or shares.
template <class Label, CountType Count, NamerOf<detail::Owned<Label>> Namer>
[[nodiscard]] MatrixDisplay<Count> display(const ConfusionMatrix<Label, Count>& matrix, const Namer& name_of,
                                           Normalise normalise = Normalise::none) {
  if (normalise > Normalise::overall) detail::fail("display", "Normalise must be none, by_row, by_column or overall");
  return {detail::names_of(matrix, name_of), matrix.counts_by_label(), matrix.entries(), matrix.total(), normalise};
}

/// The same with each label as fmt prints it.
template <class Label, CountType Count>
[[nodiscard]] MatrixDisplay<Count> display(const ConfusionMatrix<Label, Count>& matrix,
                                           Normalise normalise = Normalise::none) {
  return precall::display(matrix, detail::DefaultNamer(), normalise);
}

namespace detail {

template <CountType Count>
std::string cell_text(const MatrixDisplay<Count>& matrix, const MatrixEntry<Count>& entry, NumberFormat format) {
  return matrix.normalise == Normalise::none ? format.amount(entry.count) : format.rate(matrix.value(entry));
}

template <CountType Count>
std::string grid_text(const MatrixDisplay<Count>& matrix, NumberFormat format) {
  Grid grid{{{"truth \\ predicted"}}};
  std::vector<std::string> totals{"total"};
  for (std::size_t i = 0; i < matrix.names.size(); ++i) {
    grid.rows[0].push_back(printable(matrix.names[i]));
    totals.push_back(format.amount(matrix.column_total(i)));
    auto& row = grid.rows.emplace_back(1, printable(matrix.names[i]));
    for (std::size_t predicted = 0; predicted < matrix.names.size(); ++predicted)
      row.push_back(cell_text(matrix, matrix.at(predicted, i), format));
    row.push_back(format.amount(matrix.row_total(i)));
  }
  grid.rows[0].emplace_back("total");
  totals.push_back(format.amount(matrix.total));
  grid.rows.push_back(totals);
  return matrix.normalise == Normalise::none ? grid.text()
                                             : fmt::format("{}Cells are the {}.\n", grid.text(), matrix.unit());
}

template <CountType Count>
std::string confusions_text(const MatrixDisplay<Count>& matrix, NumberFormat format) {
  constexpr std::size_t most_listed = 20;
  auto wrong = matrix.entries;
  std::erase_if(wrong, [](const auto& e) { return e.predicted == e.truth; });
  std::sort(wrong.begin(), wrong.end(), [](const auto& a, const auto& b) {
    return std::tie(b.count, a.truth, a.predicted) < std::tie(a.count, b.truth, b.predicted);
  });
  const std::string size = fmt::format("{} labels, total {}.", matrix.names.size(), format.amount(matrix.total));
  if (wrong.empty()) return size + " No confusions.\n";
  Grid grid{{{"truth", "predicted", std::string(matrix.unit())}}, 2};
  for (std::size_t i = 0; i < (std::min)(wrong.size(), most_listed); ++i) {
    grid.rows.push_back({printable(matrix.names[wrong[i].truth]), printable(matrix.names[wrong[i].predicted]),
                         cell_text(matrix, wrong[i], format)});
  }
  return fmt::format("{} The {} commonest of {} confusions:\n{}", size, grid.rows.size() - 1, wrong.size(),
                     grid.text());
}

template <CountType Count>
std::string render(const MatrixDisplay<Count>& matrix, NumberFormat format) {
  constexpr std::size_t most_in_grid = 36;
  return matrix.names.size() <= most_in_grid ? grid_text(matrix, format) : confusions_text(matrix, format);
}

template <class Label, CountType Count>
std::string render(const ConfusionMatrix<Label, Count>& matrix, NumberFormat format) {
  return render(precall::display(matrix), format);
}

}  // namespace detail
}  // namespace precall
