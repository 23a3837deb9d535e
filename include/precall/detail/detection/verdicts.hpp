// One label's verdicts over many images: how an image adds to them, and their order.
#pragma once

#include <cmath>
#include <deque>

#include "precall/detail/detection/matching.hpp"
#include "precall/detail/ranking/ties.hpp"

namespace precall::detail {

struct Candidate {
  LabelId label = 0;
  double score = 0;
  Box box;
};

/// One label's detections, those of each image together and best first, and its objects in each range of area.
struct LabelVerdicts {
  std::deque<Verdict> verdicts;  // a vector would hold up to twice the memory
  std::array<std::uint64_t, area_ranges> objects{};
};

// These are templates so that only a program that judges a detector pays to compile them.

/// Moving a deque may throw, so a vector that grew by itself would copy every verdict.
template <std::same_as<LabelVerdicts> Verdicts>
void add_label(std::vector<Verdicts>& by_label) {
  if (by_label.size() == by_label.capacity()) {
    std::vector<Verdicts> larger;
    larger.reserve((2 * by_label.size()) + 1);
    larger.resize(by_label.size());
    std::move(by_label.begin(), by_label.end(), larger.begin());  // assigning does not throw
    by_label.swap(larger);
  }
  by_label.emplace_back();
}

template <std::same_as<LabelVerdicts> Verdicts>
void match_image(const DetectionOptions& options, std::int64_t image, const Buffer<Candidate>& found,
                 Buffer<Target>& targets, std::vector<Verdicts>& by_label) {
  // Each label's detections are chained, which costs less than sorting all of them by label.
  constexpr std::size_t none = SIZE_MAX;
  Buffer<std::size_t> first;
  Buffer<std::size_t> next;
  first.assign(by_label.size(), none);
  next.resize(found.size());
  for (std::size_t i = found.size(); i-- > 0;) next[i] = std::exchange(first[found[i].label], i);
  const auto by_id = [](const Target& a, const Target& b) { return a.label < b.label; };
  std::sort(targets.begin(), targets.end(),
            [](const Target& a, const Target& b) { return std::pair(a.label, a.given) < std::pair(b.label, b.given); });
  Matcher matcher(options.iou_levels);
  Buffer<std::size_t> own;
  for (std::size_t head = 0; head < found.size(); ++head) {
    const LabelId label = found[head].label;
    if (first[label] != head) continue;
    own.resize(0);
    for (std::size_t i = head; i != none; i = next[i]) own.push_back(i);
    std::sort(own.begin(), own.end(), [&found](std::size_t a, std::size_t b) {
      return found[a].score != found[b].score ? found[a].score > found[b].score : a < b;
    });
    own.resize((std::min<std::size_t>)(own.size(), options.caps[2]));
    const auto [from, to] = std::equal_range(targets.begin(), targets.end(), Target{label}, by_id);
    const std::span<Target> own_targets(from, to);
    for (const std::size_t i : own)
      by_label[label].verdicts.push_back(matcher.match(image, found[i].score, found[i].box, own_targets));
  }
  for (const Target& target : targets) {
    for (std::size_t range = 0; range < area_ranges; ++range)
      by_label[target.label].objects[range] += (~target.ignored >> (range * most_iou_levels)) & 1U;
  }
}

/// By score, and equal scores as pycocotools has them: by the id of their image, and then as they were given.
template <std::same_as<LabelVerdicts> Verdicts>
Buffer<Verdict> best_first(const Verdicts& label) {
  const std::deque<Verdict>& given = label.verdicts;
  Buffer<double> scores;
  scores.reserve(given.size());
  for (const Verdict& verdict : given) scores.push_back(verdict.score);
  const auto earlier = [&given](const auto& a, const auto& b) {
    return std::pair(given[a.payload()].image, a.payload()) < std::pair(given[b.payload()].image, b.payload());
  };
  Buffer<Verdict> ranked;
  ranked.reserve(given.size());
  for_each_tie<double>(scores, Direction::higher_is_positive, row_number, [&](double /*score*/, auto items) {
    if (!std::is_sorted(items.begin(), items.end(), earlier)) std::sort(items.begin(), items.end(), earlier);
    for (const auto& item : items) ranked.push_back(given[item.payload()]);
  });
  return ranked;
}

/// The place of a level among those of the options, or their number if it is none of them.
inline std::size_t place_of_level(const DetectionOptions& options, double level) {
  const auto& levels = options.iou_levels;
  return static_cast<std::size_t>(
      std::find_if(levels.begin(), levels.end(),
                   [level](double x) { return !is_nan(level) && std::abs(x - level) < 1e-9; }) -
      levels.begin());
}

}  // namespace precall::detail
