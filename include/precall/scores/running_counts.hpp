// The counts at each point of a sweep.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "precall/core/buffer.hpp"
#include "precall/core/compiler.hpp"
#include "precall/core/counts.hpp"
#include "precall/core/sum.hpp"
#include "precall/scores/steps.hpp"

namespace precall::detail {

/// The positives and negatives that have one score.
template <CountType Count>
struct Mass {
  Count positives = 0;
  Count negatives = 0;

  friend bool operator==(const Mass&, const Mass&) = default;
};

template <CountType Count>
class RunningCounts;

/// Entry 0 flags nothing, and entry i flags the first i scores. Totals below 2³¹ take half the memory.
template <>
class RunningCounts<std::uint64_t> {
 public:
  RunningCounts() = default;

  /// Makes room for `set_steps` to fill.
  RunningCounts(std::size_t points, Mass<std::uint64_t> total) : total_(total) {
    if (is_narrow()) narrow_ = Buffer<std::int32_t>(2 * points);
    else wide_ = Buffer<std::uint64_t>(2 * points);
  }

  RunningCounts(const char* function, std::span<const Mass<std::uint64_t>> masses)
      : RunningCounts(masses.size(), total_of(function, masses)) {
    write([masses]<class Stored>(Stored* out) {
      Stored tp = 0;
      Stored fp = 0;
      for (const Mass<std::uint64_t>& mass : masses) {
        *out++ = tp += static_cast<Stored>(mass.positives);
        *out++ = fp += static_cast<Stored>(mass.negatives);
      }
      return masses.size();
    });
  }

  /// `fill(out)` writes each point's tp and fp in turn, and returns how many points it wrote.
  template <class Fill>
  void write(const Fill& fill) {
    if (is_narrow()) narrow_.resize(2 * fill(narrow_.data()));
    else wide_.resize(2 * fill(wide_.data()));
  }

  void trim(std::size_t points) {
    if (is_narrow()) narrow_.trim(2 * points);
    else wide_.trim(2 * points);
  }

  [[nodiscard]] std::size_t points() const { return (narrow_.size() + wide_.size()) / 2; }

  [[nodiscard]] Counts operator[](std::size_t entry) const {
    if (entry == 0) return points() == 0 ? Counts{} : Counts{.fn = total_.positives, .tn = total_.negatives};
    const std::size_t at = 2 * (entry - 1);
    const std::uint64_t tp = wide_.empty() ? static_cast<std::uint64_t>(narrow_[at]) : wide_[at];
    const std::uint64_t fp = wide_.empty() ? static_cast<std::uint64_t>(narrow_[at + 1]) : wide_[at + 1];
    return {tp, fp, total_.positives - tp, total_.negatives - fp};
  }

  /// Stores steps as the entries after `entry`.
  void set_steps(std::size_t entry, const Steps& steps) {
    const auto fill = [&steps]<class Stored>(Stored* out) {
      for (std::size_t i = 0; i < steps.size; ++i) {
        out[2 * i] = static_cast<Stored>(steps.tp[i + 1]);
        out[(2 * i) + 1] = static_cast<Stored>(steps.fp[i + 1]);
      }
    };
    if (is_narrow()) vectorised([fill, out = narrow_.data() + (2 * entry)] { fill(out); });
    else fill(wide_.data() + (2 * entry));
  }

  /// Loads the entries after `entry` as steps.
  void get_steps(std::size_t entry, Steps& steps) const {
    const auto fill = [&steps]<class Stored>(const Stored* in) {
      for (std::size_t i = 0; i < steps.size; ++i) {
        steps.tp[i + 1] = static_cast<double>(in[2 * i]);
        steps.fp[i + 1] = static_cast<double>(in[(2 * i) + 1]);
      }
    };
    if (is_narrow()) vectorised([fill, in = narrow_.data() + (2 * entry)] { fill(in); });
    else fill(wide_.data() + (2 * entry));
  }

 private:
  static Mass<std::uint64_t> total_of(const char* function, std::span<const Mass<std::uint64_t>> masses) {
    Mass<std::uint64_t> total;
    for (const Mass<std::uint64_t>& mass : masses) {
      total = {checked_sum(function, total.positives, mass.positives),
               checked_sum(function, total.negatives, mass.negatives)};
    }
    checked_sum(function, total.positives, total.negatives);
    return total;
  }

  [[nodiscard]] bool is_narrow() const { return ((total_.positives | total_.negatives) >> 31U) == 0; }

  Mass<std::uint64_t> total_;
  Buffer<std::int32_t> narrow_;  // tp and fp in turn
  Buffer<std::uint64_t> wide_;
};

/// With weights, fn and tn are summed from the other end. Taken from the totals, small ones would be rounding error.
template <>
class RunningCounts<double> {
 public:
  RunningCounts() = default;

  RunningCounts(const char* function, std::span<const Mass<double>> masses) : entries_(masses.size() + 1) {
    const auto run = [&](double Mass<double>::* side, double WeightedCounts::* above, double WeightedCounts::* below) {
      Sum before;
      Sum after;
      for (std::size_t i = 0, back = masses.size(); i < masses.size(); ++i, --back) {
        before.add(masses[i].*side);
        after.add(masses[back - 1].*side);
        entries_[i + 1].*above = before.value();
        entries_[back - 1].*below = after.value();
      }
    };
    run(&Mass<double>::positives, &WeightedCounts::tp, &WeightedCounts::fn);
    run(&Mass<double>::negatives, &WeightedCounts::fp, &WeightedCounts::tn);
    checked_sum(function, entries_[0].fn, entries_[0].tn);
    scale_ = safe_scale(entries_[0].fn + entries_[0].tn);
  }

  [[nodiscard]] WeightedCounts operator[](std::size_t entry) const {
    return entries_.empty() ? WeightedCounts{} : entries_[entry];
  }

  void get_steps(std::size_t entry, Steps& steps) const {
    for (std::size_t i = 1; i <= steps.size; ++i) {
      steps.tp[i] = entries_[entry + i].tp * scale_;
      steps.fp[i] = entries_[entry + i].fp * scale_;
    }
  }

 private:
  Buffer<WeightedCounts> entries_;
  double scale_ = 1;
};

}  // namespace precall::detail
