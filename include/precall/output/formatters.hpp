// fmt::format and operator<< for precall's results.
#pragma once

#include <fmt/format.h>

#include <ostream>

#include "precall/detail/text/format_spec.hpp"
#include "precall/detection/detection_sweep.hpp"
#include "precall/output/group_report.hpp"
#include "precall/probabilities/decision_curve.hpp"
#include "precall/scores/curves.hpp"
#include "precall/uncertainty/calibration_fit.hpp"
#include "precall/uncertainty/mcnemar.hpp"

namespace precall {
namespace detail {

template <CountType Count>
std::string render(const BasicCounts<Count>& c, NumberFormat f) {
  return fmt::format("tp {}, fp {}, fn {}, tn {}", f.amount(c.tp), f.amount(c.fp), f.amount(c.fn), f.amount(c.tn));
}

template <ScoreType Score>
std::string render(const PrPoint<Score>& p, NumberFormat f) {
  return fmt::format("threshold {}: precision {}, recall {}", f.threshold(p.threshold), f.rate(p.precision),
                     f.rate(p.recall));
}

template <ScoreType Score, CountType Count>
std::string render(const Point<Score, Count>& p, NumberFormat f) {
  return fmt::format("{} ({})", render(PrPoint<Score>{p.threshold, precision(p), recall(p)}, f), render(p.counts, f));
}

template <ScoreType Score>
std::string render(const RocPoint<Score>& p, NumberFormat f) {
  return fmt::format("threshold {}: FPR {}, TPR {}", f.threshold(p.threshold), f.rate(p.false_positive_rate),
                     f.rate(p.true_positive_rate));
}

template <ScoreType Score>
std::string render(const DetPoint<Score>& p, NumberFormat f) {
  return fmt::format("threshold {}: FPR {}, FNR {}", f.threshold(p.threshold), f.rate(p.false_positive_rate),
                     f.rate(p.false_negative_rate));
}

template <ScoreType Score>
std::string render(const GainPoint<Score>& p, NumberFormat f) {
  return fmt::format("threshold {}: flagged {}, gain {}, lift {}", f.threshold(p.threshold), f.rate(p.flagged_share),
                     f.rate(p.gain), f.amount(p.lift));
}

inline std::string render(const CalibrationPoint& p, NumberFormat f) {
  return fmt::format("probability {}: positive {} of {}", f.rate(p.mean_probability), f.rate(p.positive_share),
                     f.amount(p.weight));
}

inline std::string render(const Calibration& calibration, NumberFormat f) {
  const std::vector<CalibrationPoint> curve = calibration_curve(calibration);
  std::string text;
  for (const CalibrationPoint& point : curve) text.append(render(point, f)).append("\n");
  return fmt::format("{}expected calibration error {}\n", text, f.rate(expected_calibration_error(curve)));
}

inline std::string render(const ProbabilityLoss& loss, NumberFormat f) {
  return fmt::format("total {}, log loss {}, Brier score {}", f.amount(loss.total()), f.rate(log_loss(loss)),
                     f.rate(brier_score(loss)));
}

/// A collector or a histogram. A sweep is a range, which fmt prints point by point.
template <class Source>
  requires Accumulator<Source> && Sweepable<Source>
std::string render(const Source& source, NumberFormat f) {
  const auto sweep = detail::as_sweep(source);
  return fmt::format("positives {}, negatives {}, ROC AUC {}", f.amount(sweep.positives()), f.amount(sweep.negatives()),
                     sweep.binned() ? f.bounds(roc_auc_bounds(sweep)) : f.rate(roc_auc(sweep)));
}

template <class Label, CountType Count>
std::string render(const MultilabelCounts<Label, Count>& counts, NumberFormat f) {
  Grid grid{{{"label", "tp", "fp", "fn", "tn"}}};
  const std::vector<std::string> names = detail::names_of(counts, DefaultNamer());
  for (const BasicCounts<Count>& c : counts.counts_by_label())
    grid.rows.push_back(
        {printable(names[grid.rows.size() - 1]), f.amount(c.tp), f.amount(c.fp), f.amount(c.fn), f.amount(c.tn)});
  return grid.text();
}

inline std::string render(const Interval& interval, NumberFormat f) { return f.interval(interval); }

inline std::string render(const CertainBounds& bounds, NumberFormat f) { return f.bounds(bounds); }

inline std::string render(const BootstrapInterval& interval, NumberFormat f) {
  if (interval.cancelled) return fmt::format("{} (cancelled)", f.interval(interval));
  return interval.undefined == 0 ? f.interval(interval)
                                 : fmt::format("{} ({} resamples undefined)", f.interval(interval), interval.undefined);
}

inline std::string render(const DelongTest& test, NumberFormat f) {
  return fmt::format("AUC difference {}, z {}, p {}", f.interval(test.difference),
                     (f.rounds_amounts() ? f : NumberFormat()).rate(test.z), f.p_value(test.p_value));
}

inline std::string render(const McnemarTest& test, NumberFormat f) {
  const std::string difference =
      is_undefined(test.difference.estimate) ? "" : ", difference " + f.interval(test.difference);
  return fmt::format("only the first right {}, only the second right {}, p {}{}", test.only_a_right, test.only_b_right,
                     f.p_value(test.p_value), difference);
}

inline std::string render(const PairedTest& test, NumberFormat f) {
  return fmt::format("difference {}, t {}, p {}", f.interval(test.difference),
                     (f.rounds_amounts() ? f : NumberFormat()).rate(test.t), f.p_value(test.p_value));
}

inline std::string render(const CalibrationFit& fit, NumberFormat f) {
  if (f.type == '%') f = {};  // none of these is a rate
  return fmt::format("slope {}, intercept {}, observed over expected {}", f.interval(fit.slope),
                     f.interval(fit.intercept), f.interval(fit.observed_over_expected));
}

inline std::string render(const DecisionPoint& p, NumberFormat f) {
  return fmt::format("threshold {}: net benefit {}, treating all {}", f.threshold(p.threshold), f.rate(p.net_benefit),
                     f.rate(p.treat_all));
}

inline std::string render(const TopK& counts, NumberFormat f) {
  const std::string best =
      fmt::format("total {}, top-1 {}", f.amount(counts.total()), f.rate(top_k_accuracy(counts, 1)));
  return counts.most() == 1
             ? best
             : fmt::format("{}, top-{} {}", best, counts.most(), f.rate(top_k_accuracy(counts, counts.most())));
}

template <class Sum, class Label>
std::string render(const PerClass<Sum, Label>& each, NumberFormat f) {
  const auto area = [f](const CertainBounds& x) { return SweepArguments<Sum> ? f.rate(x.estimate) : f.bounds(x); };
  return fmt::format("{} classes, total {}, mean ROC AUC {}, mean average precision {}", each.size(),
                     f.amount(each.total()), area(precall::roc_auc_bounds(each)),
                     area(precall::average_precision_bounds(each)));
}

template <class Score>
std::string render(const RankedList<Score>& list, NumberFormat f) {
  return fmt::format("results {}, relevant {}, NDCG {}", list.size(), list.relevant(), f.rate(NdcgAt()(list)));
}

inline std::string render(const CocoSummary& summary, NumberFormat f) {
  std::string text;
  for (const auto& [name, figure] : coco_figures)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name, f.rate(summary.*figure));
  return text;
}

inline std::string render(const DetectionPoint& point, NumberFormat f) {
  return fmt::format("{} (tp {}, fp {}, fn {})",
                     render(PrPoint<double>{point.threshold, precision(point), recall(point)}, f), point.counts.tp,
                     point.counts.fp, point.counts.fn);
}

template <class Label>
std::string render(const DetectionCounts<Label>& counts, NumberFormat f) {
  return render(precall::report(counts), f);
}

template <class Key>
std::string render(const GroupValue<Key>& x, NumberFormat f) {
  return fmt::format("{}: {}", printable(DefaultNamer()(x.key)), f.rate(x.value));
}

template <class Key, class Sum>
std::string render(const Grouped<Key, Sum>& groups, NumberFormat f) {
  return render(precall::report(groups), f);
}

/// Outranks a conversion, so that a user's type that converts to one of the above keeps its own formatter.
template <class T>
void render(const T&, NumberFormat) = delete;

template <class T>
concept Renderable = requires(const T& value) { detail::render(value, NumberFormat()); };

/// All of a formatter, for fmt and for the standard library.
template <Renderable T>
class Formatter {
 public:
  /// Both libraries refuse whatever is left of the spec.
  constexpr auto parse(auto& context) {
    std::string_view rest(context.begin(), context.end());
    spec_ = FormatSpec::take(rest);
    return context.end() - static_cast<std::ptrdiff_t>(rest.size());
  }

  auto format(const T& value, auto& context) const {
    auto out = context.out();
    for (const char c : spec_.padded(detail::render(value, spec_.numbers))) *out++ = c;
    return out;
  }

 private:
  FormatSpec spec_;
};

}  // namespace detail

template <detail::Renderable T>
std::ostream& operator<<(std::ostream& out, const T& value) {
  return out << detail::render(value, {});
}

}  // namespace precall

template <precall::detail::Renderable T>
struct fmt::formatter<T, char> : precall::detail::Formatter<T> {};
