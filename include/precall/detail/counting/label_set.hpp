// The labels of a matrix: learned from the data, or declared.
#pragma once

#include "precall/core/limits.hpp"
#include "precall/detail/counting/label_index.hpp"

namespace precall::detail {

/// With `BothBools`, it always has `false` and `true`.
template <class Label, bool BothBools = false>
class LabelSet {
 public:
  /// Forgets all but the first labels.
  void truncate(std::size_t kept) {
    while (size() > kept) index_.pop_back();
  }

  /// A function that forgets the labels learned from now on.
  auto restorer() {
    return [this, kept = size()] { truncate(kept); };
  }

  LabelSet() { complete_bool(); }

  template <LabelRange<Label> Labels>
  LabelSet(const char* function, Labels& labels) {
    if (detail::size_of(labels) != unknown_size) check_limit(function, detail::size_of(labels));
    detail::for_each_value(function, labels, [&](const auto& value) {
      const auto label = detail::as_label<Label>(function, "a declared label", value);
      if (find(label) != no_label) detail::fail(function, "the label ", detail::describe(label), " is declared twice");
      learn(function, label);
    });
    complete_bool();
    *declared_ = true;
  }

  /// The labels 0 to `count` − 1, declared.
  static LabelSet numbered(const char* function, std::size_t count) {
    check_limit(function, count);
    LabelSet labels;
    if constexpr (!std::same_as<Label, bool>) labels.index_.reserve(count);
    for (std::size_t i = 0; i < count; ++i) labels.index_.push_back(exact_cast<Label>(function, "a label", i));
    *labels.declared_ = true;
    return labels;
  }

  /// The same labels, with the same ids.
  friend bool operator==(const LabelSet& a, const LabelSet& b) {
    bool same = a.size() == b.size();
    for (std::size_t id = 0; same && id < a.size(); ++id) same = a[id] == b[id];
    return same;
  }

  [[nodiscard]] bool declared() const { return *declared_; }
  [[nodiscard]] std::size_t size() const { return index_.size(); }
  [[nodiscard]] decltype(auto) operator[](std::size_t id) const { return index_[id]; }
  [[nodiscard]] LabelId find(const Viewed<Label>& label) const { return index_.find(label); }

  /// A function from any value to its id, or to `no_label` if it is not one of the labels. It reports no error, so it
  /// is small enough for a hot loop. There must be a label, and it is valid until the next is learned.
  [[nodiscard]] auto finder() const { return Finder<decltype(index_.finder())>{index_.finder()}; }

  /// The id of a value of another type, or `no_label`.
  template <LabelFor<Label> Value>
  [[nodiscard]] LabelId find_value(const Value& value) const {
    return detail::is_label<Label>(value) ? find(detail::as_label<Label>("", "", value)) : no_label;
  }

  /// Whether a row with this value would be accepted.
  template <FitsWord Value>
  [[nodiscard]] bool accepts(Value value) const {
    return declared() ? find_value(value) != no_label : detail::is_label<Label>(value);
  }

  /// The id of a label that a user asks about.
  template <LabelFor<Label> Value>
  [[nodiscard]] LabelId existing(Site site, const char* what, const Value& value) const {
    const auto label = detail::as_label<Label>(site, what, value);
    const LabelId id = std::same_as<Label, bool> || size() == 0 ? find(label) : index_.finder()(label);
    if (id == no_label) fail_unknown(site, what, label);
    return id;
  }

  /// The same, but `no_label` for the other class of a two-class problem in which only one has occurred: beside one
  /// learned label, another enum, or another of −1, 0 and 1.
  template <LabelFor<Label> Value>
  [[nodiscard]] LabelId existing_or_quiet(Site site, const char* what, const Value& value) const {
    if (size() == 1 && !declared()) {
      const auto label = detail::as_label<Label>(site, what, value);
      if (may_be_binary(label) && may_be_binary(index_[0])) return find(label);
    }
    return existing(site, what, value);
  }

  /// The id of a label in a row, which is learned if it is new and that is allowed.
  template <LabelFor<Label> Value>
  PRECALL_NOINLINE LabelId admit(Site site, const char* what, const Value& value) {
    const auto label = detail::as_label<Label>(site, what, value);
    const LabelId id = find(label);
    return id != no_label ? id : admit_new(site, what, label);
  }

  /// The checks of `admit`, for a row that counts for nothing and so teaches nothing.
  template <LabelFor<Label> Value>
  PRECALL_COLD void validate(Site site, const char* what, const Value& value) const {
    if (declared()) static_cast<void>(existing(site, what, value));
    else static_cast<void>(detail::as_label<Label>(site, what, value));
  }

  /// In the order declared, or else sorted.
  [[nodiscard]] std::vector<Label> in_order() const {
    std::vector<Label> labels;
    labels.reserve(size());
    for (const LabelId id : ordered_ids()) labels.push_back(index_[id]);
    return labels;
  }

  [[nodiscard]] PRECALL_NOINLINE std::vector<LabelId> ordered_ids() const {
    std::vector<LabelId> ids(size());
    for (std::size_t id = 0; id < size(); ++id) ids[id] = static_cast<LabelId>(id);
    const auto before = [this](LabelId a, LabelId b) { return index_[a] < index_[b]; };
    if (!declared() && !std::is_sorted(ids.begin(), ids.end(), before)) std::sort(ids.begin(), ids.end(), before);
    return ids;
  }

 private:
  template <class IndexFinder>
  struct Finder {
    IndexFinder id_of;

    template <class Value>
    PRECALL_INLINE LabelId operator()(const Value& value) const {
      if constexpr (Number<Label> && !(FitsWord<Value> && std::same_as<Value, Label>))
        return fits<Label>(detail::as_number(value)) ? id_of(static_cast<Label>(detail::as_number(value))) : no_label;
      else if constexpr (std::is_pointer_v<Value>) return value == nullptr ? no_label : id_of(value);
      else return id_of(value);
    }
  };

  static bool may_be_binary([[maybe_unused]] const Viewed<Label>& label) {
    if constexpr (Number<Label>) return compare(label, -1) >= 0 && compare(label, 1) <= 0;
    else return std::is_enum_v<Label>;
  }

  static void check_limit(const char* function, std::size_t count) {
    if (count > max_labels) fail(function, "there are ", count, " labels, but the limit is ", max_labels);
  }

  void complete_bool() {
    if constexpr (BothBools) index_.complete();
  }

  LabelId learn(Site site, const Viewed<Label>& label) {
    if (size() == max_labels) fail(site, "there can be at most ", max_labels, " labels");
    index_.push_back(label);
    return static_cast<LabelId>(size() - 1);
  }

  LabelId admit_new(Site site, const char* what, const Viewed<Label>& label) {
    if (declared()) fail_unknown(site, what, label);
    return learn(site, label);
  }

  [[noreturn]] PRECALL_COLD void fail_unknown(Site site, const char* what, const Viewed<Label>& label) const {
    detail::fail(site, what, " is ", detail::describe(label), ", which is unknown; labels ",
                 declared() ? "declared: " : "seen: ", detail::describe_all(index_));
  }

  LabelIndex<Label> index_;
  ResetOnMove<bool> declared_;
};

template <class Label>
using MatrixLabels = LabelSet<Label, std::same_as<Label, bool>>;

}  // namespace precall::detail
