// An SVG document. It paints its own background, so it reads on any page, and turns dark where the reader's theme is.
#pragma once

#include <fmt/format.h>

#include <iterator>

#include "precall/detail/text/text.hpp"

namespace precall::detail {

struct Pixel {
  double x = 0;
  double y = 0;
};

inline constexpr double font_size = 13;
inline constexpr double note_size = 12;

/// In ems, and generous, since the reader's font is unknown.
inline double width_of(char32_t code) {
  const auto among = [code](std::string_view set) {
    return code < 0x80 && set.find(static_cast<char>(code)) != std::string_view::npos;
  };
  if (among(" .,:;'|!iljtfr()[]/\\-")) return 0.38;
  if (among("mwMW@%")) return 0.98;
  if (code >= 'A' && code <= 'Z') return 0.75;
  return columns_of(code) == 2 ? 1.1 : 0.63 * static_cast<double>(columns_of(code));
}

inline double text_width(std::string_view text, double size = font_size) {
  double ems = 0;
  while (!text.empty()) ems += width_of(take_character(text).code);
  return ems * size;
}

/// Printable, and cut to fit. It loses its middle, since long labels tend to differ at one end or the other.
inline std::string fitted(std::string_view raw, double room, double size = font_size) {
  std::string text = printable(raw);
  double left = text_width(text, size);
  if (left <= room) return text;
  const double half = (room - size) / 2;
  std::string head;
  std::string_view rest = text;
  for (double used = 0; left > half && !rest.empty();) {
    const Character c = take_character(rest);
    used += width_of(c.code) * size;
    left -= width_of(c.code) * size;
    if (used <= half) head += c.bytes;
  }
  return head.append("\xE2\x80\xA6").append(rest);
}

struct TextStyle {
  std::string_view anchor = "middle";
  double size = font_size;
  double angle = 0;
  std::string_view paint = R"(class="ink" fill="#1f2328")";
};

/// Okabe and Ito's, which colour-blind readers tell apart.
inline constexpr std::array colours{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"};
inline constexpr std::string_view muted_text = R"(class="muted" fill="#656d76")";
inline constexpr std::string_view grid_stroke = R"(stroke="#848d97" stroke-opacity="0.2")";

/// The style of ticks, and of other text beside a plot.
inline TextStyle note_style(std::string_view anchor) {
  return {.anchor = anchor, .size = note_size, .paint = muted_text};
}

class Svg {
 public:
  static constexpr double top = 46;  // of a plot, below its title

  template <class... Arguments>
  void add(fmt::format_string<Arguments...> markup, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(body_), markup, std::forward<Arguments>(arguments)...);
    body_ += '\n';
  }

  /// `at` is on the text's middle line.
  void text(Pixel at, std::string_view content, const TextStyle& style = {}) {
    const std::string turn =
        style.angle == 0 ? "" : fmt::format(R"svg( transform="rotate({} {:.1f} {:.1f})")svg", style.angle, at.x, at.y);
    add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" font-size="{:.3g}" {}{}>{}</text>)", at.x,
        at.y + (0.35 * style.size), style.anchor, style.size, style.paint, turn, as_xml(content));
  }

  void line(const std::vector<Pixel>& points, std::string_view stroke) {
    std::string list;
    for (const Pixel& p : points)
      fmt::format_to(std::back_inserter(list), "{}{:.1f},{:.1f}", list.empty() ? "" : " ", p.x, p.y);
    add(R"(<polyline fill="none" {} points="{}"/>)", stroke, list);
  }

  void box(Pixel corner, Pixel size, std::string_view paint) {
    add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)", corner.x, corner.y, size.x, size.y,
        paint);
  }

  void dot(Pixel at, double radius, std::string_view paint) {
    add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" {}/>)", at.x, at.y, radius, paint);
  }

  void point(Pixel at, std::string_view colour) { dot(at, 3.5, fmt::format(R"(fill="{}")", colour)); }
  void frame(double left, Pixel size) { box({left, top}, size, R"(fill="none" stroke="#848d97")"); }

  [[nodiscard]] std::string finish(Pixel size, std::string_view title) {
    constexpr double title_size = 15;
    text({size.x / 2, 24}, fitted(title, size.x - 32, title_size * 1.1),
         {.size = title_size, .paint = R"(class="ink" fill="#1f2328" font-weight="600")"});
    return fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" class="precall" role="img" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="system-ui, sans-serif" stroke-linejoin="round">
<title>{2}</title>
<style>@media (prefers-color-scheme: dark) {{ .precall .paper {{ fill: #161b22 }} .precall .ink {{ fill: #e6edf3 }} .precall .muted {{ fill: #9da7b3 }} .precall .ring {{ stroke: #e6edf3 }} }}</style>
<rect class="paper" width="{0:.0f}" height="{1:.0f}" rx="8" fill="#fff"/>
{3}</svg>
)svg",
        size.x, size.y, as_xml(title), body_);
  }

 private:
  std::string body_;
};

}  // namespace precall::detail
