// Average precision as object detection defines it. Matching boxes to objects is the caller's job.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "precall/detail/input/gathered.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"
#include "precall/metrics/proportions.hpp"

namespace precall {

/// Each takes, at a level of recall, the best precision at that recall or more.
enum class ApRule : std::uint8_t {
  coco,   ///< the mean over 101 levels
  voc07,  ///< the mean over 11 levels
  voc10,  ///< the integral over all levels
};

namespace detail {

inline constexpr const char* detection_name = "detection_ap";

template <Number Objects>
std::uint64_t checked_objects(Objects total_objects, ApRule rule) {
  if (rule != ApRule::coco && rule != ApRule::voc07 && rule != ApRule::voc10)
    fail(detection_name, "the rule must be coco, voc07 or voc10");
  return exact_cast<std::uint64_t>(detection_name, "total_objects", total_objects);
}

/// Accepts `matched` only as 0 and 1: other numbers would be the ids of objects, or flags of another meaning.
template <class Matched>
Buffer<std::uint8_t> flags_of_matches(Matched& matched) {
  Buffer<std::uint8_t> is_positive;
  detail::for_each_value(detection_name, matched, [&is_positive](const auto& positive) {
    is_positive.push_back(detail::exact_cast<bool>({detection_name, is_positive.size()}, "matched", positive));
  });
  return is_positive;
}

}  // namespace detail

/// The sweep's positives are the detections that matched an object. `total_objects` includes those never detected.
template <ScoreType Score, detail::Number Objects>
[[nodiscard]] double detection_ap(const Sweep<Score>& detections, Objects total_objects, ApRule rule) {
  using namespace detail;
  const std::uint64_t objects = checked_objects(total_objects, rule);
  if (objects < detections.positives())
    fail(detection_name, "total_objects is ", objects, ", but ", detections.positives(), " detections are matched");
  if (objects == 0) return undefined();

  // The levels are multiples of a rounded step, as in the reference code: 35 × 0.01 is a hair above 35/100.
  const int levels = rule == ApRule::coco ? 101 : 11;
  const double step = 1.0 / (levels - 1);
  const auto recall_at = [&](std::size_t entry) {
    return static_cast<double>(detections.table().counts[entry].tp) / static_cast<double>(objects);
  };
  Sum sum;
  double envelope = 0;
  int level = levels - 1;
  for (std::size_t entry = detections.size(); entry > 0; --entry) {
    for (; rule != ApRule::voc10 && level * step > recall_at(entry); --level) sum.add(envelope);
    envelope = (std::max)(envelope, precision.formula(detections[entry - 1].counts));
    if (rule == ApRule::voc10) sum.add(envelope * (recall_at(entry) - recall_at(entry - 1)));
  }
  return rule == ApRule::voc10 ? sum.value() : (sum.value() + (envelope * (level + 1))) / levels;
}

/// `matched` says of each detection whether it found an object that no better one had claimed.
template <ScoreRange Scores, NumberRange Matched, detail::Number Objects>
[[nodiscard]] double detection_ap(Scores&& scores, Matched&& matched, Objects total_objects, ApRule rule) {
  const std::uint64_t objects = detail::checked_objects(total_objects, rule);
  detail::check_columns(detail::detection_name, detail::plain_scores(scores), matched);
  const auto is_positive = detail::flags_of_matches(matched);
  const auto gathered = detail::gather<detail::Positive::may_be_absent>(detail::detection_name, scores, is_positive, 1);
  const Sweep<detail::ScoreOf<Scores>> sweep(
      detail::table_of_rows<std::uint64_t>(detail::detection_name, gathered.rows(), detail::direction_of<Scores>));
  return detection_ap(sweep, objects, rule);
}

}  // namespace precall
