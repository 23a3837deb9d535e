// Reports with a row for each group.
#pragma once

#include <fmt/format.h>

#include <numeric>

#include "precall/classes/per_class.hpp"
#include "precall/classes/top_k.hpp"
#include "precall/detection/coco_summary.hpp"
#include "precall/output/report.hpp"
#include "precall/probabilities/calibration.hpp"
#include "precall/probabilities/loss.hpp"
#include "precall/search/rank_metrics.hpp"

namespace precall {

namespace detail {

inline constexpr std::size_t most_groups_shown = 40;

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

/// Which groups to show: those that come first by `before(a, b)`, of their places.
template <class Before>
std::vector<bool> first_groups(std::size_t groups, std::size_t most, const Before& before) {
  std::vector<std::size_t> order(groups);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(),
            [&before](std::size_t a, std::size_t b) { return before(a, b) || (!before(b, a) && a < b); });
  std::vector<bool> shown(groups);
  for (std::size_t i = 0; i < (std::min)(groups, most); ++i) shown[order[i]] = true;
  return shown;
}

template <class Key, class Sum>
std::vector<bool> largest_groups(const Grouped<Key, Sum>& groups) {
  std::vector<double> totals;
  groups.for_each(
      [&totals](const auto& /*key*/, const Sum& group) { totals.push_back(static_cast<double>(group.total())); });
  return first_groups(totals.size(), most_groups_shown,
                      [&totals](std::size_t a, std::size_t b) { return totals[a] > totals[b]; });
}

template <class T, class Key>
concept IsNamer = std::invocable<const T&, const Key&>;

/// The function among the arguments that names a key, or else the default.
template <class Key, class... Rest>
auto namer_in(const Rest&... rest) {
  const DefaultNamer otherwise;
  return [name_of = detail::first_of<IsNamer<Rest, Key>..., true>(rest..., otherwise)](const Key& key) {
    return std::string(detail::checked_text("a naming function", name_of(key)));
  };
}

/// Calls `use` with the argument that is neither that function nor a `Confidence`, or with none.
template <class Key, class Use, class... Rest>
auto with_label_in(const Use& use, const Rest&... rest) {
  constexpr int others = ((!IsNamer<Rest, Key> && !std::same_as<Rest, Confidence>)+... + 0);
  static_assert(others <= 1,
                "precall: only a label or a threshold, a function that names the keys, and a Confidence may follow");
  if constexpr (others == 0) return use();
  else return use(detail::first_of<(!IsNamer<Rest, Key> && !std::same_as<Rest, Confidence>)...>(rest...));
}

}  // namespace detail

/// A row of counts and figures for each group, and one for all together, which for queries has their means. A label or
/// a threshold, a function that names the keys, and a `Confidence` may follow. Text and Markdown show the 40 largest
/// groups, and JSON has all.
template <class Key, class Sum, class... Rest>
[[nodiscard]] Report report(const Grouped<Key, Sum>& groups, const Rest&... rest) {
  using namespace detail;
  using Saved = typename Grouped<Key, Sum>::key_type;
  const Confidence confidence = detail::setting_in(Confidence(), rest...);
  ReportTable each{"groups", {"group"}, {}, true};
  bool has_limits = false;
  const auto row_of = [&](std::string name, const Sum& group) {
    ReportRow row{std::move(name), {}};
    const auto add = [&](const char* column, const Figure& figure) {
      row.figures.push_back(figure);
      if (each.columns.size() == row.figures.size()) each.columns.emplace_back(column);
      has_limits |= std::holds_alternative<Interval>(figure);
    };
    detail::with_label_in<Saved>(
        [&](const auto&... label) {
          static_assert(sizeof...(label) == 0 || GivesGroupCounts<decltype(recall), Sum, decltype(label)...>,
                        "precall: these groups take no such label or threshold");
          detail::for_each_column(group, confidence, add, label...);
        },
        rest...);
    return row;
  };
  detail::with_label_in<Saved>([&](const auto&... label) { detail::check_label(recall, groups, label...); }, rest...);
  ReportRow all = row_of("all", groups.pooled());
  if constexpr (IsQuery<Sum>) {
    all.figures.resize(1);  // the total
    detail::for_each_rank_metric([&](const char* /*name*/, const auto& metric) {
      all.figures.emplace_back(precall::per_group(groups, metric).mean());
    });
  }
  groups.for_each([&, shown = detail::largest_groups(groups), name_of = detail::namer_in<Saved>(rest...)](
                      const Saved& key, const Sum& group) {
    each.rows.push_back(row_of(name_of(key), group));
    each.rows.back().shown = shown[each.rows.size() - 1];
  });
  ReportTable pooled{IsQuery<Sum> ? "mean" : "pooled", each.columns, {all}};
  pooled.columns[0] = pooled.key;
  std::string note = has_limits
                         ? interval_note<Counts>(
                               confidence, "each for independent rows, and with no allowance for the number of groups")
                         : "";
  if (groups.size() > most_groups_shown)
    note += fmt::format("{}Text shows the {} largest of {} groups.", note.empty() ? "" : "\n", most_groups_shown,
                        groups.size());
  return {{std::move(each), std::move(pooled)}, note};
}

/// The groups' values and their summaries. A function that names the keys and a `Confidence` may follow. Text and
/// Markdown show the 20 lowest and the 20 highest, and JSON has all.
template <class Key, class... Rest>
  requires((detail::IsNamer<Rest, Key> || std::same_as<Rest, Confidence>) && ...)
[[nodiscard]] Report report(const GroupValues<Key>& values, const Rest&... rest) {
  using namespace detail;
  const Confidence confidence = detail::setting_in(Confidence(), rest...);
  const auto extremes = [&all = detail::state_of(values)](double sign) {
    return first_groups(all.size(), most_groups_shown / 2, [&](std::size_t a, std::size_t b) {
      return value_or(sign * all[a].value, unbounded) < value_or(sign * all[b].value, unbounded);
    });
  };
  const std::array shown{extremes(1), extremes(-1)};
  const bool few = values.size() <= most_groups_shown;
  ReportTable each{"groups", {"group", "value", "total"}, {}, true};
  for (const auto name_of = detail::namer_in<Key>(rest...); const auto& [key, value, total] : values)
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

}  // namespace precall
