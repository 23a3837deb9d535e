// A confusion matrix as a heat map.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "precall/output/matrix_display.hpp"
#include "precall/output/plot_options.hpp"
#include "precall/output/report_table.hpp"

namespace precall {
namespace detail {

/// At most four characters or so: 987, 12k, 3.4M, .07.
inline std::string brief(double value, bool share) {
  if (share) return value >= 0.995 ? "1" : fmt::format("{:.2f}", value).substr(1);
  if (value < 999.5) return fmt::format("{:.{}g}", value, value < 10 ? 2 : 3);
  for (const char unit : std::string_view("kMGTPE")) {
    value /= 1000;
    if (value < 999.5) return fmt::format("{:.{}f}{}", value, value < 9.95 ? 1 : 0, unit);
  }
  return "big";
}

template <CountType Count>
class HeatMap {
 public:
  explicit HeatMap(const MatrixDisplay<Count>& matrix) : matrix_(matrix) {
    const auto errors = [&matrix](std::size_t label) { return matrix.counts[label].fp + matrix.counts[label].fn; };
    const std::vector<bool> is_shown = among_greatest(matrix.names.size(), most_shown, errors);
    for (std::size_t label = 0; label < is_shown.size(); ++label) {
      if (is_shown[label]) shown_.push_back(label);
    }

    const auto size = static_cast<double>((std::max<std::size_t>)(shown_.size(), 1));
    cell_ = std::clamp(std::floor(440 / size), 26.0, 130.0);
    side_ = cell_ * size;
    for (const std::size_t label : shown_) {
      names_.push_back(fitted(matrix.names[label], 190));
      widest_name_ = (std::max)(widest_name_, text_width(names_.back()));
      for (const std::size_t other : shown_)
        darkest_ = (std::max)(darkest_, value_or(matrix.value(matrix.at(label, other)), 0));
    }
    if (darkest_ == 0) darkest_ = 1;
    left_ = std::ceil(widest_name_) + 46;
  }

  [[nodiscard]] std::string draw(std::string_view title) {
    draw_cells();
    double bottom = draw_labels();
    const double right = (std::max)(draw_scale(), 340.0);
    if (shown_.size() < matrix_.names.size()) {
      svg_.text({right / 2, bottom},
                fmt::format("The {} labels with the most errors, of {}", shown_.size(), matrix_.names.size()),
                {.paint = muted_text});
      bottom += 22;
    }
    return svg_.finish({right, bottom}, title);
  }

 private:
  static constexpr double top = Svg::top;

  /// One hue over the paper, so that more is always further from the background, light or dark.
  static std::string shade(double share) {
    return fmt::format(R"(fill="#0b62a8" fill-opacity="{:.2f}")", 0.04 + (0.96 * share));
  }

  [[nodiscard]] double offset(std::size_t place) const { return static_cast<double>(place) * cell_; }

  void draw_cells() {
    const bool roomy = cell_ > 36;
    const double size = roomy ? font_size : 10;
    for (std::size_t row = 0; row < shown_.size(); ++row) {
      for (std::size_t column = 0; column < shown_.size(); ++column) {
        const MatrixEntry<Count> entry = matrix_.at(shown_[column], shown_[row]);
        const double value = matrix_.value(entry);
        const Pixel corner{left_ + offset(column), top + offset(row)};
        const Pixel middle{corner.x + (cell_ / 2), corner.y + (cell_ / 2)};
        if (entry.count == 0) {
          if (roomy) svg_.text(middle, is_undefined(value) ? "\xE2\x80\x93" : "0", {.paint = muted_text});
          continue;
        }
        svg_.box(corner, {cell_, cell_}, shade(value / darkest_));
        std::string text = cell_text(matrix_, entry, {.digits = 2, .only_rates = true});
        if (text_width(text, size) > cell_ - 2) text = brief(value, matrix_.normalise != Normalise::none);
        TextStyle style{.size = (std::min)(size, size * (cell_ - 2) / text_width(text, size))};
        if (value / darkest_ > 0.7) style.paint = R"(fill="#fff")";
        svg_.text(middle, text, style);
      }
    }
    for (std::size_t i = 1; i < shown_.size(); ++i) {
      svg_.line({{left_ + offset(i), top}, {left_ + offset(i), top + side_}}, grid_stroke);
      svg_.line({{left_, top + offset(i)}, {left_ + side_, top + offset(i)}}, grid_stroke);
    }
    svg_.frame(left_, {side_, side_});
  }

  /// Returns the height used.
  double draw_labels() {
    const bool slanted = widest_name_ > cell_ - 4;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      svg_.text({left_ - 8, top + offset(i) + (cell_ / 2)}, names_[i], {.anchor = "end"});
      svg_.text({left_ + offset(i) + (cell_ / 2), top + side_ + (slanted ? 10 : 15)}, names_[i],
                slanted ? TextStyle{.anchor = "end", .angle = -45} : TextStyle{});
    }
    const double below = top + side_ + (slanted ? 30 + (widest_name_ * 0.71) : 40);
    svg_.text({left_ + (side_ / 2), below}, "Predicted");
    svg_.text({20, top + (side_ / 2)}, "Truth", {.angle = -90});
    return below + 22;
  }

  /// Returns the width used.
  double draw_scale() {
    constexpr int bands = 26;
    const double x = left_ + side_ + 18;
    for (int i = 0; i < bands; ++i) {
      const double from = std::round(side_ * i / bands);
      svg_.box({x, top + from}, {14, std::round(side_ * (i + 1) / bands) - from},
               shade(1 - ((i + 0.5) / bands)) + R"( shape-rendering="crispEdges")");
    }
    const bool whole = matrix_.normalise == Normalise::none && !std::same_as<Count, double>;
    const Axis scale = linear_axis(std::string(matrix_.unit()), 0, darkest_, whole ? 1 : 0);
    double widest = 0;
    for (const Tick& tick : scale.ticks) {
      svg_.text({x + 20, top + (side_ * (1 - scale.share(tick.value)))}, tick.label, note_style("start"));
      widest = (std::max)(widest, text_width(tick.label, note_size));
    }
    svg_.text({x + widest + 36, top + (side_ / 2)}, scale.title,
              {.size = note_size, .angle = -90, .paint = muted_text});
    return x + widest + 56;
  }

  const MatrixDisplay<Count>& matrix_;
  std::vector<std::size_t> shown_;
  std::vector<std::string> names_;
  double cell_ = 0;
  double side_ = 0;
  double left_ = 0;
  double widest_name_ = 0;
  double darkest_ = 0;
  Svg svg_;
};

}  // namespace detail

/// Of more than 40 labels, it shows those with the most errors.
template <CountType Count>
[[nodiscard]] std::string matrix_svg(const MatrixDisplay<Count>& matrix, const PlotOptions& options = {}) {
  return detail::HeatMap<Count>(matrix).draw(options.title.empty() ? "Confusion matrix" : options.title);
}

/// The same for `display(matrix)`.
template <class Label, CountType Count>
[[nodiscard]] std::string matrix_svg(const ConfusionMatrix<Label, Count>& matrix, const PlotOptions& options = {}) {
  return matrix_svg(precall::display(matrix), options);
}

}  // namespace precall
