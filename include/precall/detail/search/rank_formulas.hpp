// Each metric of a ranked list, as its exact mean over all the orders of tied results (McSherry and Najork, 2008).
#pragma once

#include <cmath>
#include <iterator>
#include <numbers>

#include "precall/detail/search/ties.hpp"

namespace precall::detail {

inline constexpr std::size_t whole_list = SIZE_MAX;

inline double part_of(std::size_t part, std::size_t whole) {
  return ratio(static_cast<double>(part), static_cast<double>(whole));
}

template <class Score>
double relevant_within(const Results<Score>& list, std::size_t k) {
  double found = 0;
  for_each_top_tie(
      list, k, [&](const Tie& tie) { found += static_cast<double>(tie.relevant) * part_of(tie.within(k), tie.size); });
  return found;
}

/// The mean of `worth(rank)` of the first relevant result, which is 0 if that is not within the first `k`.
template <class Score, class Worth>
double worth_of_first(const Results<Score>& list, std::size_t k, const Worth& worth) {
  double mean = 0;
  double none_yet = 1;
  for_each_top_tie(list, k, [&](const Tie& tie) {
    for (std::size_t place = 0; place < tie.within(k) && none_yet > 0; ++place) {
      mean += none_yet * part_of(tie.relevant, tie.size - place) * worth(tie.before + place + 1);
      none_yet *= part_of(tie.size - place - tie.relevant, tie.size - place);
    }
  });
  return (std::min)(mean, 1.0);
}

/// The sum of the discounts of the places from `first` to before `end`, counted from 0.
class Discounts {
 public:
  static const Discounts& table() {
    static const Discounts only;
    return only;
  }

  double operator()(std::size_t first, std::size_t end) const {
    return end <= short_list ? before_[end] - before_[first] : beyond_table(first, end);
  }

 private:
  static double of(std::size_t place) { return 1 / std::log2(static_cast<double>(place) + 2); }

  Discounts() {
    for (std::size_t place = 0; place < short_list; ++place) before_[place + 1] = before_[place] + of(place);
  }

  [[nodiscard]] PRECALL_NOINLINE double beyond_table(std::size_t first, std::size_t end) const {
    double sum = before_[short_list] - before_[(std::min)(first, short_list)];
    for (std::size_t place = (std::max)(first, short_list); place < end; ++place) sum += of(place);
    return sum;
  }

  std::array<double, short_list + 1> before_{};
};

/// The distinct gains of a list, from the greatest down to 0. Each takes a pass, which runs in vectors.
template <class Gain>
class Levels {
 public:
  explicit Levels(std::span<const Gain> gains) : gains_(gains) {
    for (const Gain x : gains_) level_ = (std::max)(level_, order_of(x));
  }

  [[nodiscard]] double gain() const { return std::bit_cast<Gain>(level_); }

  /// Moves on to the next, and returns how many have this one.
  std::size_t take() {
    std::size_t count = 0;
    Order below = 0;
    for (const Gain x : gains_) {
      count += std::size_t{order_of(x) == level_};
      below = (std::max)(below, masked(order_of(x) < level_, order_of(x)));
    }
    level_ = below;
    return count;
  }

 private:
  using Order = decltype(order_of(Gain()));

  std::span<const Gain> gains_;
  Order level_ = 0;
};

/// What the gains up to `most` add to the best possible list, in the places from `place` to before `k`.
template <class Gain>
PRECALL_NOINLINE double ideal_gain_by_sort(std::span<const Gain> retrieved, std::span<const double> missed, double most,
                                           std::size_t place, std::size_t k) {
  std::vector<double> rest;
  const auto remains = [most](double x) { return x > 0 && x <= most; };
  std::copy_if(retrieved.begin(), retrieved.end(), std::back_inserter(rest), remains);
  std::copy_if(missed.begin(), missed.end(), std::back_inserter(rest), remains);
  const std::size_t wanted = (std::min)(k - place, rest.size());
  std::partial_sort(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(wanted), rest.end(),
                    [](double a, double b) { return a > b; });
  double sum = 0;
  for (std::size_t i = 0; i < wanted; ++i) sum += rest[i] * Discounts::table()(place + i, place + i + 1);
  return sum;
}

/// The discounted gain of the best possible list. Distinct grades are few as a rule, so it seldom needs a sort.
template <class Gain>
double ideal_gain(std::span<const Gain> retrieved, std::span<const double> missed, std::size_t k) {
  return vectorised([&retrieved, &missed, k, &discounts = Discounts::table()] {
    Levels found(retrieved);
    Levels lost(missed);
    double sum = 0;
    for (std::size_t place = 0, passes = 0; place < k; ++passes) {
      const double gain = (std::max)(found.gain(), lost.gain());
      if (gain == 0) break;
      if (passes == 12) return sum + ideal_gain_by_sort(retrieved, missed, gain, place, k);
      const std::size_t count = (found.gain() == gain ? found.take() : 0) + (lost.gain() == gain ? lost.take() : 0);
      sum += gain * discounts(place, (std::min)(k, place + count));
      place += count;
    }
    return sum;
  });
}

namespace formulas {

struct PrecisionAt {
  static constexpr const char* name = "PrecisionAt";
  static double of(const auto& list, std::size_t k) {
    return ratio(relevant_within(list, k), static_cast<double>(k == whole_list ? list.scores.size() : k));
  }
};

struct RecallAt {
  static constexpr const char* name = "RecallAt";
  static double of(const auto& list, std::size_t k) {
    return ratio(relevant_within(list, k), static_cast<double>(list.relevant()));
  }
};

struct RPrecision {
  static constexpr const char* name = "r_precision";
  static double of(const auto& list, std::size_t /*k*/) {
    const std::size_t relevant = list.relevant();
    return ratio(relevant_within(list, relevant), static_cast<double>(relevant));
  }
};

struct HitAt {
  static constexpr const char* name = "HitAt";
  static double of(const auto& list, std::size_t k) {
    return worth_of_first(list, k, [](std::size_t /*rank*/) { return 1.0; });
  }
};

struct ReciprocalRank {
  static constexpr const char* name = "reciprocal_rank";
  static double of(const auto& list, std::size_t k) {
    return worth_of_first(list, k, [](std::size_t rank) { return part_of(1, rank); });
  }
};

struct AveragePrecisionAt {
  static constexpr const char* name = "AveragePrecisionAt";
  static double of(const auto& list, std::size_t k) {
    Sum sum;
    double found = 0;
    for_each_top_tie(list, k, [&](const Tie& tie) {
      // Given a relevant result in one place of the tie, this is the chance of one in any other.
      const double another = tie.size == 1 ? 0 : part_of(tie.relevant - 1, tie.size - 1);
      for (std::size_t place = 0; place < tie.within(k); ++place)
        sum.add(part_of(tie.relevant, tie.size) * (found + 1 + (another * static_cast<double>(place))) *
                part_of(1, tie.before + place + 1));
      found += static_cast<double>(tie.relevant);
    });
    return ratio(sum.value(), static_cast<double>(list.relevant()));
  }
};

struct NdcgAt {
  static constexpr const char* name = "NdcgAt";

  template <class Score>
  [[nodiscard]] double of(const Results<Score>& list, std::size_t k) const {
    if (!exponential) return of_gains(list, k);
    const auto raised = [](Gains grades) {
      std::vector<double> gains = grades.copy();
      for (double& x : gains)
        x = std::expm1(checked_within(name, "a grade with exponential gain", x, 0, 900) * std::numbers::ln2);
      return gains;
    };
    return of_gains(Results<Score>{list.scores, Gains(raised(list.gains)), list.direction, raised(Gains(list.missed))},
                    k);
  }

  template <class Score>
  static double of_gains(const Results<Score>& list, std::size_t k) {
    const double most = list.gains.visit([&](auto gains) { return ideal_gain(gains, list.missed, k); });
    if (!is_finite(most)) fail(name, "the sum of the grades would overflow a double");
    double reached = 0;
    const Discounts& discounts = Discounts::table();
    for_each_top_tie(list, k, [&](const Tie& tie) {
      reached += tie.gain / static_cast<double>(tie.size) * discounts(tie.before, tie.before + tie.within(k));
    });
    return ratio((std::min)(reached, most), most);
  }

  bool exponential = false;
};

}  // namespace formulas

}  // namespace precall::detail
