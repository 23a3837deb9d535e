// How types of your own are saved. Specialising these does not need <precall/bytes.hpp>.
#pragma once

namespace precall {

/// Specialise this to save labels of your own type, with `static std::string encode(const Label&)` and
/// `static Label decode(std::string_view)`.
template <class Label>
struct LabelBytes;

}  // namespace precall
