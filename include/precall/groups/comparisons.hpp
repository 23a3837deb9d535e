// How sure a mean over groups is, whether two models differ over the same groups, and which groups do worse.
#pragma once

#include <cmath>

#include "precall/detail/statistics/student.hpp"
#include "precall/groups/per_group.hpp"

namespace precall {

/// The mean of the groups' values, with Student's t interval. The limits are undefined unless two of them differ.
template <class Key>
[[nodiscard]] Interval mean_interval(const GroupValues<Key>& values, Confidence confidence = {}) {
  const auto groups = static_cast<double>(values.size() - values.undefined());
  return detail::student_interval(values.mean(), detail::ratio(values.standard_deviation(), std::sqrt(groups)),
                                  groups - 1, confidence);
}

/// The result of `paired_test`.
struct PairedTest {
  Interval difference;  ///< the mean of the first model's values less the second's
  double t = 0;
  double p_value = 0;  ///< two-sided
};

namespace detail {

template <class Keys>
void check_same_keys(const char* function, const Keys& a, const Keys& b) {
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (in_a == a.end() && in_b == b.end()) return;
  const bool first = in_b == b.end() || (in_a != a.end() && *in_a < *in_b);
  const typename Keys::value_type key = first ? *in_a : *in_b;
  detail::fail(function, "the keys differ: only the ", first ? "first" : "second", " has ", detail::describe(key));
}

}  // namespace detail

/// The paired t test of two models' values for the same keys. A group that is undefined for either is left out.
template <class Key>
[[nodiscard]] PairedTest paired_test(const GroupValues<Key>& a, const GroupValues<Key>& b, Confidence confidence = {}) {
  detail::check_same_keys("paired_test", a.keys(), b.keys());
  GroupValues<Key> gaps = a;
  for (std::size_t i = 0; i < a.size(); ++i) detail::state_of(gaps)[i].value -= detail::state_of(b)[i].value;
  const Interval difference = precall::mean_interval(gaps, confidence);
  if (is_undefined(difference.low)) return {difference, difference.low, difference.low};
  const auto groups = static_cast<double>(gaps.size() - gaps.undefined());
  const double t = difference.estimate * std::sqrt(groups) / gaps.standard_deviation();
  return {difference, t, detail::student_p_value(t, groups - 1)};
}

/// The sorted keys of the groups whose proportion is worse than that of the other rows, beyond chance: Fisher's exact
/// test with Holm's correction. Where all groups are alike, the chance of naming any is at most 1 − the confidence. A
/// label, or for groups of scores a threshold, and a `Confidence` may follow.
template <class Key, class Sum, ProportionMetric Proportion, class... Rest>
  requires DirectedMetric<Proportion> && detail::GivesGroupCounts<Proportion, Sum, Rest...> &&
           std::integral<decltype(std::declval<const Sum&>().total())>
[[nodiscard]] std::vector<typename Grouped<Key, Sum>::key_type> weak_groups(const Grouped<Key, Sum>& groups,
                                                                            const Proportion& metric,
                                                                            const Rest&... rest) {
  std::vector<Counts> outcomes = detail::counts_by_group(metric, groups, rest...);
  Counts all;
  for (Counts& c : outcomes) {
    const auto [successes, trials] = Proportion::fraction(c);
    const std::uint64_t good = Proportion::better == Better::higher ? successes : trials - successes;
    all += c = Counts{.tp = good, .fn = trials - good};
  }
  std::vector<std::pair<double, std::size_t>> tests;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Counts& c = outcomes[i];
    if (c.tp + c.fn != 0) tests.emplace_back(detail::fisher_lower_tail(c.tp, c.fn, all.tp - c.tp, all.fn - c.fn), i);
  }
  std::sort(tests.begin(), tests.end());
  const double risk = 1 - detail::setting_in(Confidence(), rest...).level();
  const auto keys = groups.keys();
  std::vector<typename Grouped<Key, Sum>::key_type> weak;
  for (std::size_t i = 0; i < tests.size() && tests[i].first * static_cast<double>(tests.size() - i) <= risk; ++i)
    weak.push_back(keys[tests[i].second]);
  std::sort(weak.begin(), weak.end());
  return weak;
}

}  // namespace precall
