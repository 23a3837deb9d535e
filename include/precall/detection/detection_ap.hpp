// Average precision as object detection defines it, for detections that are matched already.
#pragma once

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

/// `counts_at(point)` gives the tp and fp of each point, strictest first.
template <class CountsAt>
double interpolated_ap(std::size_t points, std::uint64_t objects, ApRule rule, const CountsAt& counts_at) {
  // The levels are multiples of a rounded step, as in the reference code: 35 × 0.01 is a hair above 35/100.
  const int levels = rule == ApRule::coco ? 101 : 11;
  const double step = 1.0 / (levels - 1);
  const auto recall_at = [&](std::size_t entry) {
    return entry == 0 ? 0 : static_cast<double>(counts_at(entry - 1).tp) / static_cast<double>(objects);
  };
  Sum sum;
  double envelope = 0;
  int level = levels - 1;
  for (std::size_t entry = points; entry > 0; --entry) {
    for (; rule != ApRule::voc10 && level * step > recall_at(entry); --level) sum.add(envelope);
    envelope = (std::max)(envelope, precision.formula(counts_at(entry - 1)));
    if (rule == ApRule::voc10) sum.add(envelope * (recall_at(entry) - recall_at(entry - 1)));
  }
  return rule == ApRule::voc10 ? sum.value() : (sum.value() + (envelope * (level + 1))) / levels;
}

}  // namespace detail

/// The sweep's positives are the detections that matched an object. `total_objects` includes those never detected.
template <detail::UnweightedSweepable Source, detail::Number Objects>
[[nodiscard]] double detection_ap(const Source& source, Objects total_objects, ApRule rule) {
  using namespace detail;
  const auto& detections = detail::as_sweep(source);
  const std::uint64_t objects = checked_objects(total_objects, rule);
  if (objects < detections.positives())
    fail(detection_name, "total_objects is ", objects, ", but ", detections.positives(), " detections are matched");
  if (objects == 0) return undefined();

  const auto& counts = detail::state_of(detections).counts;
  return interpolated_ap(detections.size(), objects, rule, [&counts](std::size_t point) { return counts[point + 1]; });
}

/// `matched` says of each detection whether it found an object that no better one had claimed. An `Ignore` or a `Where`
/// may follow.
template <ScoreRange Scores, NumberRange Matched, detail::Number Objects, class... Options>
  requires RowOptionsFor<std::uint64_t, Options...>
[[nodiscard]] double detection_ap(Scores&& scores, Matched&& matched, Objects total_objects, ApRule rule,
                                  Options&&... options) {
  using namespace detail;
  const std::uint64_t objects = checked_objects(total_objects, rule);
  RowStore<ScoreOf<Scores>, std::uint64_t> store;
  store.borrow(scores, matched);
  auto reader = detail::row_reader<Matched>(detection_name, options...);
  RowPacker<ScoreOf<Scores>, typename decltype(reader)::Block> packer(direction_of<Scores>);
  const auto append = [&](const auto& rows, auto truth_block, auto score_block) {
    std::array<std::uint8_t, block_rows> is_positive;  // NOLINT(*-member-init)
    mark_rows(truth_block, IsLabel<ValueOf<Matched>>{1}, true, is_positive.data());
    store.append(packer.pack(rows, is_positive.data(), score_block));
  };
  // Numbers other than 0 and 1 would be the ids of objects, or flags of another meaning.
  reader.read(append, detail::column("matched", matched, IsBit{"matched"}), detail::score_column(scores, AnyScore()));
  return detection_ap(sweep_of_rows(detection_name, store), objects, rule);
}

}  // namespace precall
