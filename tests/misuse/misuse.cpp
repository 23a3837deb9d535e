// Each misuse, what the compiler must say of it, and the twin that compiles.
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <precall/precall.hpp>

using namespace precall;

/// As `cv::Mat` is.
struct UntypedImage {
  [[nodiscard]] int depth() const;
  [[nodiscard]] int channels() const;
};

void misuse(ConfusionMatrix<int>& matrix, const std::vector<int>& labels, const std::vector<float>& scores) {
  const auto use = [](const auto&) {};
#ifdef NO_LABEL_NAMED  // name the positive label, or an Average
  use(precision(matrix));
#else
  use(precision(matrix, 1));
#endif
#ifdef AVERAGE_OF_WHOLE_MATRIX_METRIC  // this metric has no Average
  use(mcc(matrix, Average::macro));
#else
  use(mcc(matrix));
#endif
#ifdef AVERAGE_OF_UNBOUNDED_METRIC  // this metric has no Average
  use(lift(matrix, Average::macro));
#else
  use(lift(matrix, 1));
#endif
#ifdef WEIGHTS_INTO_COUNTS  // weights need Count = double
  matrix.accumulate(labels, labels, scores);
#else
  ConfusionMatrix<int, double>().accumulate(labels, labels, scores);
#endif
#ifdef POINTER_LABEL  // LabelType
  use(ConfusionMatrix<const char*>());
#else
  use(ConfusionMatrix<std::string>());
#endif
#ifdef TEXT_FOR_NUMBER  // labels of the same kind
  matrix.add("1", 1);
#else
  matrix.add(1, 1);
#endif
#ifdef UNLIKE_LABELS  // two ranges of labels of the same kind
  use(confusion_matrix(labels, std::vector<std::string>()));
#else
  use(confusion_matrix(labels, scores));
#endif
#ifdef LITERAL_AS_ROWS  // pass a std::string_view
  use(confusion_matrix("ACGT", "TGCA"));
#else
  use(confusion_matrix(std::string_view("ACGT"), std::string_view("TGCA")));
#endif
#ifdef LITERAL_AS_CLASSES  // pass a std::string_view
  use(row_major(scores, "ACGT"));
#else
  use(row_major(scores, std::string_view("ACGT")));
#endif
#ifdef UNTYPED_IMAGE  // has no element type
  use(confusion_matrix(UntypedImage(), UntypedImage()));
#endif
#ifdef OPTIONAL_POINT  // test it, and then pass
  use(precision(std::optional(Counts())));
#endif
#ifdef OPTIONAL_SCORES  // pass plain numbers and then Where
  use(roc_auc(std::vector<std::optional<float>>(), labels, 1));
#else
  use(roc_auc(scores, labels, 1, Where{labels}));
#endif
#ifdef VALUES_WITHOUT_LAYOUT  // needs a table
  use(top_k_accuracy(scores, labels, 1));
#endif
#ifdef SCORES_THAT_ARE_NO_VECTOR  // needs one class
  use(roc_auc(row_major(scores, 2), labels, 1));
#else
  use(roc_auc(row_major(scores, 2).column(1), labels, 1));
#endif
#ifdef SWEEP_WITHOUT_POSITIVE  // name the positive label
  use(threshold_sweep(scores, labels));
#else
  use(threshold_sweep(scores, labels, 1));
#endif
#ifdef IGNORE_BEFORE_WEIGHTS  // weights, then Ignore
  use(threshold_sweep(scores, labels, 1, Ignore{2}, scores));
#else
  use(threshold_sweep(scores, labels, 1, scores, Ignore{2}));
#endif
#ifdef MIXED_DIRECTIONS  // the same score type and direction
  use(threshold_sweep(Positives{lower_is_positive(scores)}, Negatives{scores}));
#else
  use(threshold_sweep(Positives{scores}, Negatives{scores}));
#endif

  const auto sweep = threshold_sweep(scores, labels, 1);
  const auto weighted = threshold_sweep(scores, labels, 1, scores);
#ifdef OBJECTIVE_WITHOUT_DIRECTION  // needs a direction
  use(best(sweep, prevalence));
#else
  use(best(sweep, recall, at_most(flagged, 60)));
#endif
#ifdef ONE_SIDED_BLEND  // OneSided needs recall
  use(at_least(f1, 0.9, OneSided{0.95}));
#else
  use(at_least(specificity, 0.9, OneSided{0.95}));
#endif
#ifdef ONE_SIDED_ON_WEIGHTS  // OneSided takes no weights
  use(best(weighted, precision, at_least(recall, 0.9, OneSided{0.95})));
#else
  use(best(weighted, precision, at_least(recall, 0.9)));
#endif
#ifdef INTERVAL_OF_NO_PROPORTION  // needs a proportion
  use(wilson_interval(f1, sweep[0].counts));
#else
  use(wilson_interval(npv, sweep[0].counts));
#endif
#ifdef INTERVAL_ON_WEIGHTS  // needs a proportion, and Counts
  use(clopper_pearson_interval(recall, weighted[0].counts));
#else
  use(clopper_pearson_interval(recall, sweep[0].counts));
#endif
#ifdef DELONG_ON_WEIGHTS  // needs a sweep without weights
  use(delong_interval(weighted));
#else
  use(delong_interval(sweep));
#endif
#ifdef BOOTSTRAP_ON_WEIGHTS  // a matrix or a sweep, unweighted
  use(bootstrap(weighted, roc_auc));
#else
  use(bootstrap(sweep, roc_auc));
#endif
}
