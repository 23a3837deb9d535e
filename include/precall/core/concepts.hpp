// What the folders need to know of each other's types, and of users' own, so that they need not include each other.
#pragma once

#include "precall/core/counts.hpp"
#include "precall/detail/input/misfits.hpp"

namespace precall {

/// A plain value that rows are added to. Beside what is checked here, it has `add` for one row and `accumulate` for a
/// batch, whose arguments are its own. A call that fails leaves it as it was.
template <class T>
concept Accumulator = std::copyable<T> && std::equality_comparable<T> && requires(T& sum, const T& other) {
  { other.total() } -> detail::Number;
  sum += other;
  { other + other } -> std::convertible_to<T>;
};

/// Specialise this to save labels of your own type, with `static std::string encode(const Label&)` and
/// `static Label decode(std::string_view)`.
template <class Label>
struct LabelBytes;

/// Specialise this to save an `Accumulator` of your own, and to reduce it over MPI, with `static constexpr const char*
/// name` and `static auto of(auto& accumulator)`, which returns a `std::tie` of its members.
template <class T>
struct SavedFields;

namespace detail {

template <class T>
inline constexpr bool is_design = false;

}  // namespace detail

/// A `ClassTable`.
template <class T>
concept TableType = detail::is_table<std::remove_cvref_t<T>>;

/// What `clustered` or `sampled` returns.
template <class T>
concept SamplingDesign = detail::is_design<T>;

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

}  // namespace precall
