// Reports with a row for each group.
#pragma once

#include <fmt/format.h>

#include "precall/classes/top_k.hpp"
#include "precall/output/report.hpp"
#include "precall/probabilities/calibration.hpp"
#include "precall/probabilities/loss.hpp"
#include "precall/search/rank_metrics.hpp"

namespace precall {

namespace detail {

/// A metric of one group, as `per_group` takes it, with its default interval if it has one.
template <class Shown, class Sum, class... Rest>
Figure group_figure(const Shown& metric, const Sum& group, Confidence confidence, const Rest&... rest) {
  if constexpr (MetricOfGroupCounts<Shown, Sum, Rest...>) {
    const auto counts = detail::group_counts(metric, group, rest...);
    return detail::metric_figure(metric, counts, counts, confidence);
  } else if constexpr (sizeof...(Rest) == 0) {
    return detail::metric_figure(metric, group, group, confidence);
  } else {
    return detail::figure_of(metric, group, rest...);
  }
}

/// Queries are summed up by their mean. Pooling would rank one query's results against another's.
template <class Sum>
concept IsQuery = std::invocable<NdcgAt, const Sum&>;

template <class Visit>
void for_each_rank_metric(const Visit& visit) {
  visit("recall@10", RecallAt(10));
  visit("ndcg@10", NdcgAt(10));
  visit(reciprocal_rank.name, reciprocal_rank);
}

/// Calls `add(name, figure)` for each column that suits this kind of accumulator.
template <class Sum, class Add, class... Label>
void for_each_column(const Sum& group, Confidence confidence, const Add& add, const Label&... label) {
  const auto add_metrics = [&](const auto& source, const auto&... metrics) {
    (add(metrics.name, detail::metric_figure(metrics, source, source, confidence)), ...);
  };
  if constexpr (GivesGroupCounts<decltype(recall), Sum, Label...>) {
    const auto c = detail::group_counts(recall, group, label...);
    add("tp", amount_figure(c.tp));
    add("fp", amount_figure(c.fp));
    add("fn", amount_figure(c.fn));
    add("tn", amount_figure(c.tn));
    add_metrics(c, selection_rate, precision, recall, false_positive_rate);
  } else if constexpr (Sweepable<Sum>) {
    const auto sweep = detail::as_sweep(group);
    add("positives", amount_figure(sweep.positives()));
    add("negatives", amount_figure(sweep.negatives()));
    add_metrics(sweep, roc_auc, average_precision);
  } else {
    add("total", amount_figure(static_cast<std::conditional_t<HasLimits<Sum>, std::uint64_t, double>>(group.total())));
    if constexpr (Matrix<Sum>) add_metrics(group, accuracy, balanced_accuracy);
    if constexpr (LabelledCounts<Sum>) add("macro f1", f1(group, Average::macro));
    if constexpr (std::same_as<Sum, ProbabilityLoss>) add_metrics(group, log_loss, brier_score);
    if constexpr (IsQuery<Sum>)
      detail::for_each_rank_metric([&](const char* name, const auto& metric) { add(name, metric(group)); });
    if constexpr (requires { precall::coco_summary(group); }) add("ap", precall::coco_summary(group).ap);
    if constexpr (std::same_as<Sum, TopK>) add("top-1", top_k_accuracy(group, 1));
    if constexpr (requires { precall::mean_average_precision(group); })
      add("mean_average_precision", precall::mean_average_precision(group));
    if constexpr (std::same_as<Sum, Calibration>)
      add("expected_calibration_error", expected_calibration_error(calibration_curve(group)));
  }
}

template <class Key, class Sum>
std::vector<bool> largest_groups(const Grouped<Key, Sum>& groups) {
  std::vector<double> totals;
  groups.for_each(
      [&totals](const auto& /*key*/, const Sum& group) { totals.push_back(static_cast<double>(group.total())); });
  return among_greatest(totals.size(), most_shown, [&totals](std::size_t place) { return totals[place]; });
}

template <class T, class Key>
concept IsNamer = std::invocable<const T&, const Key&>;

template <class T, class Key>
concept GroupSetting = IsNamer<T, Key> || std::same_as<T, Confidence>;

/// Sorts out the arguments after the groups. It calls `use(name_of, confidence)`, with any label or threshold last.
template <class Key, class Use, class... Rest>
auto with_settings(const Use& use, const Rest&... rest) {
  const DefaultNamer otherwise;
  const auto name_of = [&given = detail::first_of<IsNamer<Rest, Key>..., true>(rest..., otherwise)](const Key& key) {
    return std::string(detail::checked_text("a naming function", given(key)));
  };
  const Confidence confidence = detail::setting_in(Confidence(), rest...);
  constexpr int labels = (int{!GroupSetting<Rest, Key>} + ... + 0);
  static_assert(labels <= 1,
                "precall: only a label or a threshold, a function that names the keys, and a Confidence may follow");
  if constexpr (labels == 0) return use(name_of, confidence);
  else return use(name_of, confidence, detail::first_of<!GroupSetting<Rest, Key>...>(rest...));
}

template <class Key, class Sum, class Namer, class... Label>
Report report_of_groups(const Grouped<Key, Sum>& groups, const Namer& name_of, Confidence confidence,
                        const Label&... label) {
  static_assert(sizeof...(Label) == 0 || GivesGroupCounts<decltype(recall), Sum, Label...>,
                "precall: these groups take no such label or threshold");
  detail::check_label(recall, groups, label...);
  ReportTable each{"groups", {"group"}, {}, true};
  bool has_limits = false;
  const auto row_of = [&](std::string name, const Sum& group) {
    ReportRow row{std::move(name), {}};
    const auto add = [&](const char* column, const Figure& figure) {
      row.figures.push_back(figure);
      if (each.columns.size() == row.figures.size()) each.columns.emplace_back(column);
      has_limits |= std::holds_alternative<Interval>(figure);
    };
    detail::for_each_column(group, confidence, add, label...);
    return row;
  };

  ReportRow all = row_of("all", groups.pooled());
  if constexpr (IsQuery<Sum>) {
    all.figures.resize(1);  // the total
    detail::for_each_rank_metric([&](const char* /*name*/, const auto& metric) {
      all.figures.emplace_back(precall::per_group(groups, metric).mean());
    });
  }
  groups.for_each([&, shown = detail::largest_groups(groups)](const auto& key, const Sum& group) {
    each.rows.push_back(row_of(name_of(key), group));
    each.rows.back().shown = shown[each.rows.size() - 1];
  });
  ReportTable pooled{IsQuery<Sum> ? "mean" : "pooled", each.columns, {all}};
  pooled.columns[0] = pooled.key;
  std::string note = has_limits
                         ? interval_note<Counts>(
                               confidence, "each for independent rows, and with no allowance for the number of groups")
                         : "";
  if (groups.size() > most_shown)
    note +=
        fmt::format("{}Text shows the {} largest of {} groups.", note.empty() ? "" : "\n", most_shown, groups.size());
  return {{std::move(each), std::move(pooled)}, note};
}

template <class Key, class Namer>
Report report_of_values(const GroupValues<Key>& values, const Namer& name_of, Confidence confidence) {
  const auto extremes = [&all = detail::state_of(values)](double sign) {
    return among_greatest(all.size(), most_shown / 2,
                          [&](std::size_t i) { return value_or(sign * all[i].value, -unbounded); });
  };
  const std::array shown{extremes(1), extremes(-1)};
  const bool few = values.size() <= most_shown;
  ReportTable each{"groups", {"group", "value", "total"}, {}, true};
  for (const auto& [key, value, total] : values)
    each.rows.push_back(
        {name_of(key), {value, Weight{total}}, few || shown[0][each.rows.size()] || shown[1][each.rows.size()]});
  const ReportTable summary{"summary",
                            {"summary", "value"},
                            {{"groups", {std::uint64_t{values.size()}}},
                             {"undefined", {std::uint64_t{values.undefined()}}},
                             {"mean", {precall::mean_interval(values, confidence)}},
                             {"weighted_mean", {values.weighted_mean()}},
                             {"standard_deviation", {values.standard_deviation()}},
                             {"gap", {values.size() == values.undefined() ? undefined() : values.gap()}}}};
  return {{std::move(each), summary},
          interval_note<Counts>(confidence, "Student's t, over the groups") +
              (few ? "" : "\nText shows the lowest and the highest values.")};
}

}  // namespace detail

/// A row of counts and figures for each group, and one for all together, which for queries has their means. A label or
/// a threshold, a function that names the keys, and a `Confidence` may follow. Text and Markdown show the 40 largest
/// groups, and JSON has all.
template <class Key, class Sum, class... Rest>
[[nodiscard]] Report report(const Grouped<Key, Sum>& groups, const Rest&... rest) {
  return detail::with_settings<typename Grouped<Key, Sum>::key_type>(
      [&](const auto&... settings) { return detail::report_of_groups(groups, settings...); }, rest...);
}

/// The groups' values and their summaries. A function that names the keys and a `Confidence` may follow. Text and
/// Markdown show the 20 lowest and the 20 highest, and JSON has all.
template <class Key, class... Rest>
  requires(detail::GroupSetting<Rest, Key> && ...)
[[nodiscard]] Report report(const GroupValues<Key>& values, const Rest&... rest) {
  return detail::with_settings<Key>(
      [&](const auto&... settings) { return detail::report_of_values(values, settings...); }, rest...);
}

}  // namespace precall
