// Log loss and Brier score: how far predicted probabilities are from what happened.
#pragma once

#include <cstdint>

#include "precall/core/concepts.hpp"
#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/probabilities/loss_sums.hpp"

namespace precall {
namespace detail {

template <Mean LossSums::* Loss>
struct MeanLoss;

}  // namespace detail

/// Accumulates both losses, with or without weights. A call that fails leaves it as it was.
class ProbabilityLoss : public detail::ScoreAccumulator<ProbabilityLoss, double, detail::IsProbability> {
 public:
  using ScoreAccumulator::accumulate;

  /// Counts a table of per-class probabilities.
  template <class Score, class Label, Direction Best, class Truth, class... Options>
    requires TruthOfClasses<Truth, Label, Options...>
  void accumulate(const ClassTable<Score, Label, Best>& probabilities, Truth&& truth, Options&&... options) {
    sums_->add(accumulate_name, detail::LossSums::of(accumulate_name, probabilities, truth, options...));
  }

  /// The number of rows seen, or their weight.
  [[nodiscard]] double total() const { return sums_->log.weight(); }

  ProbabilityLoss& operator+=(const ProbabilityLoss& other) {
    sums_->add("ProbabilityLoss::operator+=", *other.sums_);
    return *this;
  }

  friend bool operator==(const ProbabilityLoss& a, const ProbabilityLoss& b) { return *a.sums_ == *b.sums_; }

 private:
  friend class detail::base::ScoreAccumulator<ProbabilityLoss, double, detail::IsProbability>;
  friend struct detail::Codec<ProbabilityLoss>;
  template <detail::Mean detail::LossSums::*>
  friend struct detail::MeanLoss;

  static constexpr const char* add_name = "ProbabilityLoss::add";
  static constexpr const char* accumulate_name = "ProbabilityLoss::accumulate";

  template <class Score>
  void take(const char* function, const detail::ScoredRows<Score>& rows) {
    sums_->add(function, detail::LossSums::of(rows));
  }

  template <class Score>
  void take_row(Score score, std::uint8_t positive, const double* weight) {
    const double amount = weight == nullptr ? 1 : *weight;
    detail::checked_sum(add_name, total(), amount);
    sums_->add_binary(score, positive, amount);
  }

  template <class Read>
  void take_all(Direction direction, bool /*one_block*/, const Read& read) {
    detail::IsProbability::validate(accumulate_name, direction);
    ProbabilityLoss sum = *this;
    read([&sum](const auto& rows) { sum.take(accumulate_name, rows); });
    *this = sum;
  }

  detail::ResetOnMove<detail::LossSums> sums_;
};

namespace detail {

template <Mean LossSums::* Loss>
struct MeanLoss {
  const char* name;

  [[nodiscard]] double operator()(const ProbabilityLoss& loss) const { return ((*loss.sums_).*Loss).value(); }

  /// `probabilities` are those of the label `positive`. Weights, then an `Ignore`, may follow.
  template <NumberRange Probabilities, class Truth, class Label, class... Options>
    requires TruthFor<Truth, Label, Options...>
  [[nodiscard]] double operator()(Probabilities&& probabilities, Truth&& truth, const Label& positive,
                                  Options&&... options) const {
    LossSums sums;
    detail::read_scores<Positive::checked, IsProbability>(
        name, [&](const auto& rows) { sums.add(name, LossSums::of(rows)); }, probabilities, truth, positive,
        options...);
    return (sums.*Loss).value();
  }

  template <NumberRange Probabilities, BoolRange Truth>
  [[nodiscard]] double operator()(Probabilities&& probabilities, Truth&& truth) const {
    return (*this)(probabilities, truth, true);
  }

  template <class Score, class Label, Direction Best, class Truth, class... Options>
    requires TruthOfClasses<Truth, Label, Options...>
  [[nodiscard]] double operator()(const ClassTable<Score, Label, Best>& probabilities, Truth&& truth,
                                  Options&&... options) const {
    LossSums sums;
    sums.add(name, LossSums::of(name, probabilities, truth, options...));
    return (sums.*Loss).value();
  }
};

}  // namespace detail

/// The mean of −ln of the probability given to what happened.
inline constexpr detail::MeanLoss<&detail::LossSums::log> log_loss{"log_loss"};

/// The mean squared error of the probabilities; with three classes or more, summed over them.
inline constexpr detail::MeanLoss<&detail::LossSums::square> brier_score{"brier_score"};

}  // namespace precall
