// What goes into the report of counts, a matrix, a sweep and a detector. Weighted data gets no intervals.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "precall/classes/multilabel.hpp"
#include "precall/classes/per_class.hpp"
#include "precall/detection/coco_summary.hpp"
#include "precall/groups/design_areas.hpp"
#include "precall/output/matrix_display.hpp"
#include "precall/output/report_table.hpp"
#include "precall/uncertainty/likelihood_ratio.hpp"
#include "precall/uncertainty/one_sided.hpp"

namespace precall {
namespace detail {

inline Figure amount_figure(std::uint64_t count) { return count; }
inline Figure amount_figure(double weight) { return Weight{weight}; }

/// Whether intervals can be had: not for weights, unless a design says what they mean.
template <class Source>
concept HasLimits = SamplingDesign<Source> || std::integral<decltype(std::declval<const Source&>().total())>;

template <class Source>
decltype(auto) rows_of(const Source& source) {
  if constexpr (SamplingDesign<Source>) return detail::pooled_rows(source);
  else return source;
}

/// A metric of a source and maybe a label, with its default interval if it has one. `rows` are the source's.
template <class Shown, class Source, class Rows, class... Label>
Figure metric_figure(const Shown& metric, const Source& source, const Rows& rows, Confidence confidence,
                     const Label&... label) {
  if constexpr (requires { precall::wilson_interval(metric, source, label...); })
    return precall::wilson_interval(metric, source, label..., confidence);
  else if constexpr (requires { precall::likelihood_ratio_interval(metric, source, label...); })
    return precall::likelihood_ratio_interval(metric, source, label..., confidence);
  else if constexpr (std::same_as<Shown, FBeta> && HasLimits<Source>)
    return metric.beta() == 1 ? Figure(precall::f1_interval(source, label..., confidence)) : metric(rows, label...);
  else if constexpr (std::same_as<const Shown, decltype(roc_auc)> && HasLimits<Source>)
    return precall::roc_auc_interval(source, confidence);
  else if constexpr (std::same_as<const Shown, decltype(average_precision)> && HasLimits<Source>)
    return precall::average_precision_interval(source, confidence);
  else if constexpr (requires { metric(rows, label...).estimate; }) return Interval(metric(rows, label...));
  else return detail::figure_of(metric, rows, label...);
}

template <class Source>
std::string interval_note(Confidence confidence, const char* methods) {
  if (!HasLimits<Source>) return "";
  const char* const units = requires(const Source& x) { x.groups; } ? "clusters" : "sampling weights";
  return fmt::format("Brackets are {:.10g}% intervals: {}{}.", 100 * confidence.level(), methods,
                     SamplingDesign<Source> ? fmt::format(", allowing for the {}", units) : "");
}

template <class Source>
using ReportedRows = std::remove_cvref_t<decltype(detail::rows_of(std::declval<const Source&>()))>;

template <ScoreType Score, CountType Count>
ReportRow operating_point(const char* name, const std::optional<Point<Score, Count>>& point) {
  if (!point) return {name, std::vector<Figure>(8)};
  const BasicCounts<Count>& c = point->counts;
  Threshold threshold{.value = static_cast<double>(point->threshold), .whole_type = std::integral<Score>};
  NumberFormat().threshold(point->threshold).copy(threshold.exact.data(), threshold.exact.size() - 1);
  return {name,
          {threshold, precision(*point), recall(*point), specificity(*point), amount_figure(c.tp), amount_figure(c.fp),
           amount_figure(c.fn), amount_figure(c.tn)}};
}

}  // namespace detail

/// The four cells and the usual metrics. This and the other reports also take `clustered` and `sampled` rows.
template <class Source = Counts>
  requires std::derived_from<detail::ReportedRows<Source>, Counts> ||
           std::derived_from<detail::ReportedRows<Source>, WeightedCounts>
[[nodiscard]] Report report(const Source& source, Confidence confidence = {}) {
  using namespace detail;
  const auto counts = detail::rows_of(source);
  const auto rows = [&](const auto&... metrics) {
    return std::vector<ReportRow>{{metrics.name, {detail::metric_figure(metrics, source, counts, confidence)}}...};
  };
  const ReportTable cells{"counts",
                          {"truth", "flagged", "cleared"},
                          {{"positive", {amount_figure(counts.tp), amount_figure(counts.fn)}},
                           {"negative", {amount_figure(counts.fp), amount_figure(counts.tn)}}}};
  const ReportTable metrics{"metrics",
                            {"metric", "value"},
                            rows(precision, recall, specificity, npv, accuracy, f1, mcc, positive_likelihood_ratio,
                                 negative_likelihood_ratio)};
  return {{cells, metrics},
          interval_note<Source>(confidence, SamplingDesign<Source> ? "Wilson" : "Wilson, and Koopman for the ratios")};
}

/// Each label's precision, recall, F1 and support, their averages, and accuracy. Also for `MultilabelCounts`.
template <class Source, class Namer, LabelledCounts Rows = detail::ReportedRows<Source>>
  requires NamerOf<Namer, typename Rows::label_type>
[[nodiscard]] Report report(const Source& source, const Namer& name_of, Confidence confidence = {}) {
  using namespace detail;
  const Rows& matrix = detail::rows_of(source);
  const auto values = matrix.labels();
  std::vector<std::string> names = detail::names_of(matrix, name_of);
  const auto counts = matrix.counts_by_label();
  ReportTable labels{"labels", {"label", "precision", "recall", "f1", "support"}, {}, true};
  const auto pooled_truth = formulas::Accuracy::pooled(counts);
  const std::vector<std::size_t> ignored = detail::ignored_positions(matrix);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (std::binary_search(ignored.begin(), ignored.end(), i)) continue;
    const auto figure = [&](const auto& metric) {
      if constexpr (SamplingDesign<Source>)
        return detail::metric_figure(metric, source, matrix, confidence, typename Rows::label_type(values[i]));
      else return metric_figure(metric, counts[i], counts[i], confidence);
    };
    labels.rows.push_back(
        {std::move(names[i]),
         {figure(precision), figure(recall), figure(f1), amount_figure(counts[i].tp + counts[i].fn)}});
  }

  ReportTable averages{"averages", labels.columns, {}};
  averages.columns[0] = "average";
  const auto add_average = [&](const char* name, const auto& of) {
    averages.rows.push_back({name, {of(precision), of(recall), of(f1), amount_figure(pooled_truth.total())}});
  };
  const auto averaged = detail::counts_to_average(matrix);
  const auto by = [&averaged](Average average) {
    return
        [&averaged, average](const auto& metric) { return average_of(metric, averaged, average, IfUndefined::worst); };
  };
  add_average("macro", by(Average::macro));
  add_average("weighted", by(Average::weighted));

  ReportTable overall{"overall", {"overall", "value"}, {}};
  if constexpr (Matrix<Rows>) {
    overall.rows = {{accuracy.name, {detail::metric_figure(accuracy, source, matrix, confidence)}}};
  } else {
    add_average("micro", by(Average::micro));
    add_average("samples", [&matrix](const auto& metric) { return precall::per_sample_average(metric, matrix); });
    overall.rows = {{"subset_accuracy", {precall::subset_accuracy(matrix)}},
                    {"hamming_loss", {precall::hamming_loss(matrix)}}};
  }
  return {{std::move(labels), std::move(averages), std::move(overall)}, interval_note<Source>(confidence, "Wilson")};
}

/// The same with each label as fmt prints it.
template <class Source>
  requires LabelledCounts<detail::ReportedRows<Source>>
[[nodiscard]] Report report(const Source& source, Confidence confidence = {}) {
  return precall::report(source, detail::DefaultNamer(), confidence);
}

/// The areas, and a few operating points with their counts. Those are chosen on this very data, so they get no
/// intervals.
template <class Source>
  requires Sweepable<detail::ReportedRows<Source>>
[[nodiscard]] Report report(const Source& source, Confidence confidence = {}) {
  using namespace detail;
  const auto& rows = detail::rows_of(source);
  const auto& sweep = detail::as_sweep(rows);
  const bool only_bounds = sweep.binned() && !SamplingDesign<Source>;
  const auto figure = [&](const auto& area) {
    if constexpr (SamplingDesign<Source>) return detail::metric_figure(area, source, sweep, confidence);
    else return metric_figure(area, sweep, sweep, confidence);
  };
  const Figure auc = only_bounds ? roc_auc_bounds(sweep) : figure(roc_auc);
  const Figure ap = only_bounds ? average_precision_bounds(sweep) : figure(average_precision);
  std::string note =
      only_bounds ? "The ranges certainly hold the areas of the unbinned scores. They leave out sampling error."
                  : interval_note<Source>(confidence, "the outer limits of a score interval and a logit interval");
  const ReportTable summary{"summary",
                            {"summary", "value"},
                            {{"positives", {amount_figure(sweep.positives())}},
                             {"negatives", {amount_figure(sweep.negatives())}},
                             {roc_auc.name, {auc}},
                             {average_precision.name, {ap}}}};
  const ReportTable points{
      "operating_points",
      {"operating point", "threshold", "precision", "recall", "specificity", "tp", "fp", "fn", "tn"},
      {operating_point("best f1", best(sweep, f1)), operating_point("best youden_j", best(sweep, youden_j)),
       operating_point("recall >= 0.95", best(sweep, precision, at_least(recall, 0.95))),
       operating_point("precision >= 0.95", best(sweep, recall, at_least(precision, 0.95)))}};
  note.append(note.empty() ? "" : "\n")
      .append("These same rows chose the operating points, so their figures are optimistic.");
  if (sweep.direction() == Direction::lower_is_positive) note.append("\nScores at or below a threshold are flagged.");
  return {{summary, points}, note};
}

/// Each class's areas against the rest, and their means. A class's name is `name_of(label)`.
template <class Sum, class Label, class Namer = detail::DefaultNamer>
  requires NamerOf<Namer, detail::Owned<Label>>
[[nodiscard]] Report report(const PerClass<Sum, Label>& each, const Namer& name_of = {}) {
  using namespace detail;
  std::vector<std::string> names = detail::names_of(each, name_of);
  ReportTable labels{"labels", {"label", roc_auc.name, average_precision.name, "support"}, {}, true};
  std::array<ClassMean, 2> mean_auc{{{Average::macro}, {Average::weighted}}};
  auto mean_ap = mean_auc;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto sweep = detail::as_sweep(detail::state_of(each).sums[i]);
    const double auc = roc_auc(sweep);
    const double ap = average_precision(sweep);
    labels.rows.push_back({std::move(names[i]), {auc, ap, amount_figure(sweep.positives())}});
    for (ClassMean& areas : mean_auc) areas.add(auc, static_cast<double>(sweep.positives()));
    for (ClassMean& areas : mean_ap) areas.add(ap, static_cast<double>(sweep.positives()));
  }
  ReportTable averages{"averages",
                       {"average", roc_auc.name, average_precision.name},
                       {{"macro", {mean_auc[0].mean.value(), mean_ap[0].mean.value()}},
                        {"weighted", {mean_auc[1].mean.value(), mean_ap[1].mean.value()}}}};
  return {{std::move(labels), std::move(averages)}, ""};
}

/// COCO's twelve figures, and the main ones of each label, whose name is `name_of(label)`.
template <class Label, class Namer = detail::DefaultNamer>
  requires NamerOf<Namer, detail::Owned<Label>>
[[nodiscard]] Report report(const DetectionCounts<Label>& counts, const Namer& name_of = {}) {
  using namespace detail;
  const std::vector<CocoSummary> each = detail::summaries_by_label(counts);
  const auto values = counts.labels();
  std::vector<std::string> names = detail::names_of(counts, name_of);
  ReportTable labels{"labels", {"label", "ap", "ap50", "ap75", "ar100", "objects"}, {}, true};
  for (std::size_t i = 0; i < each.size(); ++i) {
    labels.rows.push_back({std::move(names[i]),
                           {each[i].ap, each[i].ap50, each[i].ap75, each[i].ar100,
                            detail::state_of(counts).of("report", values[i]).objects[0]}});
  }
  ReportTable summary{"summary", {"summary", "value"}, {{"images", {counts.total()}}}};
  const CocoSummary all = mean_of(each);
  for (const auto& [name, figure] : coco_figures) summary.rows.push_back({name, {all.*figure}});
  return {{std::move(labels), std::move(summary)}, ""};
}

PRECALL_REFUSE_TABLES(report, );

}  // namespace precall
