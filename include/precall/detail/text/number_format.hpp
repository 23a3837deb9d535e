// How each kind of figure is written. Nothing here depends on the locale.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "precall/core/interval.hpp"

namespace precall::detail {

/// The part of a format spec that applies to each figure: `[.digits][f|e|g|%]`.
struct NumberFormat {
  int digits = -1;
  char type = 0;
  bool only_rates = false;

  [[nodiscard]] std::string rate(double value) const {
    if (is_undefined(value)) return "undefined";
    if (!is_finite(value)) return value > 0 ? "inf" : "-inf";
    if (type == '%') return fmt::format("{:.{}f}%", 100 * value, digits < 0 ? 1 : digits);
    const int shown = digits < 0 ? 3 : digits;
    if (type == 'e') return fmt::format("{:.{}e}", value, shown);
    return type == 'g' ? fmt::format("{:.{}g}", value, shown) : fmt::format("{:.{}f}", value, shown);
  }

  [[nodiscard]] std::string interval(const Interval& x) const {
    if (is_undefined(x.estimate)) return rate(x.estimate);
    if (is_undefined(x.low) && is_undefined(x.high)) return fmt::format("{} [undefined]", rate(x.estimate));
    return fmt::format("{} [{}, {}]", rate(x.estimate), rate(x.low), rate(x.high));
  }

  /// The limits are rounded outward, so that they still hold as printed.
  [[nodiscard]] std::string bounds(const CertainBounds& x) const {
    if (is_undefined(x.estimate)) return rate(x.estimate);
    const double low = std::floor(x.low / last_place(x.low)) * last_place(x.low);
    const double high = std::ceil(x.high / last_place(x.high)) * last_place(x.high);
    return fmt::format("{} (unbinned: {} to {})", rate(x.estimate), rate(low), rate((std::min)(high, 1.0)));
  }

  /// The figures below are not rates, so `%` leaves them alone.
  [[nodiscard]] bool rounds_amounts() const { return digits >= 0 && type != '%' && !only_rates; }

  [[nodiscard]] std::string amount(double value) const {
    return rounds_amounts() || !is_finite(value) ? rate(value) : fmt::format("{:.7g}", value);
  }
  [[nodiscard]] static std::string amount(std::uint64_t count) { return fmt::to_string(count); }

  /// In full unless told otherwise, since a rounded threshold may give other counts.
  template <Number Score>
  [[nodiscard]] std::string threshold(Score value) const {
    return std::floating_point<Score> && rounds_amounts() ? rate(static_cast<double>(value))
                                                          : fmt::format("{}", +value);
  }

  /// Never rounded to zero.
  [[nodiscard]] std::string p_value(double p) const {
    const std::string rounded = rate(p);
    const bool keep = is_undefined(p) || (rounds_amounts() && rounded != rate(0));
    return keep ? rounded : fmt::format("{:.3g}", p);
  }

  /// What the last digit that `rate` writes of this value is worth.
  [[nodiscard]] double last_place(double value) const {
    if (type == '%') return std::pow(10, -2 - (digits < 0 ? 1 : digits));
    const int shown = digits < 0 ? 3 : digits;
    if ((type != 'e' && type != 'g') || value < 1e-200) return std::pow(10, -shown);
    return std::pow(10, std::floor(std::log10(value)) - (type == 'e' ? shown : (std::max)(shown - 1, 0)));
  }
};

}  // namespace precall::detail
