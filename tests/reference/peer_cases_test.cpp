// Against the answers that peer_cases.py took from scikit-learn and pycocotools.
#include <cstddef>
#include <cstdlib>
#include <string>
#include <vector>

#include "reference/cases.hpp"

using namespace precall;
using std::string;
using test::averages;
using test::Fields;
using test::Numbers;

namespace {

void append(Numbers& to, std::initializer_list<double> values) { to.insert(to.end(), values); }

template <class Visit>
void for_each_formula(const Visit& visit) {
  visit("=precision", precision);
  visit("=recall", recall);
  visit("=f1", f1);
  visit("=f2", FBeta{2});
  visit("=jaccard", jaccard);
}

template <class... Weights>
void answer_labels(const Fields& in, Fields& out, const Weights&... weights) {
  const auto matrix = confusion_matrix(in.at("predicted"), in.at("truth"), weights...);
  for (const double truth : matrix.labels()) {
    for (const double predicted : matrix.labels())
      out["=cells"].push_back(static_cast<double>(matrix.cell(predicted, truth)));
  }
  out["=accuracy"] = {accuracy(matrix), balanced_accuracy(matrix)};
  out["=kappa"] = {cohen_kappa(matrix), weighted_kappa(matrix, KappaWeights::linear),
                   weighted_kappa(matrix, KappaWeights::quadratic)};
  out["=mcc"] = {mcc(matrix)};
  for_each_formula([&](const char* name, const auto& metric) {
    for (const double label : matrix.labels()) out[name].push_back(metric(matrix, label));
    for (const double value : averages([&](Average a) { return metric(matrix, a); })) out[name].push_back(value);
  });
}

template <class... Weights>
void answer_scores(const Fields& in, Fields& out, const Weights&... weights) {
  const Numbers& p = in.at("scores");
  const std::vector<bool> truth(in.at("truth").begin(), in.at("truth").end());
  const auto sweep = threshold_sweep(p, truth, true, weights...);
  out["=losses"] = {log_loss(p, truth, true, weights...), brier_score(p, truth, true, weights...)};
  for (const auto& bin : calibration_curve(p, truth, true, EqualWidth{5}))
    append(out["=uniform"], {bin.positive_share, bin.mean_probability});
  for (const auto& bin : calibration_curve(sweep, Quantiles{5}))
    append(out["=quantile"], {bin.positive_share, bin.mean_probability});
  for (const auto& point : roc_curve(sweep))
    append(out["=roc"], {point.threshold, point.false_positive_rate, point.true_positive_rate});
  for (const auto& point : pr_curve(sweep)) append(out["=pr"], {point.threshold, point.precision, point.recall});
  out["=auc"] = {roc_auc(sweep), partial_roc_auc(sweep, 0.3)};
  out["=ap"] = {average_precision(sweep)};
  out["=ratios"] = {positive_likelihood_ratio(sweep.counts_at(0.5)), negative_likelihood_ratio(sweep.counts_at(0.5))};
}

template <class... Weights>
void answer_table(const Fields& in, Fields& out, const Weights&... weights) {
  const Numbers& truth = in.at("truth");
  const auto p = row_major(in.at("scores"), in.at("scores").size() / truth.size());
  out["=losses"] = {log_loss(p, truth, weights...), brier_score(p, truth, weights...)};
  out["=top"] = {accuracy(confusion_matrix(p, truth, weights...)), top_k_accuracy(p, truth, 1, weights...),
                 top_k_accuracy(p, truth, 2, weights...)};
  out["=ovr"] = averages([&](Average a) { return one_vs_rest_auc(p, truth, a, weights...); });
  out["=ap"] = averages([&](Average a) { return mean_average_precision(p, truth, a, weights...); });
  out["=ovo"] = {one_vs_one_auc(p, truth), one_vs_one_auc(p, truth, Average::weighted)};
}

template <class... Weights>
void answer_multilabel(const Fields& in, Fields& out, const Weights&... weights) {
  MultilabelCounts<int, detail::CountFor<const Weights&...>> counts(4);
  counts.accumulate(row_major(in.at("predicted"), 4), row_major(in.at("truth"), 4), weights...);
  for (const auto& label : counts.counts_by_label()) {
    const WeightedCounts c = detail::as_weighted(label);
    append(out["=cells"], {c.tn, c.fp, c.fn, c.tp});
  }
  out["=whole"] = {subset_accuracy(counts), hamming_loss(counts)};
  for_each_formula([&](const char* name, const auto& metric) {
    out[name] = averages([&](Average a) { return metric(counts, a); });
    out[name].push_back(per_sample_average(metric, counts));
  });
}

template <class... Weights>
Fields answers(const string& kind, const Fields& in, const Weights&... weights) {
  Fields out;
  if (kind == "LABELS") answer_labels(in, out, weights...);
  if (kind == "SCORES") answer_scores(in, out, weights...);
  if (kind == "TABLE") answer_table(in, out, weights...);
  if (kind == "MULTILABEL") answer_multilabel(in, out, weights...);
  if (kind == "DETECTION") {
    for (const ApRule rule : {ApRule::coco, ApRule::voc07})
      out["=ap"].push_back(detection_ap(in.at("scores"), in.at("truth"), in.at("objects")[0], rule));
  }
  return out;
}

}  // namespace

TEST_CASE("precall agrees with scikit-learn and pycocotools") {
  const char* const other_file = std::getenv("PRECALL_PEER_CASES");
  const auto answer = [](const string& kind, const Fields& in) {
    return in.contains("weights") ? answers(kind, in, in.at("weights")) : answers(kind, in);
  };
  CHECK(test::check_cases(other_file != nullptr ? other_file : REFERENCE_DIR "/peer_cases.txt", answer) >= 150);
}
