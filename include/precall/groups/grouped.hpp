// An accumulator for each slice, fold, user or patient.
#pragma once

#include "precall/detail/grouping/group_state.hpp"

namespace precall {

/// Keeps one accumulator for each key, and is an accumulator itself. A key is a label, or a pair or tuple of them. A
/// group exists once it has a row that counts. A call that fails changes no group.
template <LabelType Key, Accumulator Sum>
class Grouped : public detail::Addable<Grouped<Key, Sum>> {
 public:
  using key_type = typename detail::OwnedKey<Key>::type;
  using mapped_type = Sum;

  Grouped()
    requires std::default_initializable<Sum>
      : state_{Sum()} {}

  /// Each group starts as a copy of `empty`, with its labels, bins or direction.
  explicit Grouped(Sum empty) : state_{std::move(empty)} {
    if (state_.empty.total() != 0) detail::fail("Grouped", "the accumulator that each group starts as must be empty");
  }

  Grouped(const Grouped&) = default;
  Grouped(Grouped&&) = default;  // NOLINT(*-noexcept-move-*): as its accumulator is
  ~Grouped() = default;
  Grouped& operator=(const Grouped& other) { return *this = Grouped(other); }
  Grouped& operator=(Grouped&&) = default;  // NOLINT(*-noexcept-move-*)

  /// Counts one sample: its key, and then the arguments of the accumulator's own `add`.
  template <detail::KeyFor<key_type> Value = key_type, class... Arguments>
  void add(const Value& key, Arguments&&... arguments) {
    change_one("Grouped::add", key, [&](Sum& group) { group.add(std::forward<Arguments>(arguments)...); });
  }

  /// Counts a batch, whose rows may be in any order: their keys, and then the arguments of the accumulator's own
  /// `accumulate`.
  template <InputRange Keys, class... Arguments>
    requires detail::KeyFor<detail::ValueOf<Keys>, key_type>
  void accumulate(Keys&& keys, Arguments&&... arguments) {
    state_.add_batch({}, keys, arguments...);
  }

  /// Adds a whole accumulator to one group.
  template <detail::KeyFor<key_type> Value = key_type>
  void merge(const Value& key, const Sum& more) {
    // It may be one of the groups, which move when one is added.
    if (contains(key)) change_one("Grouped::merge", key, [&more](Sum& group) { group += more; });
    else change_one("Grouped::merge", key, [copy = more](Sum& group) { group += copy; });
  }

  /// The number of groups.
  [[nodiscard]] std::size_t size() const { return state_.groups.size(); }
  /// A sorted copy of the keys.
  [[nodiscard]] std::vector<key_type> keys() const { return state_.keys.in_order(); }

  /// Whether the key has a group.
  template <detail::KeyFor<key_type> Value = key_type>
  [[nodiscard]] bool contains(const Value& key) const {
    return state_.find("Grouped::contains", key) != detail::no_label;
  }

  /// One group, valid until the next is added.
  template <detail::KeyFor<key_type> Value = key_type>
  [[nodiscard]] const Sum& at(const Value& key) const& {
    const detail::LabelId id = state_.find("Grouped::at", key);
    if (id == detail::no_label)
      detail::fail_unknown_key<key_type>("Grouped::at", detail::as_key<key_type>("Grouped::at", key), size());
    return state_.groups[id];
  }

  /// The group of a temporary is a copy.
  template <detail::KeyFor<key_type> Value = key_type>
  [[nodiscard]] Sum at(const Value& key) const&& {
    return static_cast<const Grouped&>(*this).at(key);
  }

  /// Calls `visit(key, group)` for each group, in the order of `keys()`.
  template <std::invocable<const key_type&, const Sum&> Visit>
  void for_each(Visit&& visit) const {
    for (const detail::LabelId id : state_.keys.ordered_ids()) visit(state_.keys[id], state_.groups[id]);
  }

  /// The sum of all groups.
  [[nodiscard]] Sum pooled() const {
    Sum all = state_.empty;
    for_each([&all](const key_type& /*key*/, const Sum& group) { all += group; });
    return all;
  }

  /// The sum of the groups' totals.
  [[nodiscard]] auto total() const -> decltype(std::declval<const Sum&>().total()) {
    auto all = state_.empty.total();
    for (const Sum& group : state_.groups) {
      if constexpr (CountType<decltype(all)>) all = detail::checked_sum("Grouped::total", all, group.total());
      else all += group.total();
    }
    return all;
  }

  /// Matches groups by key.
  Grouped& operator+=(const Grouped& other) {
    detail::Undo undo(state_.forgetter());
    std::vector<detail::LabelId> ids(other.size());
    for (std::size_t id = 0; id < ids.size(); ++id)
      ids[id] = state_.admit("Grouped::operator+=", other.state_.keys[id]);
    state_.change_all({}, ids, [&other](std::size_t id, Sum& group) { group += other.state_.groups[id]; });
    undo.dismiss();
    return *this;
  }

  /// The same keys, with equal groups.
  friend bool operator==(const Grouped& a, const Grouped& b) {
    bool same = a.size() == b.size();
    for (std::size_t id = 0; same && id < a.size(); ++id)
      same = b.contains(a.state_.keys[id]) && a.state_.groups[id] == b.at(a.state_.keys[id]);
    return same;
  }

 private:
  friend struct detail::Access;

  /// An accumulator's own call already succeeds or changes nothing.
  template <class Value, class Change>
  void change_one(const char* function, const Value& key, const Change& change) {
    detail::Undo undo(state_.forgetter());
    const detail::LabelId id = state_.admit(function, key);
    if (id == size()) state_.groups.push_back(state_.empty);
    change(state_.groups[id]);
    if (state_.groups[id].total() != 0) undo.dismiss();
  }

  detail::GroupState<key_type, Sum> state_;
};

namespace detail {

template <class Keys, class Sum>
using GroupedFor = Grouped<typename OwnedKey<ValueOf<Keys>>::type, Sum>;

}  // namespace detail

/// The groups of one batch: its keys, the empty accumulator that each group starts as, and the arguments of its
/// `accumulate`.
template <InputRange Keys, Accumulator Sum, class... Arguments>
[[nodiscard]] detail::GroupedFor<Keys, Sum> by_group(Keys&& keys, Sum empty, Arguments&&... arguments) {
  detail::GroupedFor<Keys, Sum> groups(std::move(empty));
  groups.accumulate(keys, arguments...);
  return groups;
}

}  // namespace precall
