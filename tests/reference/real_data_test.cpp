// What R's pROC, yardstick and PRROC compute on real predictions.
#include <array>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "reference/csv.hpp"
#include "support/checks.hpp"

using namespace precall;
using std::string;

namespace {

double figure(const string& path) {
  static const auto figures = [] {
    std::map<string, double> all;
    std::ifstream file(FIGURES);
    for (string name; file >> name;) file >> all[name];
    return all;
  }();
  return figures.at(path);
}

template <class Number>
void expect(const string& path, Number actual) {
  INFO(path);
  CHECK(static_cast<double>(actual) == test::Near{figure(path)});
}

test::Csv table(const string& name) { return test::Csv(DATA_DIR "/" + name); }

void expect_counts(const string& at, const Counts& c) {
  expect(at + "tp", c.tp);
  expect(at + "fp", c.fp);
  expect(at + "fn", c.fn);
  expect(at + "tn", c.tn);
  expect(at + "precision", precision(c));
  expect(at + "recall", recall(c));
  expect(at + "specificity", specificity(c));
  expect(at + "npv", npv(c));
  expect(at + "accuracy", accuracy(c));
  expect(at + "f_meas", f1(c));
  expect(at + "f2", FBeta{2}(c));
  expect(at + "mcc", mcc(c));
  expect(at + "kap", cohen_kappa(c));
  expect(at + "bal_accuracy", balanced_accuracy(c));
  expect(at + "j_index", youden_j(c));
}

void expect_scores(const string& at, const std::vector<double>& scores, const std::vector<string>& truth,
                   const string& positive) {
  const auto sweep = threshold_sweep(scores, truth, positive);
  expect(at + "n_pos", sweep.positives());
  expect(at + "n_neg", sweep.negatives());
  expect(at + "distinct_scores", sweep.size());
  expect(at + "pROC/auc", roc_auc(sweep));
  expect(at + "yardstick/roc_auc", roc_auc(scores, truth, positive));
  expect(at + "yardstick/average_precision", average_precision(sweep));
  expect(at + "PRROC/pr_auc_integral", continuous_pr_auc(sweep));
  for (const auto& [name, max_fpr] : {std::pair("pROC/pauc_spec_0.9_1/", 0.1), {"pROC/pauc_spec_0.8_1/", 0.2}}) {
    expect(at + name + "raw", raw_partial_roc_auc(sweep, max_fpr));
    expect(at + name + "mcclish", partial_roc_auc(sweep, max_fpr));
  }
  const Interval auc = delong_interval(sweep);
  expect(at + "pROC/delong_ci95/0", auc.low);
  expect(at + "pROC/delong_ci95/1", auc.high);
  expect(at + "pROC/delong_var", std::pow((auc.high - auc.estimate) / 1.959963984540054, 2));
  const auto chosen = best(sweep, youden_j).value();
  expect(at + "pROC/youden_best/0/observed_threshold_ge", chosen.threshold);
  expect(at + "pROC/youden_best/0/sensitivity", sensitivity(chosen));
  expect(at + "pROC/youden_best/0/specificity", specificity(chosen));
  if (sweep[0].threshold <= 1) {
    expect(at + "yardstick/brier_class", brier_score(scores, truth, positive));
    expect(at + "yardstick/mn_log_loss", log_loss(scores, truth, positive));
  }
  const double threshold = figure(at + "yardstick_at_threshold/threshold");
  expect_counts(at + "yardstick_at_threshold/", sweep.counts_at(threshold));
  expect_counts(at + "yardstick_at_threshold/", counts_at(scores, truth, positive, threshold));
}

}  // namespace

TEST_CASE("two_class_example") {
  const auto data = table("two_class_example.csv");
  for (const string label : {"Class1", "Class2"})
    expect_scores("two_class_example.csv/scores/" + label + "/", data.numbers(label), data.text("truth"), label);
  expect_counts("two_class_example.csv/from_predicted_column/",
                confusion_matrix(data.text("predicted"), data.text("truth")).counts("Class1"));
}

TEST_CASE("pathology") {
  const auto data = table("pathology.csv");
  expect_counts("pathology.csv/from_predicted_column/",
                confusion_matrix(data.text("scan"), data.text("pathology")).counts("abnorm"));
}

TEST_CASE("lending_club") {
  const auto data = table("lending_club.csv");
  for (const string score : {"int_rate", "sub_grade_rank"})
    expect_scores("lending_club.csv/scores/" + score + "/", data.numbers(score), data.text("class"), "bad");
  const DelongTest paired =
      delong_test(data.numbers("int_rate"), data.numbers("sub_grade_rank"), data.text("class"), "bad");
  const string at = "lending_club.csv/paired_delong/0/";
  expect(at + "difference", paired.difference.estimate);
  expect(at + "difference_ci95/0", paired.difference.low);
  expect(at + "difference_ci95/1", paired.difference.high);
  expect(at + "z", paired.z);
  expect(at + "p_two_sided", paired.p_value);
}

TEST_CASE("hpc_cv") {
  const auto data = table("hpc_cv.csv");
  const std::vector<string> classes{"VF", "F", "M", "L"};
  ConfusionMatrix<string> matrix(classes);
  matrix.accumulate(data.text("pred"), data.text("obs"));
  for (const string& label : classes) {
    for (std::size_t i = 0; i < classes.size(); ++i)
      expect(fmt::format("hpc_cv.csv/confusion_rows_truth_columns_predicted/{}/{}", label, i),
             matrix.cell(classes[i], label));
    expect_counts("hpc_cv.csv/per_class_from_pred/" + label + "/", matrix.counts(label));
    expect_scores("hpc_cv.csv/one_vs_rest/" + label + "/", data.numbers(label), data.text("obs"), label);
  }

  const string at = "hpc_cv.csv/yardstick/";
  expect(at + "accuracy", accuracy(matrix));
  expect(at + "mcc", mcc(matrix));
  expect(at + "kap", cohen_kappa(matrix));
  expect(at + "recall/macro", balanced_accuracy(matrix));
  expect(at + "kap_linear", weighted_kappa(matrix, KappaWeights::linear));
  expect(at + "kap_quadratic", weighted_kappa(matrix, KappaWeights::quadratic));

  std::vector<double> columns;
  for (const string& label : classes) {
    for (const double probability : data.numbers(label)) columns.push_back(probability);
  }
  const auto scores = column_major(columns, classes);
  const auto& truth = data.text("obs");
  CHECK(confusion_matrix(scores, truth) == matrix);
  expect(at + "roc_auc/hand_till", one_vs_one_auc(scores, truth));
  expect(at + "roc_auc/macro", one_vs_rest_auc(scores, truth));
  expect(at + "roc_auc/macro_weighted", one_vs_rest_auc(scores, truth, Average::weighted));
  expect("hpc_cv.csv/pROC/micro_auc_flattened_one_hot", one_vs_rest_auc(scores, truth, Average::micro));
  expect(at + "average_precision/macro", mean_average_precision(scores, truth));
  expect(at + "average_precision/macro_weighted", mean_average_precision(scores, truth, Average::weighted));
  expect(at + "mn_log_loss", log_loss(scores, truth));
  expect("hpc_cv.csv/base_R/brier_sum_over_classes", brier_score(scores, truth));

  for (const auto& [name, average] :
       {std::pair("macro", Average::macro), {"micro", Average::micro}, {"macro_weighted", Average::weighted}}) {
    expect(at + "precision/" + name, precision(matrix, average));
    expect(at + "recall/" + name, recall(matrix, average));
    expect(at + "f_meas/" + name, f1(matrix, average));
    expect(at + "specificity/" + name, specificity(matrix, average));
    // yardstick averages each label's (recall + specificity) / 2.
    expect(at + "bal_accuracy/" + name, (1 + youden_j(matrix, average)) / 2);
  }
}

TEST_CASE("hpc_cv by fold") {
  const auto data = table("hpc_cv.csv");
  const auto folds =
      per_group(by_group(data.text("Resample"), ConfusionMatrix<string>(), data.text("pred"), data.text("obs")), f1,
                Average::macro);
  CHECK(folds.mean() == test::Near{0.569402, 5e-7});
  CHECK(folds.standard_deviation() == test::Near{0.034642, 5e-7});
}

TEST_CASE("Obuchowski's arteries") {
  const auto data = table("arteries.csv");
  const auto reader = [&](int number) {
    return clustered(by_group(data.text("patient"), ScoreCollector<double>(),
                              data.numbers(fmt::format("reader_{}", number)), data.text("diseased"), "1"));
  };
  const auto published = [](const string& name) { return test::Near{figure("arteries.csv/" + name), 5e-5}; };
  for (const int i : {0, 1}) {
    const Interval auc = delong_interval(reader(i + 1));
    CHECK(auc.estimate == published(fmt::format("auc/{}", i)));
    CHECK((auc.estimate - auc.low) / 1.959963984540054 == published(fmt::format("standard_error/{}", i)));
  }
  const DelongTest paired = delong_test(reader(1), reader(2));
  CHECK(paired.difference.estimate / paired.z == published("standard_error_of_difference"));
  CHECK(paired.p_value == published("p_value"));
}

TEST_CASE("trec_eval's run") {
  const test::Csv run = table("trec_run.csv");
  const auto scores = run.numbers("score");
  const auto grades = run.numbers("grade");
  Grouped<string, RankedList<double>> queries;
  for (std::size_t row = 0; row < scores.size(); ++row) {
    RankedList<double> one;
    if (run.text("score")[row].empty()) one.add_missed(grades[row]);
    else one.add(scores[row], grades[row]);
    queries.merge(run.text("query")[row], one);
  }
  const auto agrees = [&queries](const string& name, const auto& metric) {
    INFO(name);
    const auto values = per_group(queries, metric);
    const auto printed = [&name](const string& query) {
      return test::Near{figure("trec_run.csv/by_query/" + query + "/" + name), 5.1e-5};
    };
    for (const auto& x : values) CHECK(x.value == printed(x.key));
    CHECK(values.mean() == printed("all"));
  };
  agrees("map", AveragePrecisionAt{});
  agrees("map_cut_10", AveragePrecisionAt{10});
  agrees("Rprec", r_precision);
  agrees("recip_rank", reciprocal_rank);
  for (const int k : {10, 100, 1000}) agrees("P_" + std::to_string(k), PrecisionAt{k});
  agrees("recall_100", RecallAt{100});
  agrees("ndcg", NdcgAt{});
  agrees("ndcg_cut_10", NdcgAt{10});
  agrees("success_5", HitAt{5});
}

TEST_CASE("the COCO API's demo") {
  std::map<int, std::pair<std::vector<Detection<int>>, std::vector<Object<int>>>> images;
  const auto for_each_box = [&images](const string& file, const auto& visit) {
    const test::Csv csv = table(file);
    for (std::size_t row = 0; row < csv.text("x").size(); ++row) {
      const auto at = [&](const char* column) { return std::stod(csv.text(column)[row]); };
      visit(images[static_cast<int>(at("image"))], static_cast<int>(at("label")),
            Box{at("x"), at("y"), at("width"), at("height")}, at);
    }
  };
  for_each_box("coco_detections.csv", [](auto& image, int label, Box box, const auto& at) {
    image.first.push_back({label, box, at("score")});
  });
  for_each_box("coco_objects.csv", [](auto& image, int label, Box box, const auto& at) {
    image.second.push_back({label, box, at("crowd") == 1, at("area")});
  });
  DetectionCounts<int> coco;
  for (const auto& [id, boxes] : images) coco.add(id, boxes.first, boxes.second);
  const CocoSummary summary = coco_summary(coco);
  for (const auto& [name, member] : detail::coco_figures) expect(string("coco/summary/") + name, summary.*member);
}
