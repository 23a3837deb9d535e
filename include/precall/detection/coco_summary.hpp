// The twelve figures of COCO's protocol.
#pragma once

#include <numeric>

#include "precall/detection/detection_ap.hpp"
#include "precall/detection/detection_counts.hpp"

namespace precall {

/// Means over IoU levels, and over the labels that have objects. A figure with none is undefined.
struct CocoSummary {
  double ap = 0;
  double ap50 = 0;  ///< at an IoU of 0.5 alone
  double ap75 = 0;
  double ap_small = 0;  ///< of objects up to 32² pixels
  double ap_medium = 0;
  double ap_large = 0;  ///< of objects from 96² pixels
  double ar1 = 0;       ///< recall, with one detection for each image and label
  double ar10 = 0;
  double ar100 = 0;
  double ar_small = 0;
  double ar_medium = 0;
  double ar_large = 0;
};

namespace detail {

inline constexpr std::array<std::pair<const char*, double CocoSummary::*>, 12> coco_figures{
    {{"ap", &CocoSummary::ap},
     {"ap50", &CocoSummary::ap50},
     {"ap75", &CocoSummary::ap75},
     {"ap_small", &CocoSummary::ap_small},
     {"ap_medium", &CocoSummary::ap_medium},
     {"ap_large", &CocoSummary::ap_large},
     {"ar1", &CocoSummary::ar1},
     {"ar10", &CocoSummary::ar10},
     {"ar100", &CocoSummary::ar100},
     {"ar_small", &CocoSummary::ar_small},
     {"ar_medium", &CocoSummary::ar_medium},
     {"ar_large", &CocoSummary::ar_large}}};

/// The AP at each level, in one range of area.
inline std::vector<double> ap_by_level(const Buffer<Verdict>& ranked, std::size_t range, std::size_t levels,
                                       std::uint64_t objects) {
  // Precision peaks only at true positives, so the false positives before each of those are all that is needed.
  std::array<Buffer<std::uint64_t>, most_iou_levels> wrong_before;
  std::array<std::uint64_t, most_iou_levels> wrong{};
  std::uint64_t wrong_at_all = 0;
  const Lanes all = (Lanes{1} << levels) - 1;
  for (const Verdict& verdict : ranked) {
    const Lanes right = (verdict.right >> (range * most_iou_levels)) & all;
    const Lanes counted = ~(verdict.ignored >> (range * most_iou_levels)) & all;
    // Most detections match nothing, and are the same at every level.
    if ((right | (counted ^ masked((counted & 1U) != 0, all))) == 0) {
      wrong_at_all += counted & 1U;
      continue;
    }
    for (std::size_t level = 0; level < levels; ++level) {
      if (((right >> level) & 1U) != 0) wrong_before[level].push_back(wrong_at_all + wrong[level]);
      else wrong[level] += (counted >> level) & 1U;
    }
  }
  std::vector<double> aps(levels, undefined());
  for (std::size_t level = 0; objects != 0 && level < levels; ++level) {
    aps[level] = interpolated_ap(wrong_before[level].size(), objects, ApRule::coco,
                                 [&](std::size_t i) { return Counts{i + 1, wrong_before[level][i]}; });
  }
  return aps;
}

template <std::same_as<LabelVerdicts> Verdicts>
CocoSummary summary_of_label(const DetectionOptions& options, const Verdicts& label) {
  const std::size_t levels = options.iou_levels.size();
  const Buffer<Verdict> ranked = best_first(label);
  std::array<double, area_ranges> ap{};
  std::vector<double> each;
  for (std::size_t range = area_ranges; range-- > 0;) {
    each = ap_by_level(ranked, range, levels, label.objects[range]);
    ap[range] = std::accumulate(each.begin(), each.end(), 0.0) / static_cast<double>(levels);
  }
  each.push_back(undefined());  // for a level that is not among them

  std::array<double, 2> within_cap{};
  std::array<double, area_ranges> found{};
  std::size_t rank = 0;
  const Verdict* previous = nullptr;
  for (const Verdict& verdict : label.verdicts) {
    rank = previous != nullptr && previous->image == verdict.image ? rank + 1 : 0;
    previous = &verdict;
    if (verdict.right == 0) continue;
    const auto levels_in = [&verdict](std::size_t range) {
      return std::popcount((verdict.right >> (range * most_iou_levels)) & lanes_of_range);
    };
    for (std::size_t range = 0; range < area_ranges; ++range) found[range] += levels_in(range);
    for (std::size_t cap = 0; cap < 2; ++cap) within_cap[cap] += rank < options.caps[cap] ? levels_in(0) : 0;
  }
  const auto ar = [&](double hits, std::size_t range) {
    return ratio(hits, static_cast<double>(label.objects[range]) * static_cast<double>(levels));
  };
  return {ap[0],
          each[place_of_level(options, 0.5)],
          each[place_of_level(options, 0.75)],
          ap[1],
          ap[2],
          ap[3],
          ar(within_cap[0], 0),
          ar(within_cap[1], 0),
          ar(found[0], 0),
          ar(found[1], 1),
          ar(found[2], 2),
          ar(found[3], 3)};
}

inline CocoSummary mean_of(const std::vector<CocoSummary>& labels) {
  CocoSummary all;
  for (const auto& [name, figure] : coco_figures) {
    Mean mean;
    for (const CocoSummary& label : labels) {
      if (!is_undefined(label.*figure)) mean.add(label.*figure, 1);
    }
    all.*figure = mean.value();
  }
  return all;
}

/// In the order of `labels()`.
template <class Label>
std::vector<CocoSummary> summaries_by_label(const DetectionCounts<Label>& counts) {
  const auto& state = detail::state_of(counts);
  std::vector<CocoSummary> labels;
  labels.reserve(state.by_label.size());
  for (const LabelId id : state.labels.ordered_ids())
    labels.push_back(summary_of_label(counts.options(), state.by_label[id]));
  return labels;
}

}  // namespace detail

/// The figures that pycocotools gives, with NaN for its −1.
template <class Label>
[[nodiscard]] CocoSummary coco_summary(const DetectionCounts<Label>& counts) {
  return detail::mean_of(detail::summaries_by_label(counts));
}

/// The same for one label.
template <class Label, LabelFor<Label> Value>
[[nodiscard]] CocoSummary coco_summary(const DetectionCounts<Label>& counts, const Value& label) {
  return detail::summary_of_label(counts.options(), detail::state_of(counts).of("coco_summary", label));
}

}  // namespace precall
