// One figure for each group, and what those figures have in common.
#pragma once

#include <cmath>
#include <optional>

#include "precall/detail/grouping/group_counts.hpp"
#include "precall/uncertainty/bootstrap.hpp"

namespace precall {

/// One group's figure.
template <class Key>
struct GroupValue {
  Key key{};
  double value = 0;
  double total = 0;  ///< the group's rows, or their weight

  friend bool operator==(const GroupValue&, const GroupValue&) = default;
};

/// Made by `per_group`: a range of `GroupValue`, sorted by key. Its summaries leave out the undefined values.
template <class Key>
class GroupValues {
 public:
  using key_type = Key;
  using const_iterator = typename std::vector<GroupValue<Key>>::const_iterator;

  [[nodiscard]] std::size_t size() const { return state_.size(); }
  [[nodiscard]] const_iterator begin() const { return state_.begin(); }
  [[nodiscard]] const_iterator end() const { return state_.end(); }

  /// A copy of the keys.
  [[nodiscard]] std::vector<Key> keys() const {
    std::vector<Key> all;
    all.reserve(size());
    for (const GroupValue<Key>& x : state_) all.push_back(x.key);
    return all;
  }

  /// One group's value.
  template <detail::KeyFor<Key> Value = Key>
  [[nodiscard]] double at(const Value& key) const {
    const auto wanted = detail::as_key<Key>("GroupValues::at", key);
    const auto found = std::partition_point(begin(), end(), [&](const GroupValue<Key>& x) { return x.key < wanted; });
    if (found == end() || found->key != wanted) detail::fail_unknown_key<Key>("GroupValues::at", wanted, size());
    return found->value;
  }

  /// The number of groups whose value is undefined.
  [[nodiscard]] std::size_t undefined() const {
    return static_cast<std::size_t>(
        std::count_if(begin(), end(), [](const GroupValue<Key>& x) { return is_undefined(x.value); }));
  }

  /// Every group counts the same.
  [[nodiscard]] double mean() const {
    return mean_by([](const GroupValue<Key>& /*x*/) { return 1.0; });
  }
  /// Each group counts by its total. Of `roc_auc`, this is GAUC.
  [[nodiscard]] double weighted_mean() const {
    return mean_by([](const GroupValue<Key>& x) { return x.total; });
  }

  /// With the divisor n − 1, so it is undefined for one group.
  [[nodiscard]] double standard_deviation() const {
    const double centre = mean();
    if (!detail::is_finite(centre) || size() - undefined() < 2) return detail::undefined();
    const double scale = detail::safe_scale(gap());
    detail::Sum squares;
    for (const GroupValue<Key>& x : state_) {
      if (!is_undefined(x.value)) squares.add((x.value - centre) * scale * ((x.value - centre) * scale));
    }
    return gap() == 0 ? 0 : std::sqrt(squares.value() / static_cast<double>(size() - undefined() - 1)) / scale;
  }

  /// The group with the least value, and the first of equals. Its value is undefined if all are.
  [[nodiscard]] GroupValue<Key> lowest() const { return extreme(1); }
  /// The same for the greatest.
  [[nodiscard]] GroupValue<Key> highest() const { return extreme(-1); }
  /// The highest value less the lowest. Of `selection_rate`, it is the demographic parity difference.
  [[nodiscard]] double gap() const { return highest().value - lowest().value; }
  /// The lowest value over the highest. Of `selection_rate`, it is the figure of the four-fifths rule.
  [[nodiscard]] double ratio() const { return detail::ratio(lowest().value, highest().value); }

 private:
  friend struct detail::Access;

  explicit GroupValues(std::vector<GroupValue<Key>> values) : state_(std::move(values)) {}

  template <class WeightOf>
  [[nodiscard]] double mean_by(const WeightOf& weight_of) const {
    detail::Mean finite;
    double beyond = 0;  // the infinite values, which a compensated sum cannot take
    for (const GroupValue<Key>& x : state_) {
      if (detail::is_finite(x.value)) finite.add(x.value, weight_of(x));
      else if (!is_undefined(x.value)) beyond += x.value;
    }
    return detail::is_finite(beyond) ? finite.value() : beyond;
  }

  [[nodiscard]] GroupValue<Key> extreme(double sign) const {
    const GroupValue<Key>* found = nullptr;
    for (const GroupValue<Key>& x : state_) {
      if (!is_undefined(x.value) && (found == nullptr || sign * x.value < sign * found->value)) found = &x;
    }
    if (found != nullptr) return *found;
    if constexpr (std::default_initializable<Key>) return {Key(), detail::undefined()};
    else detail::fail("GroupValues", "no group has a value");
  }

  std::vector<GroupValue<Key>> state_;
};

namespace detail {

/// A metric of one label, or at one threshold.
template <class Statistic, class Sum, class... Rest>
concept MetricOfGroupCounts = sizeof...(Rest) == 1 && MetricType<Statistic> &&
                              !(std::is_same_v<Rest, Average> || ...) && GivesGroupCounts<Statistic, Sum, Rest...>;

template <class Statistic, class Sum, class... Rest>
concept StatisticOfGroup =
    MetricOfGroupCounts<Statistic, Sum, Rest...> ||
    std::convertible_to<std::invoke_result_t<Statistic&, const Sum&, const Rest&...>, std::optional<double>>;

template <class Key, class Sum, class Statistic, class... Rest>
GroupValues<typename OwnedKey<Key>::type> values_by_group(Workers workers, const Grouped<Key, Sum>& groups,
                                                          Statistic& statistic, const Rest&... rest) {
  constexpr bool of_counts = MetricOfGroupCounts<Statistic, Sum, Rest...>;
  if constexpr (of_counts) detail::check_label(statistic, groups, rest...);
  const auto& state = detail::state_of(groups);
  const std::vector<LabelId> ids = state.keys.ordered_ids();
  // In the order in which the groups lie in memory.
  std::vector<double> values(ids.size());
  workers.for_each(ids.size(), [&](std::size_t id) {
    if constexpr (of_counts) values[id] = statistic(detail::group_counts(statistic, state.groups[id], rest...));
    else values[id] = detail::figure_of(statistic, state.groups[id], rest...);
  });
  std::vector<GroupValue<typename OwnedKey<Key>::type>> all;
  all.reserve(ids.size());
  for (const LabelId id : ids)
    all.push_back({state.keys[id], values[id], static_cast<double>(state.groups[id].total())});
  return Access::make<GroupValues<typename OwnedKey<Key>::type>>(std::move(all));
}

}  // namespace detail

/// `statistic(group, rest...)` for each group: `per_group(g, roc_auc)`, `per_group(g, f1, Average::macro)`. It returns
/// a number, or an optional one. A metric may be given a label that only some groups have seen, or a threshold.
template <class Key, class Sum, class Statistic, class... Rest>
  requires detail::StatisticOfGroup<Statistic, Sum, Rest...>
[[nodiscard]] GroupValues<typename Grouped<Key, Sum>::key_type> per_group(const Grouped<Key, Sum>& groups,
                                                                          Statistic statistic, const Rest&... rest) {
  return detail::values_by_group({}, groups, statistic, rest...);
}

}  // namespace precall
