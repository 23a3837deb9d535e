// Reads scores, truth and options into checked blocks. Every function that takes scores starts here.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

#include "precall/core/counts.hpp"
#include "precall/core/direction.hpp"
#include "precall/detail/input/shape.hpp"
#include "precall/detail/input/truth.hpp"

namespace precall::detail {

/// Rows side by side. No score is NaN, a flag is 1 for a positive, and weights, if there are any, are above zero.
template <ScoreType Score>
struct ScoredRows {
  std::span<const Score> scores;
  const std::uint8_t* is_positive = nullptr;
  const double* weights = nullptr;

  [[nodiscard]] std::size_t size() const { return scores.size(); }
};

/// Accepts every score but NaN.
struct AnyScore {
  template <ScoreType Score>
  static bool accepts(const Score& score) {
    return !is_nan(score);
  }

  template <ScoreType Score>
  static void validate(Site site, const Score& score) {
    if (!accepts(score)) fail(site, "the score is NaN");
  }
};

template <class Rule, ScoreType Score>
bool all_accepted(std::span<const Score> scores) {
  return vectorised([scores] {
    UnsignedOfSize<sizeof(Score)> refused = 0;
    for (const Score& score : scores) refused |= static_cast<decltype(refused)>(!Rule::accepts(score));
    return refused == 0;
  });
}

/// In one call, a positive label that never occurs may be a mistake. In one batch of many, it is not.
enum class Positive : std::uint8_t { checked, may_be_absent };

/// Checks blocks, and drops the rows that are ignored or weigh nothing. What needs no change is left where it lies.
template <class Rule, ScoreType Score, class Truth, class Ignored, bool Weighted>
class BlockCleaner {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the buffers are written before they are read
  BlockCleaner(IsLabel<Truth> wanted, Ignored ignored) : wanted_(std::move(wanted)), ignored_(std::move(ignored)) {}

  [[nodiscard]] bool saw_positive() const { return saw_positive_; }

  template <class Weights>
  ScoredRows<Score> clean(Site start, std::span<const Score> scores, std::span<const Truth> truth, Weights weights) {
    if (!all_accepted<Rule>(scores) || !detail::are_labels<Truth>(truth) || !are_weights(weights))
      check_each(start, scores, truth, weights);
    const Marks marks = detail::mark_positives(truth, wanted_, is_positive_.data());
    saw_positive_ = saw_positive_ || marks.any;
    if constexpr (drops_rows) {
      std::size_t kept = 0;
      for (std::size_t row = 0; row < scores.size(); ++row) {
        const bool counted = !ignored_(truth[row]);
        scores_[kept] = scores[row];
        is_positive_[kept] = marks.is_positive[row];
        if constexpr (Weighted) weights_[kept] = static_cast<double>(weights[row]);
        kept += std::size_t{counted} & std::size_t{static_cast<double>(weights[row]) != 0};
      }
      const double* const copied_weights = Weighted ? weights_.data() : nullptr;
      if (kept < scores.size()) return {{scores_.data(), kept}, is_positive_.data(), copied_weights};
      if constexpr (std::same_as<Weights, std::span<const double>>) return {scores, marks.is_positive, weights.data()};
      else return {scores, marks.is_positive, copied_weights};
    } else {
      return {scores, marks.is_positive};
    }
  }

 private:
  static constexpr bool drops_rows = Weighted || !std::same_as<Ignored, KeepAll>;

  template <class Weights>
  PRECALL_COLD void check_each(Site start, std::span<const Score> scores, std::span<const Truth> truth,
                               Weights weights) const {
    for (std::size_t row = 0; row < scores.size(); ++row) {
      if (ignored_(truth[row])) continue;
      const Site site(start.function, start.row + row);
      Rule::validate(site, scores[row]);
      if constexpr (std::floating_point<Truth>) as_label<Truth>(site, "the truth", truth[row]);
      if constexpr (Weighted) checked_amount<double>(site, weights[row]);
    }
  }

  IsLabel<Truth> wanted_;
  Ignored ignored_;
  bool saw_positive_ = false;
  std::array<std::uint8_t, block_rows> is_positive_;
  std::array<Score, drops_rows ? block_rows : 0> scores_;
  std::array<double, Weighted ? block_rows : 0> weights_;
};

/// Calls `visit(ScoredRows)` for each block.
template <Positive Need, class Rule = AnyScore, class Visit, class Scores, class TruthRange, class Label,
          class... Options>
void read_scores(const char* function, const Visit& visit, Scores& scores, TruthRange& truth, const Label& positive,
                 Options&... options) {
  using Truth = BlockValueOf<TruthRange>;
  detail::check_columns(function, detail::plain_scores(scores), truth, options...);
  const IsLabel<Truth> wanted{detail::as_label<Truth>(function, "the positive label", positive)};
  auto ignored = detail::ignored_rows<Truth>(function, options...);
  if (ignored(wanted.label))
    detail::fail(function, "the positive label ", detail::describe(wanted.label), " is also the one to ignore");

  // Truth that can be read again is searched for labels to list only once that is known to be needed.
  constexpr bool checks_positive = Need == Positive::checked && !std::same_as<Truth, bool>;
  constexpr bool single_pass = !Contiguous<TruthRange> && !std::forward_iterator<IteratorOf<TruthRange>>;
  OtherLabels<Truth> seen;
  BlockCleaner<Rule, ScoreOf<Scores>, Truth, decltype(ignored), has_weights<Options...>> cleaner(wanted, ignored);
  const auto read_block = [&](Site start, auto score_block, auto truth_block, auto weights) {
    visit(cleaner.clean(start, score_block, truth_block, weights));
    if constexpr (checks_positive && single_pass) {
      if (!cleaner.saw_positive()) seen.note(truth_block, ignored);
    }
  };
  detail::for_each_block(function, read_block, detail::column("scores", detail::plain_scores(scores)),
                         detail::column("truth", truth), detail::weight_column(options...));

  if constexpr (checks_positive) {
    if (cleaner.saw_positive()) return;
    if constexpr (!single_pass)
      detail::for_each_block(
          function, [&](Site, auto block) { seen.note(block, ignored); }, detail::column("truth", truth));
    seen.check_quiet(function, wanted.label);
  }
}

}  // namespace precall::detail
