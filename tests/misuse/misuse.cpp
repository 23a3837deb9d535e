// Each misuse, what the compiler must say of it, and the twin that compiles.
#include <string>
#include <vector>

#include <precall/precall.hpp>

using namespace precall;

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
#ifdef TEXT_FOR_NUMBER  // LabelFor
  matrix.add("1", 1);
#else
  matrix.add(1, 1);
#endif
#ifdef SWEEP_WITHOUT_POSITIVE  // name the positive label
  use(threshold_sweep(scores, labels));
#else
  use(threshold_sweep(scores, labels, 1));
#endif
#ifdef IGNORE_BEFORE_WEIGHTS  // RowOptions
  use(threshold_sweep(scores, labels, 1, Ignore{2}, scores));
#else
  use(threshold_sweep(scores, labels, 1, scores, Ignore{2}));
#endif
#ifdef MIXED_DIRECTIONS  // the same score type and direction
  use(threshold_sweep(Positives{lower_is_positive(scores)}, Negatives{scores}));
#else
  use(threshold_sweep(Positives{scores}, Negatives{scores}));
#endif
}
