// What the folders need to know of each other's types, so that they need not include each other.
#pragma once

#include "precall/core/counts.hpp"

namespace precall {

/// Something that carries counts, such as a point of a sweep.
template <class T>
concept HasCounts = std::same_as<decltype(T::counts), Counts> || std::same_as<decltype(T::counts), WeightedCounts>;

/// Something that keeps counts for each of several labels.
template <class T>
concept LabelledCounts = requires(const T& x, const typename T::label_type& label) {
  { x.counts(label) } -> std::same_as<BasicCounts<typename T::count_type>>;
  { x.counts_by_label() } -> std::same_as<std::vector<BasicCounts<typename T::count_type>>>;
};

/// A confusion matrix: every sample has exactly one predicted and one true label.
template <class T>
concept Matrix = LabelledCounts<T> && requires(const T& x, const typename T::label_type& label) {
  { x.cell(label, label) } -> std::same_as<typename T::count_type>;
};

/// A condition on the points of a sweep. It is given the counts of flagging nothing, which tell the size of each
/// class, and returns the test for a point's counts.
template <class T, class Count>
concept Constraint = requires(const T& constraint, const BasicCounts<Count>& counts) {
  { constraint.test_for(counts)(counts) } -> std::same_as<bool>;
};

}  // namespace precall
