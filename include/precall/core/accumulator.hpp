// What all accumulators have in common, and how those of your own, and labels of your own, are saved.
#pragma once

#include "precall/core/undefined.hpp"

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

}  // namespace precall
