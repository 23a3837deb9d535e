// The payloads of counts and of the accumulators of labels.
#pragma once

#include <cmath>

#include "precall/classes/multilabel.hpp"
#include "precall/detail/bytes/envelope.hpp"
#include "precall/labels/confusion_matrix.hpp"

namespace precall::detail {

template <CountType Count>
struct Codec<BasicCounts<Count>> : Tagged<'N', bool, Count> {
  static void write(Writer& out, const BasicCounts<Count>& c) {
    checked_total("to_bytes", c);
    out.values(c.tp, c.fp, c.fn, c.tn);
  }

  static BasicCounts<Count> read(Reader& in) {
    const BasicCounts<Count> counts{in.value<Count>(), in.value<Count>(), in.value<Count>(), in.value<Count>()};
    checked_total(from_bytes_name, counts);
    return counts;
  }
};

template <class Label, CountType Count>
  requires Storable<Owned<Label>>
struct Codec<ConfusionMatrix<Label, Count>> : Tagged<'M', Owned<Label>, Count> {
  static void write(Writer& out, const ConfusionMatrix<Label, Count>& matrix) {
    out.value(matrix.has_declared_labels());
    out.list(matrix.labels());
    const auto entries = matrix.entries();
    out.length(entries.size());
    for (const auto& e : entries) out.values(static_cast<LabelId>(e.predicted), static_cast<LabelId>(e.truth), e.count);
    out.list(matrix.ignored_labels());
  }

  static ConfusionMatrix<Label, Count> read(Reader& in) {
    const bool declared = in.value<bool>();
    const auto labels = in.list<Owned<Label>>();
    ConfusionMatrix<Label, Count> matrix;
    if (declared) detail::state_of(matrix).labels = {from_bytes_name, labels};
    Change change(from_bytes_name, detail::state_of(matrix));
    std::vector<LabelId> ids;
    ids.reserve(labels.size());
    for (const auto& label : labels) ids.push_back(change.admit(label));
    Reader::expect(change.labels().size() == labels.size(), "the labels are not distinct");

    const std::size_t cells = in.length((2 * sizeof(LabelId)) + sizeof(Count));
    change.reserve(cells);
    for (std::size_t i = 0; i < cells; ++i) {
      const auto predicted = in.value<LabelId>();
      const auto truth = in.value<LabelId>();
      Reader::expect(predicted < ids.size() && truth < ids.size(), "a cell names no label");
      change.add({ids[predicted], ids[truth], in.amount<Count>()});
    }
    change.commit();

    if (in.version() == 1) return matrix;
    const auto ignored = in.list<Owned<Label>>();
    for (const auto& label : ignored) matrix.mark_ignored(label);
    Reader::expect(detail::state_of(matrix).ignored.size() == ignored.size(),
                   "the ignored values are not distinct labels");
    return matrix;
  }
};

template <class Label, CountType Count>
  requires Storable<Owned<Label>>
struct Codec<MultilabelCounts<Label, Count>> : Tagged<'L', Owned<Label>, Count> {
  static void write(Writer& out, const MultilabelCounts<Label, Count>& counts) {
    out.list(counts.labels());
    out.value(counts.total());
    for (const auto& label : counts.counts_by_label()) Codec<BasicCounts<Count>>::write(out, label);
    const auto outcomes = detail::state_of(counts).tally->outcomes();
    out.length(outcomes.size());
    for (const auto& [outcome, samples] : outcomes) out.values(outcome[0], outcome[1], outcome[2], outcome[3], samples);
  }

  static MultilabelCounts<Label, Count> read(Reader& in) {
    const auto labels = in.list<Owned<Label>>();
    MultilabelCounts<Label, Count> counts(labels);
    auto& tally = *detail::state_of(counts).tally;
    tally = MultilabelTally<Count>(labels.size(), in.amount<Count>());
    // Each decision is counted twice: by its label, and by its sample.
    std::array<Amount, 4> by_label{};
    std::array<Amount, 4> by_sample{};
    for (std::size_t id = 0; id < labels.size(); ++id) {
      const auto c = Codec<BasicCounts<Count>>::read(in);
      tally.set_counts(id, c);
      Reader::expect(c.total() < tally.total() || agree(c.total(), tally.total()), "a label's counts miss the total");
      by_label = {by_label[0] + c.tp, by_label[1] + c.fp, by_label[2] + c.fn, by_label[3] + c.tn};
    }
    Count samples = 0;
    for (std::size_t left = in.length((3 * sizeof(std::uint32_t)) + sizeof(Count)); left > 0; --left) {
      const auto next = [&in] { return in.value<std::uint32_t>(); };
      const Outcome outcome{next(), next(), next(), in.version() < 3 ? 0 : next()};
      const std::uint64_t mentioned = std::uint64_t{outcome[0]} + outcome[1] + outcome[2] + outcome[3];
      Reader::expect(mentioned <= labels.size(), "a sample has too many labels");
      const auto amount = in.amount<Count>();
      Reader::expect(amount > 0, "an outcome has no samples");
      samples = checked_sum(from_bytes_name, samples, amount);
      tally.samples_with(outcome) += amount;
      for (std::size_t i = 0; i < 3; ++i) by_sample[i] += Amount{amount} * outcome[i];
      by_sample[3] += Amount{amount} * static_cast<std::uint32_t>(labels.size() - mentioned);
    }
    Reader::expect(agree(samples, tally.total()), "the samples miss the total");
    Reader::expect(std::equal(by_label.begin(), by_label.end(), by_sample.begin(), agree),
                   "the labels' counts contradict the samples'");
    return counts;
  }

 private:
  /// Holds a sum over labels. Counts may wrap, since both sides of a comparison then do.
  using Amount = std::conditional_t<std::same_as<Count, double>, Wide, Count>;

  static bool agree(Amount a, Amount b) {
    if constexpr (std::same_as<Count, double>)
      return std::abs(value_or(static_cast<double>(ratio(a, b)), 1) - 1) <= weight_drift;
    else return a == b;
  }
};

}  // namespace precall::detail
