// One multilabel sample, as the labels that it has in prediction or in truth.
#pragma once

#include "precall/classes/strided_view.hpp"
#include "precall/detail/counting/label_index.hpp"
#include "precall/detail/input/rules.hpp"

namespace precall::detail {

struct Mention {
  static constexpr std::uint32_t actual = 1;
  static constexpr std::uint32_t predicted = 2;
  static constexpr std::uint32_t both = 3;
  static constexpr std::uint32_t ignored = 4;

  LabelId id;
  std::uint32_t sides;
};

/// A sample's tp, fp and fn, and how many of its labels were ignored. Few of these occur, and any metric can be
/// averaged over samples from them.
using Outcome = std::array<std::uint32_t, 4>;

/// Is filled afresh for each sample.
class Mentions {
 public:
  explicit Mentions(std::size_t labels) {
    mentions_.assign(labels, {});
    places_.assign(labels, 0);
  }

  [[nodiscard]] std::span<const Mention> all() const { return {mentions_.data(), size_}; }

  [[nodiscard]] Outcome outcome() const {
    const std::uint32_t judged = size_ - ignored_;
    return {predicted_ + actual_ - judged, judged - actual_, judged - predicted_, ignored_};
  }

  void clear() { size_ = predicted_ = actual_ = ignored_ = 0; }

  /// False if that side has the label already.
  bool note(LabelId id, std::uint32_t side) {
    // A place left over from an earlier sample lies beyond this one's, or holds another label.
    std::uint32_t& place = places_[id];
    if (place >= size_ || mentions_[place].id != id) mentions_[place = size_++] = {id, 0};
    if ((mentions_[place].sides & side) != 0) return false;
    mentions_[place].sides |= side;
    ++(side == Mention::actual ? actual_ : predicted_);
    return true;
  }

  /// Takes a whole sample, as a 0 or 1 for each label.
  template <Number Predicted, Number Truth, class IsIgnored>
  void read_flags(Site site, StridedView<Predicted> predicted, StridedView<Truth> truth, IsIgnored is_ignored) {
    ignored_ = 0;
    Mention* const out = mentions_.data();
    std::uint32_t size = 0;
    std::uint32_t predicted_labels = 0;
    std::uint32_t actual_labels = 0;
    for (LabelId id = 0; id < truth.size(); ++id) {
      if (id % 16 == 0 && id + 16 < truth.size()) id = skip_zeros(predicted, truth, id);
      if (is_ignored(truth[id])) {
        out[size++] = {id, Mention::ignored};
        ++ignored_;
        continue;
      }
      const std::uint32_t p = flag_of(site, the_prediction, predicted[id]);
      const std::uint32_t t = flag_of(site, the_truth, truth[id]);
      out[size] = {id, (p * Mention::predicted) + t};
      size += p | t;
      predicted_labels += p;
      actual_labels += t;
    }
    size_ = size;
    predicted_ = predicted_labels;
    actual_ = actual_labels;
  }

 private:
  /// Of many labels a sample has few, so it passes over runs of zeros a word at a time. It never passes the last label.
  template <class Predicted, class Truth>
  static LabelId skip_zeros(StridedView<Predicted> predicted, StridedView<Truth> truth, LabelId id) {
    const auto has_any = [&id](auto flags) {
      const auto* const bytes = reinterpret_cast<const unsigned char*>(detail::state_of(flags).first + id);
      std::uint64_t any = 0;
      unrolled<2 * sizeof(flags[0])>([&](std::size_t word) { any |= load<std::uint64_t>(bytes + (8 * word)); });
      return any;
    };
    if (detail::state_of(predicted).stride != 1 || detail::state_of(truth).stride != 1) return id;
    while (id + 16 < truth.size() && (has_any(predicted) | has_any(truth)) == 0) id += 16;
    return id;
  }

  /// Its one branch goes the same way for 0 and for 1.
  template <Number Value>
  static std::uint32_t flag_of(Site site, const char* what, Value value) {
    if (!IsBit::accepts(value)) [[unlikely]]
      IsBit{what}.validate(site, value);
    return std::uint32_t{value == Value{1}};
  }

  Buffer<Mention> mentions_;
  Buffer<std::uint32_t> places_;  // in mentions_, by id
  std::uint32_t size_ = 0;
  std::uint32_t predicted_ = 0;
  std::uint32_t actual_ = 0;
  std::uint32_t ignored_ = 0;
};

}  // namespace precall::detail
