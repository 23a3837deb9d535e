// Says how rows were drawn, so that intervals can allow for it.
#pragma once

#include "precall/core/concepts.hpp"
#include "precall/scores/threshold_sweep.hpp"

namespace precall {

/// Made by `clustered`. It refers to an lvalue, and owns an rvalue.
template <class Groups>
struct Clustered {
  Groups groups;
};

/// Made by `sampled`, in the same way.
template <class Collector>
struct Sampled {
  Collector rows;
};

namespace detail {

template <class Groups>
inline constexpr bool is_design<Clustered<Groups>> = true;
template <class Collector>
inline constexpr bool is_design<Sampled<Collector>> = true;

template <class T>
concept IsGrouped = requires(T& x) { detail::state_of(x).groups; };

template <class Groups>
using GroupOf = typename std::remove_cvref_t<Groups>::mapped_type;

/// The accumulator that holds a design's rows.
template <class Groups>
GroupOf<Groups> pooled_rows(const Clustered<Groups>& design) {
  return design.groups.pooled();
}

template <class Collector>
const std::remove_cvref_t<Collector>& pooled_rows(const Sampled<Collector>& design) {
  return design.rows;
}

template <class Design>
using RowsOf = std::remove_cvref_t<decltype(detail::pooled_rows(std::declval<const Design&>()))>;

template <class T>
concept DesignOfScores = SamplingDesign<T> && Sweepable<RowsOf<T>>;

}  // namespace detail

/// Says that each group is one independent unit, such as a patient, whose rows may be alike. Any weights are sampling
/// weights.
template <detail::IsGrouped Groups>
[[nodiscard]] Clustered<Groups> clustered(Groups&& groups) {
  return {std::forward<Groups>(groups)};
}

/// Says that a collector's rows are independent, and that each weight is inverse to the chance that its row was kept.
/// Scaling them all changes nothing.
template <class Collector>
  requires SweepArguments<Collector> && detail::WeightedSweepable<std::remove_cvref_t<Collector>>
[[nodiscard]] Sampled<Collector> sampled(Collector&& collector) {
  return {std::forward<Collector>(collector)};
}

}  // namespace precall
