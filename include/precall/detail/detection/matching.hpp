// Matches detections to objects as COCO does, at every IoU level and in every range of area at once.
#pragma once

#include "precall/detail/counting/label_index.hpp"
#include "precall/detection/boxes.hpp"

namespace precall::detail {

/// A bit for each IoU level in each range of area: all, small, medium and large.
using Lanes = std::uint64_t;
inline constexpr std::size_t area_ranges = 4;
inline constexpr std::size_t most_iou_levels = 16;
inline constexpr Lanes lanes_of_range = 0xFFFF;

/// All that is kept of a detection. Where it is neither right nor ignored, it is a false positive.
struct Verdict {
  double score;
  std::int64_t image;
  Lanes right;
  Lanes ignored;

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// The lanes of the ranges that an area is not in. Each includes both of its ends.
inline Lanes lanes_outside(double area) {
  const auto unless = [area](double least, double most) { return masked(area < least || area > most, lanes_of_range); };
  return unless(0, 1e10) | (unless(0, 32 * 32) << 16U) | (unless(32 * 32, 96 * 96) << 32U) |
         (unless(96 * 96, 1e10) << 48U);
}

inline Lanes lanes_reached(std::span<const double> levels, double overlap) {
  Lanes reached = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) reached |= Lanes{overlap >= (std::min)(levels[i], 1 - 1e-10)} << i;
  return reached * 0x0001'0001'0001'0001U;
}

inline void check_box(Site site, const char* whose, const Box& box) {
  // The sum is finite only if each of the four is.
  if (is_finite(box.x + box.y + box.width + box.height) && is_finite(box.width * box.height) && box.width >= 0 &&
      box.height >= 0)
    return;
  fail(site, whose, " box is {", box.x, ", ", box.y, ", ", box.width, ", ", box.height,
       "}, but must be finite, with no negative width or height");
}

struct Target {
  LabelId label = 0;
  Box box{};
  bool crowd = false;
  Lanes ignored = 0;
  Lanes taken = 0;
  std::size_t given = 0;  ///< its place among the image's objects

  /// Intersection over union or, for a crowd, over the detection.
  [[nodiscard]] double overlap(const Box& found) const {
    const double width = (std::min)(found.x + found.width, box.x + box.width) - (std::max)(found.x, box.x);
    const double height = (std::min)(found.y + found.height, box.y + box.height) - (std::max)(found.y, box.y);
    if (width <= 0 || height <= 0) return 0;
    const double both = width * height;
    const double own = found.width * found.height;
    return both / (crowd ? own : own + (box.width * box.height) - both);
  }
};

class Matcher {
 public:
  explicit Matcher(std::span<const double> levels) : levels_(levels), used_(lanes_reached(levels, 1)) {}

  /// Detections must come best first. Each takes the free object that it overlaps most, or the last of equals, and an
  /// ignored one only if no other will do.
  Verdict match(std::int64_t image, double score, const Box& box, std::span<Target> targets) {
    overlaps_.resize(0);
    for (Target& target : targets) {
      const double overlap = target.overlap(box);
      if (overlap > 0) overlaps_.push_back({overlap, &target, lanes_reached(levels_, overlap)});
    }
    std::sort(overlaps_.begin(), overlaps_.end(), [](const Overlap& a, const Overlap& b) {
      return a.overlap != b.overlap ? a.overlap > b.overlap : a.target > b.target;
    });
    Verdict verdict{score, image, 0, 0};
    Lanes open = used_;
    for (const bool ignored : {false, true}) {
      for (const auto& [overlap, target, reached] : overlaps_) {
        const Lanes won = open & reached & ~target->taken & (ignored ? target->ignored : ~target->ignored);
        open &= ~won;
        if (!target->crowd) target->taken |= won;
        (ignored ? verdict.ignored : verdict.right) |= won;
      }
    }
    verdict.ignored |= open & lanes_outside(box.width * box.height);
    return verdict;
  }

 private:
  struct Overlap {
    double overlap;
    Target* target;
    Lanes reached;
  };

  std::span<const double> levels_;
  Lanes used_;
  Buffer<Overlap> overlaps_;
};

}  // namespace precall::detail
