// What a detector finds in an image, and what is truly there.
#pragma once

#include <optional>

#include "precall/core/label.hpp"

namespace precall {

/// A rectangle, in pixels, from its top left corner.
struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  /// From its top left and bottom right corners.
  [[nodiscard]] static constexpr Box from_corners(double left, double top, double right, double bottom) {
    return {left, top, right - left, bottom - top};
  }
};

/// One of a model's boxes.
template <LabelType Label>
struct Detection {
  Label label{};
  Box box{};
  double score = 0;
};

/// One true box.
template <LabelType Label>
struct Object {
  Label label{};
  Box box{};
  bool crowd = false;  ///< it need not be found, and any number of detections inside it are neither right nor wrong
  std::optional<double> area{};  ///< decides whether it is small, medium or large; the box's own, if not given
};

/// The protocol of `DetectionCounts`, which is COCO's unless changed.
struct DetectionOptions {
  /// From 1 to 16 of them. The ninth is a hair below 0.9 in pycocotools too.
  std::vector<double> iou_levels{0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.8999999999999999, 0.95};
  /// The most detections of each image and label for `ar1`, for `ar10`, and for all the other figures.
  std::array<std::uint32_t, 3> caps{1, 10, 100};

  friend bool operator==(const DetectionOptions&, const DetectionOptions&) = default;
};

}  // namespace precall
