// Each class's scores against the rest, for a stream of tables.
#pragma once

#include <initializer_list>

#include "precall/classes/class_areas.hpp"
#include "precall/classes/layouts.hpp"
#include "precall/streams/bounds.hpp"

namespace precall {

/// Keeps a `ScoreCollector` or a `ScoreHistogram` for each class. Logits are kept as probabilities. Bad input leaves it
/// as it was.
template <Sweepable Sum, LabelType Label = std::size_t>
  requires Accumulator<Sum>
class PerClass : public detail::Addable<PerClass<Sum, Label>> {
 public:
  using label_type = detail::Owned<Label>;
  using count_type = typename Sum::count_type;

  /// `classes` is their number, or a range of their labels in column order. Each starts as a copy of `empty`.
  template <detail::Classes Classes>
  explicit PerClass(Classes&& classes, const Sum& empty = Sum())
      : state_{detail::label_set_of<label_type>("PerClass", classes, [](std::size_t /*count*/) {}), {}} {
    if (empty.total() != 0) detail::fail("PerClass", "the accumulator that each class starts as must be empty");
    state_.sums.assign(state_.labels.size(), empty);
  }

  /// Counts one sample, given its scores and its true class.
  template <NumberRange Scores = std::initializer_list<typename Sum::score_type>, LabelFor<label_type> Truth>
  void add(Scores&& scores, const Truth& truth) {
    const auto table = precall::row_major(scores, size());
    count("PerClass::add", table, std::array{state_.labels.existing("PerClass::add", detail::the_truth, truth)});
  }

  /// Counts a table with its truth: a range of classes, or a table of 0 and 1. `RowOptions` may follow.
  template <TableType Scores, detail::TruthOfTable<Scores> Truth, class... Options>
    requires RowOptionsFor<count_type, Options...>
  void accumulate(const Scores& scores, Truth&& truth, Options&&... options) {
    count("PerClass::accumulate", scores, truth, options...);
  }

  /// The number of classes.
  [[nodiscard]] std::size_t size() const { return state_.sums.size(); }
  /// A copy of their labels, in column order.
  [[nodiscard]] std::vector<label_type> labels() const { return state_.labels.in_order(); }
  /// The number of samples, or their weight.
  [[nodiscard]] count_type total() const { return *state_.total; }

  /// One class against the rest. It stands wherever a sweep does, as in `best(each.at(label), f1)`.
  template <LabelFor<label_type> Value = label_type>
  [[nodiscard]] const Sum& at(const Value& label) const& {
    return state_.sums[state_.labels.existing("PerClass::at", "the class", label)];
  }

  /// That of a temporary is a copy.
  template <LabelFor<label_type> Value = label_type>
  [[nodiscard]] Sum at(const Value& label) const&& {
    return static_cast<const PerClass&>(*this).at(label);
  }

  PerClass& operator+=(const PerClass& other) {
    constexpr const char* function = "PerClass::operator+=";
    if (state_.labels != other.state_.labels)
      detail::fail(function, "the classes differ: ", detail::describe_all(labels()), " against ",
                   detail::describe_all(other.labels()));
    const count_type new_total = detail::checked_sum(function, total(), other.total());
    detail::Undo undo(detail::restorer_of_all(size(), [this](std::size_t place) { return &state_.sums[place]; }));
    for (std::size_t place = 0; place < size(); ++place) state_.sums[place] += other.state_.sums[place];
    undo.dismiss();
    *state_.total = new_total;
    return *this;
  }

  friend bool operator==(const PerClass& a, const PerClass& b) {
    return a.state_.labels == b.state_.labels && a.state_.sums == b.state_.sums;
  }

 private:
  friend struct detail::Access;

  /// Everything is checked first, since copying a thousand histograms to undo a batch would cost far more than the
  /// batch.
  template <class Scores, class Truth, class... Options>
  void count(const char* function, const Scores& scores, Truth&& truth, Options&... options) {
    using namespace detail;
    using Score = typename Sum::score_type;
    static_assert(!Scores::of_logits || std::floating_point<Score>,
                  "precall: the probabilities of logits need floating-point scores");
    if constexpr (std::same_as<label_type, std::size_t> && !Number<typename Scores::label_type>) {
      if (scores.classes() != size())
        fail(function, "scores has ", scores.classes(), " columns for ", size(), " labels");
    } else {
      detail::state_of(scores).check_columns_are(function, "scores", state_.labels);
    }
    for (const Sum& sum : state_.sums)
      check_directions(function, sum.direction(), sum.total() == 0, Scores::direction());
    const ClassRows<Scores, CountFor<Options&...>> rows(
        function, std::conditional_t<Scores::of_logits, AnyScore, ExactScore<Score>>(), scores, truth, options...);
    const count_type new_total = checked_sum(function, total(), static_cast<count_type>(rows.total));
    Buffer<Score> room;
    room.resize((std::min)(block_rows, scores.rows()));
    rows.for_each_class(truth, [&](std::size_t place, const auto& all) {
      for (std::size_t first = 0; first < all.size(); first += block_rows) {
        const auto values = all.scores.subspan(first, (std::min)(block_rows, all.size() - first));
        if constexpr (!Scores::of_logits) converted(values, room.data());
        else
          vectorised([values, out = room.data()] {
            std::transform(values.begin(), values.end(), out, [](double x) {
              return static_cast<Score>(TableType<Truth> ? sigmoid(x) : exp_of_negative(x));
            });
          });
        state_of(state_.sums[place])
            .add_block(function, {{room.data(), values.size()},
                                  all.is_positive + first,
                                  rows.weighted ? all.weights + first : nullptr,
                                  all.direction});
      }
      state_of(state_.sums[place]).direction = all.direction;
    });
    *state_.total = new_total;
  }

  struct State {
    detail::LabelSet<label_type> labels;
    std::vector<Sum> sums;
    detail::ResetOnMove<count_type> total{};
  };

  State state_;
};

namespace detail {

/// The mean over the classes of `figure(sweep)`, an area with its bounds.
template <class Sum, class Label, class Figure>
CertainBounds mean_over_classes(const char* function, const PerClass<Sum, Label>& each, Average average,
                                const Figure& figure) {
  check_average(function, average);
  const std::vector<Sum>& sums = detail::state_of(each).sums;
  if (average == Average::micro && !sums.empty()) {
    Sum all = sums[0];
    for (std::size_t place = 1; place < sums.size(); ++place) all += sums[place];
    return figure(detail::as_sweep(all));
  }
  std::array<ClassMean, 3> means{{{average}, {average}, {average}}};
  for (const Sum& sum : sums) {
    const auto sweep = detail::as_sweep(sum);
    const CertainBounds area = figure(sweep);
    for (std::size_t i = 0; i < 3; ++i)
      means[i].add(std::array{area.estimate, area.low, area.high}[i], static_cast<double>(sweep.positives()));
  }
  return {{means[0].mean.value(), means[1].mean.value(), means[2].mean.value()}};
}

}  // namespace detail

/// The mean ROC AUC of each class against the rest.
template <class Sum, class Label>
[[nodiscard]] double one_vs_rest_auc(const PerClass<Sum, Label>& each, Average average = Average::macro) {
  return detail::mean_over_classes("one_vs_rest_auc", each, average,
                                   [](const auto& sweep) { return CertainBounds{{roc_auc(sweep)}}; })
      .estimate;
}

/// The mean average precision of each class against the rest.
template <class Sum, class Label>
[[nodiscard]] double mean_average_precision(const PerClass<Sum, Label>& each, Average average = Average::macro) {
  return detail::mean_over_classes("mean_average_precision", each, average,
                                   [](const auto& sweep) { return CertainBounds{{average_precision(sweep)}}; })
      .estimate;
}

/// Limits that certainly hold `one_vs_rest_auc` of the unbinned scores.
template <class Sum, class Label>
[[nodiscard]] CertainBounds roc_auc_bounds(const PerClass<Sum, Label>& each, Average average = Average::macro) {
  return detail::mean_over_classes("roc_auc_bounds", each, average,
                                   [](const auto& sweep) { return roc_auc_bounds(sweep); });
}

/// The same for `mean_average_precision`.
template <class Sum, class Label>
[[nodiscard]] CertainBounds average_precision_bounds(const PerClass<Sum, Label>& each,
                                                     Average average = Average::macro) {
  return detail::mean_over_classes("average_precision_bounds", each, average,
                                   [](const auto& sweep) { return average_precision_bounds(sweep); });
}

}  // namespace precall
