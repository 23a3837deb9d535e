// What goes into the report of counts, of a matrix and of a sweep. Weighted data gets no intervals.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "precall/classes/multilabel.hpp"
#include "precall/output/matrix_display.hpp"
#include "precall/output/report_table.hpp"
#include "precall/uncertainty/area_intervals.hpp"
#include "precall/uncertainty/likelihood_ratio.hpp"
#include "precall/uncertainty/one_sided.hpp"

namespace precall {
namespace detail {

inline Figure amount_figure(std::uint64_t count) { return count; }
inline Figure amount_figure(double weight) { return Weight{weight}; }

/// A metric, with its interval if it has one.
template <MetricType Shown, CountType Count>
Figure metric_figure(const Shown& metric, const BasicCounts<Count>& counts, Confidence confidence) {
  if constexpr (std::same_as<Count, std::uint64_t>) {
    if constexpr (ProportionMetric<Shown>) return wilson_interval(metric, counts, confidence);
    else if constexpr (std::same_as<Shown, FBeta>) return f1_interval(counts, confidence);
    else if constexpr (requires { likelihood_ratio_interval(metric, counts); })
      return likelihood_ratio_interval(metric, counts, confidence);
    else return metric(counts);
  } else {
    return metric(counts);
  }
}

template <CountType Count>
std::string interval_note(Confidence confidence, const char* methods) {
  return std::same_as<Count, double>
             ? ""
             : fmt::format("Brackets are {:.10g}% intervals: {}.", 100 * confidence.level(), methods);
}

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

/// The four cells and the usual metrics.
template <CountType Count>
[[nodiscard]] Report report(const BasicCounts<Count>& counts, Confidence confidence = {}) {
  using namespace detail;
  const auto rows = [&](const auto&... metrics) {
    return std::vector<ReportRow>{{metrics.name, {metric_figure(metrics, counts, confidence)}}...};
  };
  const ReportTable cells{"counts",
                          {"truth", "flagged", "cleared"},
                          {{"positive", {amount_figure(counts.tp), amount_figure(counts.fn)}},
                           {"negative", {amount_figure(counts.fp), amount_figure(counts.tn)}}}};
  const ReportTable metrics{"metrics",
                            {"metric", "value"},
                            rows(precision, recall, specificity, npv, accuracy, f1, mcc, positive_likelihood_ratio,
                                 negative_likelihood_ratio)};
  return {{cells, metrics}, interval_note<Count>(confidence, "Wilson, and Koopman for the ratios")};
}

/// Each label's precision, recall, F1 and support, their averages, and accuracy. Also for `MultilabelCounts`.
template <LabelledCounts Source, NamerOf<typename Source::label_type> Namer>
[[nodiscard]] Report report(const Source& matrix, const Namer& name_of, Confidence confidence = {}) {
  using namespace detail;
  using Count = typename Source::count_type;
  std::vector<std::string> names = detail::names_of(matrix, name_of);
  const auto counts = matrix.counts_by_label();
  ReportTable labels{"labels", {"label", "precision", "recall", "f1", "support"}, {}, true};
  const BasicCounts<Count> pooled_truth = formulas::Accuracy::pooled(counts);
  const std::vector<std::size_t> ignored = detail::ignored_positions(matrix);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (std::binary_search(ignored.begin(), ignored.end(), i)) continue;
    const auto figure = [&](const auto& metric) { return metric_figure(metric, counts[i], confidence); };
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
  if constexpr (Matrix<Source>) {
    overall.rows = {{accuracy.name, {metric_figure(accuracy, pooled_truth, confidence)}}};
  } else {
    add_average("micro", by(Average::micro));
    add_average("samples", [&matrix](const auto& metric) { return precall::per_sample_average(metric, matrix); });
    overall.rows = {{"subset_accuracy", {precall::subset_accuracy(matrix)}},
                    {"hamming_loss", {precall::hamming_loss(matrix)}}};
  }
  return {{std::move(labels), std::move(averages), std::move(overall)}, interval_note<Count>(confidence, "Wilson")};
}

/// The same with each label as fmt prints it.
template <LabelledCounts Source>
[[nodiscard]] Report report(const Source& matrix, Confidence confidence = {}) {
  return precall::report(matrix, detail::DefaultNamer(), confidence);
}

/// The areas, and a few operating points with their counts. Those are chosen on this very data, so they get no
/// intervals.
template <Sweepable Source>
[[nodiscard]] Report report(const Source& source, Confidence confidence = {}) {
  using namespace detail;
  using Count = typename Source::count_type;
  const auto& sweep = detail::as_sweep(source);
  Figure auc;
  Figure ap;
  std::string note = interval_note<Count>(confidence, "the outer limits of a score interval and a logit interval");
  if (sweep.binned()) {
    auc = roc_auc_bounds(sweep);
    ap = average_precision_bounds(sweep);
    note = "The ranges certainly hold the areas of the unbinned scores. They leave out sampling error.";
  } else if constexpr (std::same_as<Count, double>) {
    auc = roc_auc(sweep);
    ap = average_precision(sweep);
  } else {
    auc = roc_auc_interval(sweep, confidence);
    ap = average_precision_interval(sweep, confidence);
  }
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

}  // namespace precall
