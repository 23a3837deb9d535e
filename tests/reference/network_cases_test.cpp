// Against the answers that network_cases.py took from PyTorch, torchmetrics and scikit-learn.
#include <cstddef>
#include <string>

#include "reference/cases.hpp"
#include "support/random.hpp"

using namespace precall;
using test::averages;
using test::Fields;
using test::Numbers;

namespace {

Fields answer_planes(const Numbers& z, const Numbers& truth, std::size_t classes, std::size_t positions) {
  const auto table = logits(channels_first(z, classes, positions));
  const auto steep = test::generate<double>(z.size(), [&z](std::size_t i) { return 400 * z[i]; });
  const Ignore unlabelled{255};
  TopK top(2);
  top.accumulate(table, truth, unlabelled);
  PerClass<ScoreCollector<double>> each(classes);
  each.accumulate(table, truth, unlabelled);
  return {{"=losses",
           {log_loss(table, truth, unlabelled),
            log_loss(channels_first(logits(steep), classes, positions), truth, unlabelled),
            brier_score(table, truth, unlabelled)}},
          {"=top", {top_k_accuracy(top, 1), top_k_accuracy(top, 2)}},
          {"=ovr", averages([&](Average a) { return one_vs_rest_auc(table, truth, a, unlabelled); })},
          {"=ap", averages([&](Average a) { return mean_average_precision(each, a); })},
          {"=~torchmetrics",
           {iou(confusion_matrix(table, truth, unlabelled), Average::macro), top_k_accuracy(top, 2),
            expected_calibration_error(calibration_curve(table, truth, EqualWidth{15}, unlabelled)),
            one_vs_rest_auc(each), mean_average_precision(table, truth, unlabelled)}}};
}

Fields answer_tags(const Numbers& z, const Numbers& flags) {
  const auto table = logits(row_major(z, 3));
  const auto masked = row_major(flags, 3);
  const auto truth = row_major(test::generate<int>(flags.size(), [&flags](std::size_t i) { return flags[i] == 1; }), 3);
  PerClass<ScoreCollector<double>> each(3);
  each.accumulate(table, masked, Ignore{-1});
  MultilabelCounts tags(3);
  tags.accumulate(at_thresholds(table, 0.6), masked, Ignore{-1});
  return {{"=ovr", averages([&](Average a) { return one_vs_rest_auc(table, truth, a); })},
          {"=ap", averages([&](Average a) { return mean_average_precision(table, truth, a); })},
          {"=~ovr", averages([&](Average a) { return one_vs_rest_auc(each, a); })},
          {"=~ap", averages([&](Average a) { return mean_average_precision(table, masked, a, Ignore{-1}); })},
          {"=~f1", averages([&](Average a) { return f1(tags, a); })}};
}

Fields answers(const std::string& kind, const Fields& in) {
  const Numbers& z = in.at("scores");
  const Numbers& truth = in.at("truth");
  if (kind == "TAGS") return answer_tags(z, truth);
  if (kind == "PLANES")
    return answer_planes(z, truth, static_cast<std::size_t>(in.at("shape")[0]),
                         static_cast<std::size_t>(in.at("shape")[1]));
  return {{"=losses",
           {log_loss(logits(z), truth, 1, in.at("weights")), brier_score(logits(z), truth, 1, in.at("weights"))}}};
}

}  // namespace

TEST_CASE("precall agrees with PyTorch and torchmetrics") {
  CHECK(test::check_cases(REFERENCE_DIR "/network_cases.txt", answers) == 36);
}
