// How often each label was predicted for each true label.
#pragma once

#include <initializer_list>

#include "precall/detail/counting/counting.hpp"

namespace precall {

/// A cell that is not zero. Its labels are positions in `labels()`.
template <CountType Count>
struct MatrixEntry {
  std::size_t predicted = 0;
  std::size_t truth = 0;
  Count count = 0;

  friend bool operator==(const MatrixEntry&, const MatrixEntry&) = default;
};

/// Counts pairs of predicted and true labels. With `Count = double` it takes weights.
/// A call that fails leaves the matrix as it was.
template <LabelType Label, CountType Count = std::uint64_t>
class ConfusionMatrix : public detail::Addable<ConfusionMatrix<Label, Count>> {
 public:
  using label_type = detail::Owned<Label>;
  using count_type = Count;

  /// Learns its labels from the data.
  ConfusionMatrix() = default;

  /// Has exactly these labels, in this order. Any other label is an error.
  template <LabelRange<label_type> Labels>
  explicit ConfusionMatrix(Labels&& labels) : state_{{"ConfusionMatrix", labels}, {}} {}
  ConfusionMatrix(std::initializer_list<detail::Viewed<Label>> labels) : state_{{"ConfusionMatrix", labels}, {}} {}

  ConfusionMatrix(const ConfusionMatrix&) = default;
  ConfusionMatrix(ConfusionMatrix&& other) noexcept
      : state_{std::move(other.state_.labels), std::exchange(other.state_.cells, {}),
               std::exchange(other.state_.total, 0), std::move(other.state_.ignored)} {}
  ~ConfusionMatrix() = default;

  ConfusionMatrix& operator=(ConfusionMatrix other) noexcept {
    state_ = std::move(other.state_);
    return *this;
  }

  /// Counts one sample, `times` times or with that weight.
  template <LabelFor<label_type> Predicted = label_type, LabelFor<label_type> Truth = label_type,
            detail::NumberLike Amount = Count>
  PRECALL_INLINE void add(const Predicted& predicted, const Truth& truth, const Amount& times = 1) {
    constexpr const char* function = "ConfusionMatrix::add";
    const auto count = detail::checked_amount<Count>(function, times);
    if (!state_.cells.empty()) [[likely]] {
      const auto id_of = state_.labels.finder();
      const detail::Cell<Count> known{id_of(predicted), id_of(truth), count};
      if (state_.cells.has_place_for(known)) [[likely]] {
        state_.total = detail::checked_sum(function, state_.total, count);
        state_.cells.add(known);
        return;
      }
    }
    add_with_checks(function, predicted, truth, count);
  }

  /// Counts a batch. Weights, then an `Ignore`, may follow.
  template <LabelRange<label_type> Predicted = std::initializer_list<label_type>,
            LabelRange<label_type> Truth = std::initializer_list<label_type>, class... Options>
    requires RowOptionsFor<Count, Options...>
  void accumulate(Predicted&& predicted, Truth&& truth, Options&&... options) {
    detail::count_rows("ConfusionMatrix::accumulate", state_, predicted, truth, options...);
  }

  template <class Predicted, class PredictedEnd, class Truth, class TruthEnd, class... Options>
    requires LabelRange<detail::Between<Predicted, PredictedEnd>, label_type> &&
             LabelRange<detail::Between<Truth, TruthEnd>, label_type> && RowOptionsFor<Count, Options...>
  void accumulate(Predicted predicted_first, PredictedEnd predicted_last, Truth truth_first, TruthEnd truth_last,
                  Options&&... options) {
    accumulate(detail::Between(std::move(predicted_first), predicted_last),
               detail::Between(std::move(truth_first), truth_last), options...);
  }

  /// Counts each row's best class in a table of scores. A learning matrix gains all of the table's classes.
  template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
    requires RowOptionsFor<Count, Options...> && LabelFor<typename Scores::label_type, label_type>
  void accumulate(const Scores& scores, Truth&& truth, Options&&... options) {
    detail::BestClasses<Scores>::count("ConfusionMatrix::accumulate", state_, scores, truth, options...);
  }

  // clang-format off
  PRECALL_REFUSE_WRAPPED(accumulate, );
  template <InputRange Predicted, InputRange Truth, class... Options> requires(!RowOptionsFor<Count, Options...>)
  void accumulate(Predicted&&, Truth&&, Options&&...) = delete;  // weights need Count = double; Ignore goes last
  template <class Predicted, class Truth> requires(!LabelFor<Predicted, label_type> || !LabelFor<Truth, label_type>)
  void add(const Predicted&, const Truth&) = delete;  // needs two labels of the same kind; ranges go to accumulate
  // clang-format on

  /// Keeps a label out of averages and reports for as long as it has no true rows, as `Ignore` does. It is for callers
  /// who drop those rows themselves. A value that no label could have is passed over.
  template <LabelFor<label_type> Value = label_type>
  void mark_ignored(const Value& label) {
    state_.mark_ignored(label);
  }

  /// One label against the rest.
  template <LabelFor<label_type> Value = label_type>
  [[nodiscard]] BasicCounts<Count> counts(const Value& label) const {
    return state_.cells.counts(state_.labels.existing_or_quiet("ConfusionMatrix::counts", "the label", label), total());
  }

  /// The counts of every label, in the order of `labels()`.
  [[nodiscard]] std::vector<BasicCounts<Count>> counts_by_label() const {
    std::vector<BasicCounts<Count>> all;
    all.reserve(state_.labels.size());
    for (const detail::LabelId id : state_.labels.ordered_ids()) all.push_back(state_.cells.counts(id, total()));
    return all;
  }

  template <LabelFor<label_type> Predicted = label_type, LabelFor<label_type> Truth = label_type>
  [[nodiscard]] Count cell(const Predicted& predicted, const Truth& truth) const {
    constexpr const char* function = "ConfusionMatrix::cell";
    const detail::LabelId predicted_id = state_.labels.existing_or_quiet(function, detail::the_prediction, predicted);
    return state_.cells.at(predicted_id, state_.labels.existing_or_quiet(function, detail::the_truth, truth));
  }

  /// The cells that are not zero, ordered by truth and then by prediction.
  [[nodiscard]] std::vector<MatrixEntry<Count>> entries() const {
    const std::vector<detail::LabelId> ids = state_.labels.ordered_ids();
    std::vector<std::size_t> position(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) position[ids[i]] = i;
    std::vector<MatrixEntry<Count>> all;
    state_.cells.for_each([&](const auto& c) { all.push_back({position[c.predicted], position[c.truth], c.count}); });
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
      return std::pair(a.truth, a.predicted) < std::pair(b.truth, b.predicted);
    });
    return all;
  }

  /// A copy of the labels: in the order declared, or else sorted.
  [[nodiscard]] std::vector<label_type> labels() const { return state_.labels.in_order(); }
  [[nodiscard]] bool has_declared_labels() const { return state_.labels.declared(); }
  [[nodiscard]] Count total() const { return state_.total; }
  /// Every label that was given to `Ignore` or `mark_ignored`, sorted.
  [[nodiscard]] std::vector<label_type> ignored_labels() const { return state_.ignored.in_order(); }

  /// Matches labels by value. A learning matrix gains all of `other`'s labels; a declared one refuses any other that
  /// occurs there. What either side ignored stays ignored.
  ConfusionMatrix& operator+=(const ConfusionMatrix& other) {
    constexpr const char* function = "ConfusionMatrix::operator+=";
    detail::Undo undo(state_.labels.restorer());
    std::vector<detail::LabelId> ids(other.state_.labels.size());
    for (detail::LabelId id = 0; id < ids.size(); ++id) {
      if (!has_declared_labels() || other.occurs(id))
        ids[id] = state_.labels.admit(function, "a label", other.state_.labels[id]);
    }
    detail::Undo ignored_undo(state_.ignored.restorer());
    for (std::size_t id = 0; id < other.state_.ignored.size(); ++id) mark_ignored(other.state_.ignored[id]);
    const Count new_total = detail::checked_sum(function, total(), other.total());
    if (!state_.cells.is_square_for(state_.labels.size()))
      state_.cells.reserve(state_.labels.size(), other.state_.cells.occupied());
    state_.cells.add(other.state_.cells, ids);
    state_.total = new_total;
    undo.dismiss();
    ignored_undo.dismiss();
    return *this;
  }

  /// The same labels in the same order, the same cells, and the same of those labels kept out of averages.
  friend bool operator==(const ConfusionMatrix& a, const ConfusionMatrix& b) {
    return a.labels() == b.labels() && a.entries() == b.entries() &&
           a.state_.ignored_positions() == b.state_.ignored_positions();
  }

 private:
  friend struct detail::Access;

  [[nodiscard]] bool occurs(detail::LabelId id) const {
    const BasicCounts<Count> c = state_.cells.counts(id, total());
    return c.tp + c.fp + c.fn != 0;
  }

  template <class Predicted, class Truth>
  PRECALL_NOINLINE void add_with_checks(const char* function, const Predicted& predicted, const Truth& truth,
                                        Count count) {
    detail::Change change(function, state_);
    change.add_row(function, predicted, truth, count);
    change.commit();
  }

  detail::MatrixState<label_type, Count> state_;
};

namespace detail {

/// Mixed signs meet in a signed type, where their common type would refuse every negative label.
template <class A, class B>
struct CommonLabel : std::common_type<Owned<A>, Owned<B>> {};

template <std::integral A, std::integral B>
  requires(std::is_unsigned_v<std::common_type_t<A, B>> && std::is_signed_v<A> != std::is_signed_v<B>)
struct CommonLabel<A, B> : std::type_identity<std::int64_t> {};

template <class Predicted, class Truth, class... Options>
using MatrixFor = ConfusionMatrix<typename CommonLabel<ValueOf<Predicted>, ValueOf<Truth>>::type, CountFor<Options...>>;

}  // namespace detail

/// The matrix of one batch. Weights, then an `Ignore`, may follow. Text of any kind becomes `std::string`.
template <InputRange Predicted, InputRange Truth, class... Options>
  requires RowOptions<Options...>
[[nodiscard]] detail::MatrixFor<Predicted, Truth, Options...> confusion_matrix(Predicted&& predicted, Truth&& truth,
                                                                               Options&&... options) {
  detail::MatrixFor<Predicted, Truth, Options...> matrix;
  matrix.accumulate(predicted, truth, options...);
  return matrix;
}

// clang-format off
template <InputRange Predicted, class Truth> requires(!detail::UntypedImage<Truth> && !requires { typename detail::MatrixFor<Predicted, Truth>; })
void confusion_matrix(Predicted&&, Truth&&) = delete;  // needs two ranges of labels of the same kind
PRECALL_REFUSE_WRAPPED(confusion_matrix, );
// clang-format on

}  // namespace precall
