// Counts for classifiers that may give a sample any number of labels.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>
#include <vector>

#include "precall/core/row_options.hpp"
#include "precall/detail/tables/multilabel_tally.hpp"
#include "precall/metrics/metric.hpp"

namespace precall {

/// The labels of one sample. Flags of `bool` are not that: they go through `row_major`.
template <class T, class Label>
concept LabelList =
    LabelRange<T, Label> && !std::same_as<detail::ValueOf<T>, bool> && !detail::Text<std::remove_cvref_t<T>>;

/// With `Count = double` it takes weights. A call that fails leaves it as it was.
template <LabelType Label = std::size_t, CountType Count = std::uint64_t>
class MultilabelCounts {
 public:
  using label_type = detail::Owned<Label>;
  using count_type = Count;

  /// The labels 0 to `count` − 1.
  template <std::integral Size>
    requires std::integral<Label>
  explicit MultilabelCounts(Size count)
      : labels_(detail::LabelSet<Label>::numbered(
            name, detail::exact_cast<std::size_t>(name, "the number of labels", count))) {}

  template <LabelRange<label_type> Labels>
  explicit MultilabelCounts(Labels&& labels) : labels_(name, labels) {}
  MultilabelCounts(std::initializer_list<detail::Viewed<Label>> labels) : labels_(name, labels) {}

  /// Counts one sample, given the labels predicted for it and its true ones.
  template <LabelList<label_type> Predicted = std::initializer_list<label_type>,
            LabelList<label_type> Truth = std::initializer_list<label_type>, detail::NumberLike Amount = Count>
  void add(Predicted&& predicted, Truth&& truth, const Amount& times = 1) {
    read_lists("MultilabelCounts::add", predicted, truth);
    tally_->add("MultilabelCounts::add", sample_, times);
  }

  /// Counts a batch given as two ranges of such lists. Weights may follow.
  template <InputRange Predicted, InputRange Truth, NumberRange... Weights>
    requires LabelList<const detail::ValueOf<Predicted>, label_type> &&
             LabelList<const detail::ValueOf<Truth>, label_type> && RowOptionsFor<Count, Weights...>
  void accumulate(Predicted&& predicted, Truth&& truth, Weights&&... weights) {
    detail::check_columns(accumulate_name, weights...);
    count_batch(detail::column_of_lists("predicted", predicted), detail::column_of_lists("truth", truth),
                detail::weight_column(weights...),
                [this](detail::Site site, const auto& p, const auto& t) { this->read_lists(site, p, t); });
  }

  /// Counts a batch given as two tables of 0 and 1, with a column for each label in order. Weights may follow.
  template <class P, class PredictedLabel, class T, class TruthLabel, NumberRange... Weights>
    requires RowOptionsFor<Count, Weights...>
  void accumulate(const ClassTable<P, PredictedLabel>& predicted, const ClassTable<T, TruthLabel>& truth,
                  Weights&&... weights) {
    check_table("predicted", predicted);
    check_table("truth", truth);
    detail::check_columns(accumulate_name, weights...);
    const detail::RowNumbers predicted_rows(predicted.rows());
    const detail::RowNumbers truth_rows(truth.rows());
    count_batch(detail::column("predicted", predicted_rows), detail::column("truth", truth_rows),
                detail::weight_column(weights...), [&](detail::Site site, std::size_t i, std::size_t) {
                  sample_.read_flags(site, predicted.row_at(i), truth.row_at(i));
                });
  }

  template <LabelFor<label_type> Value = label_type>
  [[nodiscard]] BasicCounts<Count> counts(const Value& label) const {
    return tally_->counts(labels_.existing("MultilabelCounts::counts", "the label", label));
  }

  [[nodiscard]] std::vector<BasicCounts<Count>> counts_by_label() const {
    std::vector<BasicCounts<Count>> all(labels_.size());
    for (std::size_t id = 0; id < all.size(); ++id) all[id] = tally_->counts(id);
    return all;
  }

  [[nodiscard]] std::vector<label_type> labels() const { return labels_.in_order(); }
  /// The number of samples, or their weight.
  [[nodiscard]] Count total() const { return tally_->total(); }

  /// Calls `visit(counts, samples)` for each way that a sample's own labels have come out.
  template <std::invocable<const Counts&, const Count&> Visit>
  void for_each_outcome(const Visit& visit) const {
    for (const auto& [c, samples] : tally_->outcomes()) {
      const Counts outcome{c[0], c[1], c[2], labels_.size() - c[0] - c[1] - c[2]};
      visit(outcome, samples);
    }
  }

  MultilabelCounts& operator+=(const MultilabelCounts& other) {
    constexpr const char* function = "MultilabelCounts::operator+=";
    if (labels_ != other.labels_)
      detail::fail(function, "the labels differ: ", detail::describe_all(labels()), " against ",
                   detail::describe_all(other.labels()));
    tally_->merge(function, *other.tally_);
    return *this;
  }

  friend MultilabelCounts operator+(MultilabelCounts left, const MultilabelCounts& right) {
    left += right;
    return left;
  }

  friend bool operator==(const MultilabelCounts& a, const MultilabelCounts& b) {
    return a.labels_ == b.labels_ && a.counts_by_label() == b.counts_by_label() &&
           a.tally_->outcomes() == b.tally_->outcomes();
  }

 private:
  friend struct detail::Codec<MultilabelCounts>;

  static constexpr const char* name = "MultilabelCounts";
  static constexpr const char* accumulate_name = "MultilabelCounts::accumulate";

  template <class Predicted, class Truth>
  void read_lists(detail::Site site, Predicted& predicted, Truth& truth) {
    sample_.clear();
    const auto read = [&](const char* what, auto& list, std::uint32_t side) {
      detail::for_each_value(site.function, list, [&](const auto& label) {
        const detail::LabelId id = labels_.existing(site, what, label);
        if (!sample_.note(id, side))
          detail::fail(site, what, " lists ", detail::describe(labels_[id]),
                       " twice; flags of 0 and 1 go through row_major");
      });
    };
    read(detail::the_prediction, predicted, detail::Mention::predicted);
    read(detail::the_truth, truth, detail::Mention::actual);
  }

  template <class Value, class Name>
  void check_table(const char* what, const ClassTable<Value, Name>& table) const {
    if (table.classes() != labels_.size())
      detail::fail(accumulate_name, what, " has ", table.classes(), " columns for ", labels_.size(), " labels");
    static_assert(LabelFor<Name, label_type> || std::same_as<Name, std::size_t>,
                  "precall: a table's classes must be labels of the same kind, or just their number");
    for (std::size_t id = 0; !table.numbered() && id < labels_.size(); ++id) {
      if constexpr (LabelFor<Name, label_type>) {
        if (labels_.existing(accumulate_name, "a column", table.label_set()[id]) == id) continue;
      }
      detail::fail(accumulate_name, "the columns of ", what, " are not in the order of the labels");
    }
  }

  template <class Predicted, class Truth, class Weights, class ReadRow>
  void count_batch(Predicted&& predicted, Truth&& truth, Weights&& weights, const ReadRow& read_row) {
    detail::MultilabelTally<Count> batch(labels_.size());

    const auto count_block = [&](detail::Site start, auto p, auto t, auto w) {
      for (std::size_t i = 0; i < t.size(); ++i) {
        const detail::Site site(start.function, start.row + i);
        read_row(site, p[i], t[i]);
        batch.add(site, sample_, w[i]);
      }
    };
    detail::for_each_block(accumulate_name, count_block, predicted, truth, weights);
    tally_->merge(accumulate_name, std::move(batch));
  }

  detail::LabelSet<label_type> labels_;
  detail::ResetOnMove<detail::MultilabelTally<Count>> tally_{detail::MultilabelTally<Count>(labels_.size())};
  detail::Mentions sample_{labels_.size()};  // scratch, kept so that `add` need not allocate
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
  return precall::per_sample_average(
      make_metric<Better::lower>("hamming_loss",
                                 [](const WeightedCounts& c) { return detail::ratio(c.fp + c.fn, c.total()); }, {0, 1}),
      counts);
}

}  // namespace precall
