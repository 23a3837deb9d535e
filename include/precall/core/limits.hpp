// Input past one of these is refused at once.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall {

/// The most labels in a matrix, or classes in a table.
inline constexpr std::size_t max_labels = std::size_t{1} << 30U;
/// The most thresholds that a histogram can be given.
inline constexpr std::size_t max_thresholds = 1'000'000;
/// The most that it can be given on top of its default bins.
inline constexpr std::size_t max_extra_thresholds = 100'000;
/// The most bins in a calibration curve.
inline constexpr std::size_t max_calibration_bins = 1'000'000;
/// The most resamples in a bootstrap.
inline constexpr std::size_t max_resamples = 100'000'000;
/// The most rows in one batch of a `Grouped`.
inline constexpr std::size_t max_grouped_batch = 0xFFFF'FFFF;
/// The most threads that one call uses.
inline constexpr std::size_t max_threads = 4096;

}  // namespace precall
