// One group's counts. A label that other groups have may never have occurred in it.
#pragma once

#include "precall/detail/statistics/counts_for.hpp"
#include "precall/groups/grouped.hpp"
#include "precall/scores/counts_at.hpp"

namespace precall::detail {

/// `counts_for`, but a label that a matrix has not seen has only true negatives, and a sweep takes a threshold.
template <class Judged, class Sum, class... Rest>
auto group_counts(const Judged& metric, const Sum& group, const Rest&... rest)
    -> decltype(detail::counts_for(metric, group, rest...)) {
  if constexpr (Matrix<Sum> && (!std::same_as<Rest, Confidence> || ...)) {
    const auto label =
        detail::as_label<typename Sum::label_type>(metric.name, "the label", detail::first_of<true>(rest...));
    if (detail::state_of(group).labels.find(label) == no_label) return {.tn = group.total()};
  }
  return detail::counts_for(metric, group, rest...);
}

template <Sweepable Sum, Number Threshold>
BasicCounts<typename Sum::count_type> group_counts(const auto& /*metric*/, const Sum& group, Threshold threshold,
                                                   Confidence /*confidence*/ = {}) {
  return precall::counts_at(group, threshold);
}

template <class Judged, class Sum, class... Rest>
concept GivesGroupCounts = requires(const Judged& metric, const Sum& group, const Rest&... rest) {
  detail::group_counts(metric, group, rest...);
};

/// A label that no group has is a mistake, as it is for their sum.
template <class Judged, class Key, class Sum, class... Rest>
void check_label([[maybe_unused]] const Judged& metric, [[maybe_unused]] const Grouped<Key, Sum>& groups,
                 [[maybe_unused]] const Rest&... rest) {
  if constexpr (Matrix<Sum> && (!std::same_as<Rest, Confidence> || ...)) {
    const auto label =
        detail::as_label<typename Sum::label_type>(metric.name, "the label", detail::first_of<true>(rest...));
    const auto& all = detail::state_of(groups).groups;
    const auto has_it = [&label](const Sum& group) { return detail::state_of(group).labels.find(label) != no_label; };
    if (!all.empty() && std::none_of(all.begin(), all.end(), has_it)) static_cast<void>(groups.pooled().counts(label));
  }
}

/// Each group's counts, in the order of the keys.
template <class Judged, class Key, class Sum, class... Rest>
auto counts_by_group(const Judged& metric, const Grouped<Key, Sum>& groups, const Rest&... rest) {
  detail::check_label(metric, groups, rest...);
  std::vector<decltype(detail::group_counts(metric, std::declval<const Sum&>(), rest...))> all;
  all.reserve(groups.size());
  groups.for_each(
      [&](const auto& /*key*/, const Sum& group) { all.push_back(detail::group_counts(metric, group, rest...)); });
  return all;
}

}  // namespace precall::detail
