// All that `Grouped` holds, and how a change to many groups is all or nothing.
#pragma once

#include <numeric>

#include "precall/detail/grouping/arranged.hpp"
#include "precall/detail/grouping/keys.hpp"
#include "precall/detail/support/scan.hpp"
#include "precall/detail/support/sum.hpp"
#include "precall/detail/support/workers.hpp"

namespace precall::detail {

/// Writes where each run of equal keys starts, and then the end, and returns the number of runs. If the first keys all
/// differ, every row is taken for a run.
template <class Value>
std::size_t find_runs(std::span<const Value> keys, std::uint32_t* heads) {
  const auto glance = keys.first((std::min<std::size_t>)(keys.size(), 32));
  if (std::adjacent_find(glance.begin(), glance.end()) == glance.end()) {
    std::iota(heads, heads + keys.size() + 1, 0U);
    return keys.size();
  }
  std::size_t runs = 1;
  heads[0] = 0;
  for_each_passing(
      keys.size() - 1, [keys](std::size_t row) { return !(keys[row] == keys[row + 1]); },
      [&](std::size_t row) { heads[runs++] = static_cast<std::uint32_t>(row + 1); });
  heads[runs] = static_cast<std::uint32_t>(keys.size());
  return runs;
}

template <class Key, class Sum>
struct GroupState {
  Sum empty;
  LabelSet<Key> keys{};
  std::vector<Sum> groups{};             // by the id of their key
  std::vector<std::uint32_t> scratch{};  // for the `Partitioner`

  template <class Value>
  [[nodiscard]] LabelId find(Site site, const Value& key) const {
    return groups.empty() ? no_label : keys.find(detail::as_key<Key>(site, key));
  }

  /// The id of a key, which is learned if it is new.
  template <class Value>
  PRECALL_INLINE LabelId admit(Site site, const Value& key) {
    if constexpr (is_simple) {
      const LabelId id = keys.size() == 0 ? no_label : keys.finder()(key);
      if (id != no_label) return id;
    }
    return keys.admit(site, "the key", detail::as_key<Key>(site, key));
  }

  /// Calls `change(place, group)` for each of `ids`, and changes no group if it fails for any.
  template <class Change>
  void change_all(Workers workers, std::span<const LabelId> ids, const Change& change) {
    const std::size_t groups_before = groups.size();
    groups.resize(keys.size(), empty);
    Undo undo(detail::restorer_of_all(
        ids.size(), [&](std::size_t i) { return ids[i] < groups_before ? &groups[ids[i]] : nullptr; }));
    workers.for_each(ids.size(), [&](std::size_t i) { change(i, groups[ids[i]]); });
    forget_empty_groups(groups_before);
    undo.dismiss();
  }

  /// A function that forgets the groups that are added from now on.
  auto forgetter() {
    return [this, size = groups.size()] { truncate(size); };
  }

  /// Rows that were all ignored, or weigh nothing, make no group.
  void forget_empty_groups(std::size_t first) {
    while (first < groups.size() && groups[first].total() != 0) ++first;
    std::vector<std::pair<Key, Sum>> later;
    for (std::size_t id = first; id < groups.size(); ++id) {
      if (groups[id].total() != 0) later.emplace_back(keys[id], std::move(groups[id]));
    }
    truncate(first);
    for (auto& [key, group] : later) {
      keys.admit("", "", key);
      groups.push_back(std::move(group));
    }
  }

  template <class Keys, class... Arguments>
  void add_batch(Workers workers, Keys& row_keys, Arguments&... arguments) {
    constexpr const char* function = "Grouped::accumulate";
    detail::check_columns(function, row_keys, detail::plain_scores(arguments)...);
    Undo undo(forgetter());
    Partitioner partitioner(detail::origin_of(function, row_keys), detail::size_of(row_keys), scratch);
    Buffer<std::uint32_t> heads;
    Buffer<LabelId> ids;
    const auto note_runs = [&](const auto& rows, auto block) {
      heads.resize(rows.size + 1);
      const std::size_t runs = detail::find_runs(block, heads.data());
      ids.assign(runs, no_label);
      if constexpr (is_simple) {
        if (keys.size() != 0)
          in_fours(runs, [&, id_of = keys.finder()](std::size_t i) { ids[i] = id_of(block[heads[i]]); });
      }
      for (std::size_t i = 0; i < runs; ++i) {
        if (ids[i] == no_label)
          ids[i] = keys.admit(function, "", detail::as_key<Key>(rows.site(heads[i]), block[heads[i]]));
      }
      partitioner.add_runs(ids, heads.data(), keys.size());
    };
    detail::reader_dropping(function, Absent()).read(note_runs, detail::column("keys", row_keys));
    const Partition& partition = partitioner.finish();
    if (workers.size() > 1) static_cast<void>(partition.row_at(0));  // or two of them might build it at once
    const auto add_parts = [&](const auto&... columns) {
      change_all(workers, partition.groups, [&](std::size_t part, Sum& group) { group.accumulate(columns(part)...); });
    };
    [&]<std::size_t... Place>(std::index_sequence<Place...>) {
      constexpr bool is_own = requires { detail::state_of(empty); };
      add_parts(detail::arranged<is_own, is_column<Place, Arguments...>()>(partition, arguments)...);
    }(std::index_sequence_for<Arguments...>());
    undo.dismiss();
  }

 private:
  /// Its index has a `finder` for any number of keys.
  static constexpr bool is_simple = !OwnedKey<Key>::compound && !std::same_as<Key, bool>;

  void truncate(std::size_t size) {
    keys.truncate(size);
    while (groups.size() > size) groups.pop_back();
  }
};

}  // namespace precall::detail
