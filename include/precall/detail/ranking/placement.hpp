// Places scores among a few others that are in order, mostly with one lookup in a table and no search.
#pragma once

#include <cmath>
#include <limits>

#include "precall/detail/input/columns.hpp"
#include "precall/detail/ranking/key.hpp"
#include "precall/detail/support/scan.hpp"

namespace precall::detail {

/// Maps a key to a cell of a lookup table, in rising order. The cell is the sum of a logarithmic scale (the score's top
/// bits) and a linear one, so scores with either spacing seldom fall in one cell. The arithmetic is exact, so no
/// compiler flag changes a cell.
template <FitsWord Score>
class GuideCells {
 public:
  using Key = typename KeyCoding<Score>::Key;

  GuideCells() = default;

  /// Each scale has up to about 2^`bits` cells for these rising keys.
  GuideCells(std::span<const Key> keys, int bits) {
    // The outermost are often infinite, or zero, whose key is far from any other.
    const auto is_far = [&keys](Key key) {
      return std::size_t{keys.size() > 2 && (finite(key) != key || key - rising_keys<Score>().key(0) + 1 <= 1)};
    };
    low_ = finite(keys[is_far(keys.front())]);
    high_ = finite(keys[keys.size() - 1 - is_far(keys.back())]);
    shift_ = static_cast<unsigned>((std::max)(static_cast<int>(std::bit_width(high_ - low_)) - bits, 0));
    if constexpr (std::floating_point<Score>) {
      int exponent = 0;
      std::frexp((std::max)(std::abs(score_of(low_)), std::abs(score_of(high_))), &exponent);
      scale_ = std::ldexp(Score{1}, (std::min)(bits - exponent, 100));
    }
    // The keys beyond either end get a cell of their own. A margin of a whole cell could overflow the linear scale.
    high_ = finite(high_ + Key{high_ != ~Key{0}});
    low_ = finite(low_ - Key{low_ != 0});
    origin_ = even_cell(low_);
  }

  PRECALL_INLINE std::uint32_t operator()(Key key) const {
    key = clamped(key, low_, high_);
    return static_cast<std::uint32_t>((key - low_) >> shift_) + static_cast<std::uint32_t>(even_cell(key) - origin_) +
           std::uint32_t{key != low_} + std::uint32_t{key == high_};
  }

 private:
  static Score score_of(Key key) { return rising_keys<Score>().score(key); }

  static Key finite(Key key) {
    if constexpr (!std::floating_point<Score>) return key;
    else
      return std::clamp(key, rising_keys<Score>().key(std::numeric_limits<Score>::lowest()),
                        rising_keys<Score>().key((std::numeric_limits<Score>::max)()));
  }

  [[nodiscard]] std::int32_t even_cell([[maybe_unused]] Key key) const {
    if constexpr (std::floating_point<Score>) return static_cast<std::int32_t>(score_of(key) * scale_);
    else return 0;
  }

  Key low_ = 0;
  Key high_ = 0;
  unsigned shift_ = 0;
  Score scale_{};  // a power of two
  std::int32_t origin_ = 0;
};

inline constexpr std::size_t max_marks = std::size_t{1} << 30U;

/// A score's place is twice the number of marks that rank before it, plus one if it equals a mark.
template <FitsWord Score>
class Placement {
 public:
  Placement() = default;

  /// The marks are distinct and in rank order, and there are from 1 to `max_marks` of them. The table that it builds is
  /// small beside the `rows` that it is for.
  PRECALL_NOINLINE Placement(std::span<const Score> marks, Direction direction, std::size_t rows) : coding_(direction) {
    for (const Score& mark : marks) keys_.push_back(coding_.key(mark));
    const int width = static_cast<int>(std::bit_width(marks.size()));
    const int ample = std::clamp(17, width + 2, width + 4);  // a larger table would leave the cache
    cell_of_ = {keys_, std::clamp((std::min)(ample, static_cast<int>(std::bit_width(rows / 4))), 2, 22)};
    starts_.assign(std::size_t{cell_of_(~Key{0})} + 2, 0);
    for (const Key key : keys_) starts_[cell_of_(key)] += 2;
    std::uint32_t passed = 0;
    for (std::uint32_t& start : starts_) passed += std::exchange(start, passed + std::uint32_t{start != 0});

    keys_.push_back(~Key{0});
  }

  [[nodiscard]] std::size_t places() const { return (2 * keys_.size()) - 1; }

  /// Calls `visit(first_row, places)` for each chunk of scores.
  template <class Visit>
  void for_each_chunk(std::span<const Score> scores, const Visit& visit) const {
    std::array<std::uint32_t, chunk_rows> places;  // NOLINT(*-member-init)
    for (std::size_t first = 0; first < scores.size(); first += chunk_rows) {
      const std::size_t size = (std::min)(chunk_rows, scores.size() - first);
      locate(scores.subspan(first, size), places.data());
      visit(first, std::span<const std::uint32_t>(places.data(), size));
    }
  }

  [[nodiscard]] PRECALL_INLINE std::uint32_t place_of(const Score& score) const {
    const Key key = coding_.key(score);
    return search(&starts_[cell_of_(key)], keys_.data(), key);
  }

 private:
  using Key = typename KeyCoding<Score>::Key;

  /// Only the scores in a cell that holds a mark are searched for.
  PRECALL_NOINLINE void locate(std::span<const Score> scores, std::uint32_t* out) const {
    vectorised([scores, out, coding = coding_, cell_of = cell_of_, starts = starts_.data(), marks = keys_.data()] {
      std::array<Key, chunk_rows> keys;             // NOLINT(*-member-init)
      std::array<std::uint32_t, chunk_rows> cells;  // NOLINT(*-member-init)

      prefetch_later(scores.data(), scores.size());
      for (std::size_t row = 0; row < scores.size(); ++row) cells[row] = cell_of(keys[row] = coding.key(scores[row]));
      in_fours(scores.size(), [&](std::size_t row) { out[row] = starts[cells[row]]; });

      for_each_passing(
          scores.size(), [out](std::size_t row) { return out[row] % 2; },
          [&](std::size_t row) { out[row] = search(starts + cells[row], marks, keys[row]); });
    });
  }

  /// Has no branch for a cell of up to two marks. It may read the key after the cell's last.
  PRECALL_INLINE static std::uint32_t search(const std::uint32_t* cell, const Key* marks, Key key) {
    std::uint32_t at = cell[0] / 2;
    const std::uint32_t end = cell[1] / 2;
    for (std::uint32_t left = end - at; left > 2; left -= left / 2)
      at += masked(marks[at + (left / 2)] < key, left / 2);
    at += std::uint32_t{marks[at] < key};
    at += std::uint32_t{marks[at] < key};
    return (2 * at) + (std::uint32_t{marks[at] == key} & std::uint32_t{std::floating_point<Score> || at < end});
  }

  KeyCoding<Score> coding_{Direction::higher_is_positive};
  Buffer<Key> keys_;  // and one more, which no key exceeds
  GuideCells<Score> cell_of_;
  Buffer<std::uint32_t> starts_;  // by cell: twice the marks before it, plus one if it holds any
};

}  // namespace precall::detail
