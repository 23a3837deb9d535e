// How types of your own are saved. Specialising these does not need <precall/bytes.hpp>.
#pragma once

namespace precall {

/// Specialise this to save labels of your own type, with `static std::string encode(const Label&)` and
/// `static Label decode(std::string_view)`.
template <class Label>
struct LabelBytes;

/// Specialise this to save an `Accumulator` of your own, and to reduce it over MPI, with `static constexpr const char*
/// name` and `static auto of(auto& accumulator)`, which returns a `std::tie` of its members.
template <class T>
struct SavedFields;

}  // namespace precall
