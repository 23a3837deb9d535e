// Each metric of a ranked list, as its exact mean over all the orders of tied results (McSherry and Najork, 2008).
#pragma once

#include <cmath>
#include <iterator>
#include <numbers>

#include "precall/detail/search/ties.hpp"

namespace precall::detail {

inline constexpr std::size_t whole_list = SIZE_MAX;

/// Calls `visit(tie, places)` for each tie with a relevant result, of which so many places are within the first `k`.
template <class Score, class Visit>
void for_each_relevant_tie(const Results<Score>& list, std::size_t k, const Visit& visit) {
  for_each_top_tie(list, k, [&](const Tie& tie) { visit(tie, (std::min)(tie.size, k - tie.before)); });
}

inline double share(std::size_t part, std::size_t whole) {
  return ratio(static_cast<double>(part), static_cast<double>(whole));
}

template <class Score>
double relevant_within(const Results<Score>& list, std::size_t k) {
  double found = 0;
  for_each_relevant_tie(list, k, [&found](const Tie& tie, std::size_t places) {
    found += static_cast<double>(tie.relevant) * share(places, tie.size);
  });
  return found;
}

/// The mean of `worth(rank)` of the first relevant result, which is 0 if that is not within the first `k`.
template <class Score, class Worth>
double worth_of_first(const Results<Score>& list, std::size_t k, const Worth& worth) {
  double mean = 0;
  double none_yet = 1;
  for_each_relevant_tie(list, k, [&](const Tie& tie, std::size_t places) {
    for (std::size_t place = 0; place < places && none_yet > 0; ++place) {
      mean += none_yet * share(tie.relevant, tie.size - place) * worth(tie.before + place + 1);
      none_yet *= share(tie.size - place - tie.relevant, tie.size - place);
    }
  });
  return (std::min)(mean, 1.0);
}

/// The sum of the discounts of the places from `first` to before `end`, counted from 0.
inline double discounts(std::size_t first, std::size_t end) {
  constexpr auto discount = [](std::size_t place) { return 1 / std::log2(static_cast<double>(place) + 2); };
  static const auto sums = [discount] {
    std::array<double, short_list + 1> before{};
    for (std::size_t place = 0; place < short_list; ++place) before[place + 1] = before[place] + discount(place);
    return before;
  }();
  double sum = sums[(std::min)(end, short_list)] - sums[(std::min)(first, short_list)];
  for (std::size_t place = (std::max)(first, short_list); place < end; ++place) sum += discount(place);
  return sum;
}

/// The discounted gain of the best possible list.
inline double ideal_gain(std::span<const double> retrieved, std::span<const double> missed, std::size_t k) {
  const auto for_both = [&](const auto& visit) {
    visit(retrieved);
    visit(missed);
  };
  // Grades are few as a rule, so each takes a pass in vectors. Gains are not negative, so their bits are in their
  // order.
  const auto bits = [](double gain) { return static_cast<std::int64_t>(magnitude_bits(gain)); };
  double sum = 0;
  std::size_t place = 0;
  std::int64_t gain = INT64_MAX;
  for (int passes = 0; passes < 12 && gain > 0 && place < k; ++passes) {
    std::int64_t next = 0;
    std::size_t count = 0;
    for_both([&](std::span<const double> gains) {
      if (gains.empty()) return;
      const auto [below, equal] = vectorised([gains, gain, bits] {
        std::int64_t most = 0;
        std::size_t same = 0;
        for (const double x : gains) {
          most = (std::max)(most, bits(x) & -std::int64_t{bits(x) < gain});
          same += std::size_t{bits(x) == gain};
        }
        return std::pair(most, same);
      });
      next = (std::max)(next, below);
      count += equal;
    });
    if (count != 0) sum += std::bit_cast<double>(gain) * discounts(place, (std::min)(k, place + count));
    place += count;
    gain = next;
  }
  if (gain == 0 || place >= k) return sum;
  std::vector<double> rest;
  for_both([&](std::span<const double> gains) {
    std::copy_if(gains.begin(), gains.end(), std::back_inserter(rest),
                 [&](double x) { return x > 0 && bits(x) <= gain; });
  });
  const std::size_t wanted = (std::min)(k - place, rest.size());
  std::partial_sort(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(wanted), rest.end(),
                    [](double a, double b) { return a > b; });
  for (std::size_t i = 0; i < wanted; ++i) sum += rest[i] * discounts(place + i, place + i + 1);
  return sum;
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
  static double of(const auto& list, std::size_t /*k*/) { return RecallAt::of(list, list.relevant()); }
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
    return worth_of_first(list, k, [](std::size_t rank) { return share(1, rank); });
  }
};

struct AveragePrecisionAt {
  static constexpr const char* name = "AveragePrecisionAt";
  static double of(const auto& list, std::size_t k) {
    Sum sum;
    double found = 0;
    for_each_relevant_tie(list, k, [&](const Tie& tie, std::size_t places) {
      // Given a relevant result in one place of the tie, this is the chance of one in any other.
      const double another = tie.size == 1 ? 0 : share(tie.relevant - 1, tie.size - 1);
      for (std::size_t place = 0; place < places; ++place)
        sum.add(share(tie.relevant, tie.size) * (found + 1 + (another * static_cast<double>(place))) *
                share(1, tie.before + place + 1));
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
    const auto raised = [](std::span<const double> grades) {
      std::vector<double> gains(grades.begin(), grades.end());
      for (double& x : gains)
        x = std::expm1(checked_within(name, "a grade with exponential gain", x, 0, 900) * std::numbers::ln2);
      return gains;
    };
    return of_gains(Results<Score>{list.scores, raised(list.gains), list.direction, raised(list.missed)}, k);
  }

  template <class Score>
  static double of_gains(const Results<Score>& list, std::size_t k) {
    const double most = ideal_gain(list.gains, list.missed, k);
    if (!is_finite(most)) fail(name, "the sum of the grades would overflow a double");
    double reached = 0;
    for_each_top_tie(list, k, [&](const Tie& tie) {
      reached += tie.gain / static_cast<double>(tie.size) * discounts(tie.before, (std::min)(k, tie.before + tie.size));
    });
    return ratio((std::min)(reached, most), most);
  }

  bool exponential = false;
};

}  // namespace formulas

}  // namespace precall::detail
