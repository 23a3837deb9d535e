// Sums the formula of an area over steps.
#pragma once

#include "precall/detail/ranking/steps.hpp"
#include "precall/detail/support/sum.hpp"

namespace precall::detail {

template <class Formula>
struct AreaSum {
  LaneSum sum;
  double positives = 0;
  double negatives = 0;

  void add(const Steps& steps);

  /// Adds the steps that come after these.
  void add(const AreaSum& later) {
    sum.add(later.sum.total());
    positives = (std::max)(positives, later.positives);
    negatives = (std::max)(negatives, later.negatives);
  }

  /// Rounded weights could otherwise put a perfect ranking a hair above 1.
  [[nodiscard]] double value() const {
    const double perfect = Formula::perfect(positives, negatives);
    return ratio((std::min)(sum.total().value(), perfect), perfect);
  }
};

template <class Formula>
void AreaSum<Formula>::add(const Steps& steps) {
  sum.add_each(steps.size, [tp = steps.tp.data(), fp = steps.fp.data(), scales = steps.scales](std::size_t i) {
    return Formula::term(tp[i], fp[i], tp[i + 1], fp[i + 1], scales);
  });
  positives = steps.tp[steps.size] * steps.scales.positives;
  negatives = steps.fp[steps.size] * steps.scales.negatives;
}

template <class Formula, class Table>
double area_of_table(const Table& table) {
  AreaSum<Formula> area;
  table.for_each_steps([&area](const Steps& steps) { area.add(steps); });
  return area.value();
}

/// An area whose steps come one at a time.
template <class Formula>
class SteppedArea {
 public:
  explicit SteppedArea(ClassScales scales = {}) { steps_.scales = scales; }

  /// Takes all that is flagged after the next step.
  PRECALL_INLINE void step_to(Mass<double> flagged) {
    if (steps_.size == block_steps) flush();
    ++steps_.size;
    steps_.tp[steps_.size] = flagged.positives;
    steps_.fp[steps_.size] = flagged.negatives;
  }

  double finish() {
    flush();
    return area_.value();
  }

 private:
  PRECALL_NOINLINE void flush() {
    area_.add(steps_);
    steps_.advance(0);
  }

  AreaSum<Formula> area_;
  Steps steps_;
};

/// Its formula is a sum over the steps, which needs no sweep.
template <class Formula>
concept IsArea = requires { Formula::positives_join; };

}  // namespace precall::detail
