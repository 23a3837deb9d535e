// Areas of so few rows that comparing every pair in vectors is faster than ranking them, and takes no heap.
#pragma once

#include <limits>

#include "precall/detail/input/scored_rows.hpp"
#include "precall/detail/ranking/item.hpp"
#include "precall/detail/ranking/key.hpp"
#include "precall/detail/support/sum.hpp"

namespace precall::detail {

inline constexpr std::size_t few_rows = 192;

/// Signed, since those are the integers that vectors compare.
template <FitsWord Score>
using SignedKey = std::make_signed_t<typename KeyCoding<Score>::Key>;

template <FitsWord Score>
PRECALL_INLINE void load_keys(const ScoredRows<Score>& rows, SignedKey<Score>* keys) {
  const KeyCoding<Score> coding(rows.direction);
  for (std::size_t row = 0; row < rows.size(); ++row)
    keys[row] =
        static_cast<SignedKey<Score>>(coding.key(rows.scores[row])) ^ std::numeric_limits<SignedKey<Score>>::lowest();
}

/// 1 if `own` ranks before `other`, −1 if after it, and 0 for a tie.
template <class Key>
PRECALL_INLINE Key lead(Key own, Key other) {
  return Key{own < other} - Key{own > other};
}

/// `margin` is the pairs won less those lost.
inline double auc_from(std::int64_t margin, std::size_t pairs) {
  return ratio(static_cast<double>(pairs) + static_cast<double>(margin), 2 * static_cast<double>(pairs));
}

/// The classes are not set apart, since loops of unknown lengths are mispredicted. Pairs of positives cancel out.
template <std::size_t Most, FitsWord Score>
double auc_of_all_pairs(const ScoredRows<Score>& rows) {
  return vectorised([rows] {
    using Key = SignedKey<Score>;
    std::array<Key, Most> keys{};
    std::array<Key, Most> margins{};
    load_keys(rows, keys.data());
    std::size_t positives = 0;
    for (std::size_t row = 0; row < rows.size(); positives += rows.is_positive[row++]) {
      const Key own = keys[row];
      const Key counts = -Key{rows.is_positive[row]};
      PRECALL_NO_UNROLL
      for (std::size_t j = 0; j < Most; ++j) margins[j] += lead(own, keys[j]) & counts;
    }
    Key margin = 0;
    for (std::size_t j = 0; j < rows.size(); ++j) margin += margins[j];
    return auc_from(margin, positives * (rows.size() - positives));
  });
}

template <FitsWord Score>
double auc_of_pairs(const ScoredRows<Score>& rows) {
  if (rows.size() <= 16) return auc_of_all_pairs<16>(rows);
  return vectorised([rows] {
    using Key = SignedKey<Score>;
    constexpr std::size_t lanes = 32 / sizeof(Key);
    std::array<Key, few_rows> keys;                            // NOLINT(*-member-init)
    std::array<std::array<Key, few_rows + lanes>, 2> classes;  // NOLINT(*-member-init)
    load_keys(rows, keys.data());
    std::size_t positives = 0;
    for (std::size_t row = 0; row < rows.size(); positives += rows.is_positive[row++])
      classes[0][row - positives] = classes[1][positives] = keys[row];
    const std::size_t negatives = rows.size() - positives;

    // The negatives are padded to whole vectors, whose extra sums are not read.
    const std::size_t padded = (negatives + lanes - 1) / lanes * lanes;
    // NOLINTNEXTLINE(*-member-init): positives before each negative, less those after it
    std::array<Key, few_rows + lanes> sums;
    for (std::size_t lane = 0; lane < lanes; ++lane) classes[0][negatives + lane] = 0;
    for (std::size_t j = 0; j < padded; ++j) sums[j] = 0;
    const auto add = [&](auto... own) {
      for (std::size_t j = 0; j < padded; ++j) sums[j] += (lead(own, classes[0][j]) + ...);
    };
    std::size_t i = 0;
    for (; i + 4 <= positives; i += 4) add(classes[1][i], classes[1][i + 1], classes[1][i + 2], classes[1][i + 3]);
    for (; i < positives; ++i) add(classes[1][i]);
    Key margin = 0;
    for (std::size_t j = 0; j < padded; ++j)
      margin += sums[j] & -Key{static_cast<Key>(j) < static_cast<Key>(negatives)};
    return auc_from(margin, positives * negatives);
  });
}

/// Any area of half as many rows. A row's step is the number of rows that rank before it.
template <class Formula, FitsWord Score>
PRECALL_NOINLINE double area_of_few(const ScoredRows<Score>& rows) {
  std::array<Tally, few_rows / 2> steps{};
  vectorised([rows, tallies = steps.data()] {
    std::array<SignedKey<Score>, few_rows / 2> keys;  // NOLINT(*-member-init)
    load_keys(rows, keys.data());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      SignedKey<Score> before = 0;
      for (std::size_t other = 0; other < rows.size(); ++other) before += keys[other] < keys[row];
      tallies[before] += tally_of(rows.is_positive[row]);
    }
  });
  Sum sum;
  Mass<double> flagged;
  for (const Tally tally : std::span(steps).first(rows.size())) {
    const Mass<double> before = flagged;
    flagged.positives += static_cast<std::uint32_t>(positives_in(tally));
    flagged.negatives += static_cast<std::uint32_t>(rows_in(tally) - positives_in(tally));
    sum.add(Formula::term(before.positives, before.negatives, flagged.positives, flagged.negatives));
  }
  return ratio(sum.value(), Formula::perfect(flagged.positives, flagged.negatives));
}

}  // namespace precall::detail
