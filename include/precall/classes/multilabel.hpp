// Counts for classifiers that may give a sample any number of labels.
#pragma once

#include <initializer_list>

#include "precall/classes/class_table.hpp"
#include "precall/detail/tables/multilabel_state.hpp"
#include "precall/metrics/metric.hpp"

namespace precall {

/// The labels of one sample. Flags of `bool` are not that: they go through `row_major`.
template <class T, class Label>
concept LabelList =
    LabelRange<T, Label> && !std::same_as<detail::ValueOf<T>, bool> && !detail::Text<std::remove_cvref_t<T>>;

/// With `Count = double` it takes weights. A call that fails leaves it as it was.
template <LabelType Label = std::size_t, CountType Count = std::uint64_t>
class MultilabelCounts : public detail::Addable<MultilabelCounts<Label, Count>> {
 public:
  using label_type = detail::Owned<Label>;
  using count_type = Count;

  /// The labels 0 to `count` − 1.
  template <std::integral Size>
    requires std::integral<Label>
  explicit MultilabelCounts(Size count)
      : state_{detail::LabelSet<Label>::numbered(
            name, detail::exact_cast<std::size_t>(name, "the number of labels", count))} {}

  template <LabelRange<label_type> Labels>
  explicit MultilabelCounts(Labels&& labels) : state_{{name, labels}} {}
  MultilabelCounts(std::initializer_list<detail::Viewed<Label>> labels) : state_{{name, labels}} {}

  /// Counts one sample, given the labels predicted for it and its true ones.
  template <LabelList<label_type> Predicted = std::initializer_list<label_type>,
            LabelList<label_type> Truth = std::initializer_list<label_type>, detail::NumberLike Amount = Count>
  void add(Predicted&& predicted, Truth&& truth, const Amount& times = 1) {
    constexpr const char* function = "MultilabelCounts::add";
    state_.read_lists(function, predicted, truth);
    state_.tally->add(function, state_.sample, detail::checked_amount<Count>(function, times));
  }

  /// Counts a batch given as two ranges of such lists. Weights may follow, and then an `Ignore`, which drops the
  /// samples whose truth lists its label.
  template <InputRange Predicted, InputRange Truth, class... Options>
    requires LabelList<const detail::ValueOf<Predicted>, label_type> &&
             LabelList<const detail::ValueOf<Truth>, label_type> && RowOptionsFor<Count, Options...>
  void accumulate(Predicted&& predicted, Truth&& truth, Options&&... options) {
    const auto ignored =
        state_.template ignored_lists<detail::Owned<detail::ValueOf<const detail::ValueOf<Truth>>>>(options...);
    state_.add_batch(detail::reader_dropping(state_.accumulate_name, ignored, options...),
                     detail::column_of_lists("predicted", predicted), detail::column_of_lists("truth", truth),
                     [this](detail::Site site, const auto& p, const auto& t) { state_.read_lists(site, p, t); });
  }

  /// The same for two pairs of iterators.
  template <class Predicted, class PredictedEnd, class Truth, class TruthEnd, class... Options>
    requires InputRange<detail::Between<Predicted, PredictedEnd>> && InputRange<detail::Between<Truth, TruthEnd>>
  void accumulate(Predicted predicted_first, PredictedEnd predicted_last, Truth truth_first, TruthEnd truth_last,
                  Options&&... options) {
    accumulate(detail::Between(std::move(predicted_first), predicted_last),
               detail::Between(std::move(truth_first), truth_last), options...);
  }

  /// Counts a batch given as two tables of 0 and 1, with a column for each label in order. Weights may follow, and then
  /// an `Ignore`, which drops the single entries whose truth is its value.
  template <class P, class PredictedLabel, class T, class TruthLabel, class... Options>
    requires RowOptionsFor<Count, Options...>
  void accumulate(const ClassTable<P, PredictedLabel>& predicted, const ClassTable<T, TruthLabel>& truth,
                  Options&&... options) {
    detail::state_of(predicted).check_columns_are(state_.accumulate_name, "predicted", state_.labels);
    detail::state_of(truth).check_columns_are(state_.accumulate_name, "truth", state_.labels);
    const auto ignored = detail::ignored_entries<T>(state_.accumulate_name, options...);
    state_.add_batch(
        detail::reader_dropping(state_.accumulate_name, detail::Absent(), options...),
        detail::table_column("predicted", predicted), detail::table_column("truth", truth),
        [&](detail::Site site, StridedView<P> p, StridedView<T> t) { state_.sample.read_flags(site, p, t, ignored); });
  }

  /// One label's counts.
  template <LabelFor<label_type> Value = label_type>
  [[nodiscard]] BasicCounts<Count> counts(const Value& label) const {
    return state_.tally->counts(state_.labels.existing("MultilabelCounts::counts", "the label", label));
  }

  [[nodiscard]] std::vector<BasicCounts<Count>> counts_by_label() const {
    std::vector<BasicCounts<Count>> all(state_.labels.size());
    for (std::size_t id = 0; id < all.size(); ++id) all[id] = state_.tally->counts(id);
    return all;
  }

  [[nodiscard]] std::vector<label_type> labels() const { return state_.labels.in_order(); }
  /// The number of samples, or their weight.
  [[nodiscard]] Count total() const { return state_.tally->total(); }

  /// Calls `visit(counts, samples)` for each way that a sample's own labels have come out.
  template <std::invocable<const Counts&, const Count&> Visit>
  void for_each_outcome(const Visit& visit) const {
    for (const auto& [c, samples] : state_.tally->outcomes()) {
      const Counts outcome{c[0], c[1], c[2], state_.labels.size() - c[0] - c[1] - c[2] - c[3]};
      visit(outcome, samples);
    }
  }

  MultilabelCounts& operator+=(const MultilabelCounts& other) {
    constexpr const char* function = "MultilabelCounts::operator+=";
    if (state_.labels != other.state_.labels)
      detail::fail(function, "the labels differ: ", detail::describe_all(labels()), " against ",
                   detail::describe_all(other.labels()));
    state_.tally->merge(function, *other.state_.tally);
    return *this;
  }

  friend bool operator==(const MultilabelCounts& a, const MultilabelCounts& b) {
    return a.state_.labels == b.state_.labels && a.counts_by_label() == b.counts_by_label() &&
           a.state_.tally->outcomes() == b.state_.tally->outcomes();
  }

 private:
  friend struct detail::Access;

  static constexpr const char* name = "MultilabelCounts";

  detail::MultilabelState<label_type, Count> state_;
};

/// The mean over samples of `metric` of each one's own labels.
template <DirectedMetric Judged, class Label, CountType Count>
[[nodiscard]] double per_sample_average(const Judged& metric, const MultilabelCounts<Label, Count>& counts,
                                        IfUndefined if_undefined = IfUndefined::worst) {
  detail::MetricMean mean(metric, if_undefined);
  counts.for_each_outcome(
      [&](const Counts& outcome, Count samples) { mean.add(metric.formula(outcome), static_cast<double>(samples)); });
  return mean.value();
}

/// The share of samples with every label right.
template <class Label, CountType Count>
[[nodiscard]] double subset_accuracy(const MultilabelCounts<Label, Count>& counts) {
  return precall::per_sample_average(
      make_metric<Better::higher>("subset_accuracy", [](const WeightedCounts& c) { return c.fp + c.fn == 0; }, {0, 1}),
      counts);
}

/// The share of all decisions, one for each sample and label, that are wrong.
template <class Label, CountType Count>
[[nodiscard]] double hamming_loss(const MultilabelCounts<Label, Count>& counts) {
  detail::Mean wrong;
  counts.for_each_outcome(
      [&, labels = static_cast<double>(detail::state_of(counts).labels.size())](const Counts& c, Count samples) {
        const auto decisions = static_cast<double>(c.total());
        if (decisions != 0)
          wrong.add(static_cast<double>(c.fp + c.fn) / decisions, static_cast<double>(samples) * (decisions / labels));
      });
  return wrong.value();
}

}  // namespace precall
