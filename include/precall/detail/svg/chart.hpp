// Two axes, curves, and a legend beneath them, where it hides nothing.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "precall/detail/svg/axis.hpp"
#include "precall/detail/svg/polyline.hpp"

namespace precall::detail {

/// Draws grid lines down to `end.y`, and below them each label that is clear of the last one and of `end.x`.
template <class XOf>
void draw_x_ticks(Svg& svg, const Axis& axis, const XOf& x_of, Pixel end) {
  for (double free_from = 0; const Tick& tick : axis.ticks) {
    const double x = x_of(tick.value);
    const double reach = text_width(tick.label, note_size) / 2;
    svg.line({{x, Svg::top}, {x, end.y}}, grid_stroke);
    if (x - reach < free_from || x + reach > end.x) continue;
    svg.text({x, end.y + 14}, tick.label, note_style("middle"));
    free_from = x + reach + 6;
  }
}

class Chart {
 public:
  Chart(Axis x, Axis y) : x_(std::move(x)), y_(std::move(y)) {
    double widest = 0;
    for (const Tick& tick : y_.ticks) widest = (std::max)(widest, text_width(tick.label, note_size));
    left_ = std::ceil(widest) + 44;
    draw_axes();
  }

  /// What the curves have spanned so far.
  Extent x_values;
  Extent y_values;

  /// A value beyond an axis goes at most `overshoot` of that axis past its end.
  [[nodiscard]] Pixel pixel(double x, double y, double overshoot = 0) const {
    const auto inside = [overshoot](double share, double length) {
      return inset + (std::clamp(share, -overshoot, 1 + overshoot) * (length - (2 * inset)));
    };
    return {left_ + inside(x_.share(x), width), top + height - inside(y_.share(y), height)};
  }

  /// Draws the next curve. `trace(add)` calls `add(x, y)` for each point; those that are not finite are left out.
  template <class Trace>
  void curve(std::string_view name, std::string_view detail, const Trace& trace, bool dots = false) {
    // After the last colour they come again, dashed.
    constexpr std::array dashes{"none", "8 3", "2 3", "8 3 2 3"};
    const char* const colour = colours[curves_ % colours.size()];
    const std::string stroke = fmt::format(R"(stroke="{}" stroke-width="2" stroke-dasharray="{}")", colour,
                                           dashes[curves_ / colours.size() % dashes.size()]);

    const auto noted = [&](const auto& add) {
      trace([&](double x, double y) {
        x_values.include(x);
        y_values.include(y);
        add(x, y);
      });
    };
    const std::vector<Pixel> points = draw(noted, stroke);
    drew_curve_ = drew_curve_ || !points.empty();
    const bool is_speck = points.size() == 2 && std::hypot(points[0].x - points[1].x, points[0].y - points[1].y) < 2;
    const auto dot = [&](double x, double y) {
      if (x_.shows(x) && y_.shows(y)) svg_.point(pixel(x, y), colour);
    };
    if (dots) trace(dot);
    else if (is_speck && !x_.chosen && !y_.chosen) svg_.point(points[0], colour);
    legend_.insert(legend_.begin() + static_cast<std::ptrdiff_t>(curves_++), {entry_text(name, detail), stroke});
  }

  /// Draws limits around a point of the next curve.
  void whisker(double x, double low, double high) {
    if (!x_.shows(x) || !is_finite(low) || !is_finite(high) || y_.share(high) < 0 || y_.share(low) > 1) return;
    svg_.line({pixel(x, low), pixel(x, high)}, fmt::format(R"(stroke="{}" stroke-opacity="0.55" stroke-width="1.5")",
                                                           colours[curves_ % colours.size()]));
  }

  /// A dashed line for comparison, to be drawn before the curves. Those of the same name share an entry in the legend.
  template <class Trace>
  void reference(const std::string& name, const Trace& trace) {
    constexpr std::string_view stroke = R"(stroke="#848d97" stroke-width="1.3" stroke-dasharray="5 4")";
    if (std::any_of(legend_.begin(), legend_.end(), [&](const Entry& entry) { return entry.text == name; })) return;
    draw(trace, stroke);
    legend_.push_back({name, std::string(stroke)});
  }

  /// A faint line, named in the right margin at height `y`.
  template <class Trace>
  void contour(std::string_view name, double y, const Trace& trace) {
    draw(trace, R"(stroke="#848d97" stroke-opacity="0.6" stroke-dasharray="2 3")");
    if (!x_.chosen && y_.shows(y))
      svg_.text({left_ + width + 4, pixel(0, y).y}, name, {.anchor = "start", .size = 10, .paint = muted_text});
  }

  /// Rings a point, with a number if there are several.
  void mark(double x, double y, std::string_view text, std::size_t number) {
    if (x_.shows(x) && y_.shows(y)) ring(pixel(x, y), number);
    legend_.push_back({entry_text(text, ""), "", number});
  }

  void rule(double x, std::string_view text) {
    constexpr std::string_view stroke = R"(class="ring" stroke="#1f2328" stroke-dasharray="2 3")";
    if (x_.shows(x)) svg_.line({{pixel(x, 0).x, top}, {pixel(x, 0).x, top + height}}, stroke);
    legend_.push_back({entry_text(text, ""), std::string(stroke)});
  }

  [[nodiscard]] std::string finish(std::string_view title) {
    if (!drew_curve_)
      svg_.text({left_ + (width / 2), top + (height / 4)}, "undefined for this data", {.paint = muted_text});
    double y = top + height + 64;
    for (const Entry& entry : legend_) {
      if (entry.stroke.empty()) ring({left_ + 12, y}, entry.number);
      else svg_.line({{left_, y}, {left_ + 24, y}}, entry.stroke);
      svg_.text({left_ + 32, y}, entry.text, {.anchor = "start"});
      y += 20;
    }
    return svg_.finish({left_ + width + 52, y}, title);
  }

 private:
  static constexpr double top = Svg::top;
  static constexpr double width = 460;
  static constexpr double height = 380;
  static constexpr double inset = 8;  // so that a curve along an edge stays clear of the frame
  static constexpr double overshoot_of_lines = 0.04;

  struct Entry {
    std::string text;
    std::string stroke;  // none for a ring
    std::size_t number = 0;
  };

  static std::string entry_text(std::string_view name, std::string_view detail) {
    if (name.empty() && detail.empty()) return "model";
    const std::string_view gap = name.empty() || detail.empty() ? "" : ": ";
    return fmt::format("{}{}{}", fitted(name, width + 10 - text_width(detail) - text_width(gap)), gap, detail);
  }

  template <class Trace>
  std::vector<Pixel> draw(const Trace& trace, std::string_view stroke) {
    Polyline line;
    std::optional<Pixel> last;
    trace([&](double x, double y) {
      if (!is_finite(x) || !is_finite(y)) return;
      if (last && (x_.chosen || y_.chosen)) add_between(line, *last, {x, y}, 0);
      last = Pixel{x, y};
      line.add(pixel(x, y, overshoot_of_lines));
    });
    std::vector<Pixel> points = line.finish();
    if (points.empty()) return points;
    // An inner viewport clips at the frame with no id, which could clash with another plot's on the same page.
    svg_.add(R"(<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">)", left_, top, width, height);
    svg_.line(points, stroke);
    svg_.add("</svg>");
    return points;
  }

  /// A line between two values bends on a log scale, and where it is held to the frame.
  void add_between(Polyline& line, Pixel from, Pixel to, int depth) const {  // NOLINT(misc-no-recursion)
    const Pixel a = pixel(from.x, from.y, overshoot_of_lines);
    const Pixel b = pixel(to.x, to.y, overshoot_of_lines);
    if (depth == 64 || std::abs(a.x - b.x) < 2 || std::abs(a.y - b.y) < 2) return;
    const Pixel middle{(from.x / 2) + (to.x / 2), (from.y / 2) + (to.y / 2)};
    add_between(line, from, middle, depth + 1);
    line.add(pixel(middle.x, middle.y, overshoot_of_lines));
    add_between(line, middle, to, depth + 1);
  }

  void ring(Pixel at, std::size_t number) {
    if (number == 0) {
      svg_.dot(at, 5.5, R"(class="ring" fill="none" stroke="#1f2328" stroke-width="2")");
    } else {
      svg_.dot(at, 7.5, R"(class="ring paper" fill="#fff" stroke="#1f2328" stroke-width="1.5")");
      svg_.text(at, fmt::to_string(number), {.size = 10});
    }
  }

  void draw_axes() {
    draw_x_ticks(svg_, x_, [this](double value) { return pixel(value, 0).x; }, {left_ + width + 52, top + height});
    for (const Tick& tick : y_.ticks) {
      const double y = pixel(0, tick.value).y;
      svg_.line({{left_, y}, {left_ + width, y}}, grid_stroke);
      svg_.text({left_ - 7, y}, tick.label, note_style("end"));
    }
    svg_.frame(left_, {width, height});
    svg_.text({left_ + (width / 2), top + height + 37}, fitted(x_.title, width));
    svg_.text({20, top + (height / 2)}, fitted(y_.title, height), {.angle = -90});
  }

  Axis x_;
  Axis y_;
  double left_ = 0;
  Svg svg_;
  std::vector<Entry> legend_;
  std::size_t curves_ = 0;
  bool drew_curve_ = false;
};

}  // namespace precall::detail
