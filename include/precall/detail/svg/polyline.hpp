// Thins a curve of any length to the few points that a screen can tell apart.
#pragma once

#include <cmath>

#include "precall/detail/svg/svg.hpp"

namespace precall::detail {

/// Takes points whose x moves only one way. In each strip half a pixel wide it keeps the first, the last and the two
/// extremes, so that no spike is lost.
class Polyline {
 public:
  void add(Pixel point) {
    if (in_strip_ && std::abs(point.x - first_.x) >= 0.5) close_strip();
    if (!in_strip_) first_ = top_ = bottom_ = point;
    in_strip_ = true;
    if (point.y < top_.y) top_ = point;
    if (point.y > bottom_.y) bottom_ = point;
    last_ = point;
  }

  /// Douglas and Peucker's simplification of what is left.
  [[nodiscard]] std::vector<Pixel> finish() {
    constexpr double tolerance = 0.1;
    if (!in_strip_) return {};
    close_strip();
    std::vector<Pixel> kept{points_.front()};
    std::vector<std::size_t> ends{points_.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
      std::pair<double, std::size_t> furthest{0, 0};
      for (std::size_t i = start + 1; i < ends.back(); ++i)
        furthest = (std::max)(furthest, {squared_distance(points_[i], points_[start], points_[ends.back()]), i});
      if (furthest.first > tolerance * tolerance) {
        ends.push_back(furthest.second);
      } else {
        kept.push_back(points_[start = ends.back()]);
        ends.pop_back();
      }
    }
    return kept;
  }

 private:
  static double squared_distance(Pixel p, Pixel from, Pixel to) {
    const Pixel along{to.x - from.x, to.y - from.y};
    const double length = (std::max)((along.x * along.x) + (along.y * along.y), 1e-12);
    const double share = std::clamp((((p.x - from.x) * along.x) + ((p.y - from.y) * along.y)) / length, 0.0, 1.0);
    const Pixel off{p.x - from.x - (share * along.x), p.y - from.y - (share * along.y)};
    return (off.x * off.x) + (off.y * off.y);
  }

  void close_strip() {
    const bool falling = first_.y <= last_.y;
    points_.insert(points_.end(), {first_, falling ? top_ : bottom_, falling ? bottom_ : top_, last_});
    in_strip_ = false;
  }

  std::vector<Pixel> points_;
  bool in_strip_ = false;
  Pixel first_;
  Pixel top_;
  Pixel bottom_;
  Pixel last_;
};

}  // namespace precall::detail
