// One filled value of each kind that can be saved. The files in version_*/ hold exactly these, so they never change.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <precall/bytes.hpp>

#include "support/tokens.hpp"

namespace test {

enum class Grade : std::int16_t { low = -1, high = 300 };

/// Those that a version of the format can hold.
template <class Visit>
void for_each_specimen(const Visit& visit, int version = 4) {
  using namespace precall;
  using std::vector;
  visit("counts", Counts{1, 2, 3, std::uint64_t{1} << 40U});
  visit("weighted_counts", WeightedCounts{0.5, 0, 3, 1e-300});
  visit("matrix_of_text",
        confusion_matrix(vector<std::string>{"b", "", "\xff", "b"}, vector<std::string>{"b", "b", "a", "b"}));
  visit("matrix_of_bool", confusion_matrix(vector{true, true}, vector{true, false}));
  visit("matrix_of_double", confusion_matrix(vector{-1.0, 3.0}, vector{3.0, 3.0}));
  ConfusionMatrix<Grade, double> grades({Grade::high, Grade::low});
  grades.add(Grade::low, Grade::high, 0.25);
  visit("weighted_matrix_of_enum", grades);
  MultilabelCounts<std::int32_t> tags({7, -2, 5});
  tags.add({7, 5}, {5}, 3);
  tags.add({}, {-2});
  visit("multilabel", tags);

  const vector scores{0.25F, 0.999F, 1.0F, 0.0F, 0.25F, -3e30F, std::numeric_limits<float>::infinity()};
  const vector truth{true, true, false, false, false, true, true};
  const vector weights{0.5, 1.0, 2.0, 1.0, 0.25, 4.0, 1.0};
  const auto filled = [&truth](auto accumulator, const auto& values, const auto&... options) {
    accumulator.accumulate(values, truth, true, options...);
    return accumulator;
  };
  visit("collector", filled(ScoreCollector<float>(), scores));
  visit("weighted_collector", filled(ScoreCollector<double, double>(), lower_is_positive(scores), weights));
  visit("histogram", filled(ScoreHistogram<float>(), scores));
  visit("weighted_histogram", filled(ScoreHistogram<double, double>(Resolution{9}),
                                     lower_is_positive(vector{1e-200, 0.999, 1.0, 0.0, 0.5, -3e300, 7.0}), weights));
  visit("histogram_with_edges", filled(ScoreHistogram<std::int16_t>({-2.5, 10}), vector{-3, -2, 9, 10, 11, 0, 32767}));
  visit("calibration", filled(Calibration(EqualWidth{4}), vector{0.125, 0.75, 0.5, 0.0, 1.0, 0.875, 0.25}, weights));
  ProbabilityLoss loss;
  loss.add(0.5, true, 2);
  visit("loss", loss);
  if (version == 1) return;

  auto ignoring =
      confusion_matrix(vector<std::string>{"void", "a", "a"}, vector<std::string>{"a", "a", "void"}, Ignore{"void"});
  ignoring.mark_ignored("never seen");
  visit("matrix_with_ignored", ignoring);
  Calibration light(EqualWidth{2});
  light.add(0.375, true, 0x1p-1074);
  visit("light_calibration", light);
  ProbabilityLoss heavy;
  heavy.add(0.5, false, 0x1p1000);
  visit("heavy_loss", heavy);
  if (version == 2) return;

  MultilabelCounts<std::int32_t> masked(3);
  masked.accumulate(row_major(vector{1, 1, 0, 0, 1, 1}, 3), row_major(vector{1, -1, 1, 0, 0, -1}, 3), Ignore{-1});
  visit("multilabel_with_ignored", masked);
  Tokens tokens;
  tokens.add("a", true, false);
  tokens.add("b", true, true);
  visit("own_accumulator", tokens);
  visit("groups", by_group(vector<std::string>{"b", "a", "b"}, ScoreHistogram<float>({0.5}), vector{1, 0, 0},
                           vector{true, false, true}));
  if (version == 3) return;

  visit("histogram_with_extra_edges", filled(ScoreHistogram<float>(Resolution{}, {0.7}), scores));
  const auto table = row_major(vector{0.5F, 0.25F, 0.0F, 0.0F, 0.5F, 1.0F}, vector<std::string>{"b", "a", "c"});
  TopK top(2);
  top.accumulate(table, vector{"b", "b"}, vector{0.5, 2.0});
  visit("top_k", top);
  PerClass<ScoreHistogram<float>, std::string> each(vector{"b", "a", "c"});
  each.accumulate(table, vector{"b", "a"});
  visit("per_class", each);
  ProbabilityLoss unclipped;
  unclipped.accumulate(logits(vector{-800.0}), vector{true});
  visit("loss_of_logits", unclipped);
  visit("ranked_list", ranked_list(vector{4, 7}, vector{7, 9}));
  DetectionCounts<std::int32_t> boxes({.iou_levels = {0.25, 0.75}, .caps = {2, 3, 4}});
  boxes.add(-8, {{1, {0, 0, 4, 2}, 0.5}, {2, {0, 0, 1, 1}, 0.25}}, {{1, {0, 0, 4, 4}}});
  visit("detections", boxes);
}

}  // namespace test
