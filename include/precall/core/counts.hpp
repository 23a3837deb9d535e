// The four cells that every metric is a formula over.
#pragma once

#include "precall/detail/input/reader.hpp"
#include "precall/detail/support/undo.hpp"

namespace precall {

namespace detail {
/// Any four in a row have a single 1, in another place.
template <CountType Count>
inline constexpr std::array<Count, 7> one_hot{0, 0, 0, 1, 0, 0, 0};
}  // namespace detail

/// True and false positives and negatives.
template <CountType Count>
struct BasicCounts {
  Count tp = 0;
  Count fp = 0;
  Count fn = 0;
  Count tn = 0;

  /// Counts one sample, `times` times or with that weight.
  template <detail::NumberLike Predicted, detail::NumberLike Truth, detail::NumberLike Amount = Count>
  PRECALL_INLINE constexpr void add(const Predicted& predicted, const Truth& truth, const Amount& times = 1) {
    constexpr const char* function = "Counts::add";
    const std::size_t flagged = detail::exact_bit(function, "the prediction", predicted);
    const std::size_t positive = detail::exact_bit(function, "the truth", truth);
    const auto amount = detail::checked_amount<Count>(function, times);
    // Sums this small cannot overflow, and one test of their bits is all that most calls pay.
    if constexpr (std::integral<Count>) {
      if ((tp | fp | fn | tn | amount) >> 61U != 0) [[unlikely]]
        detail::checked_sum(function, total(), amount);
    } else {
      detail::checked_sum(function, total(), amount);
    }
    // Products, since a branch on a prediction is mispredicted as often as the model is unsure.
    const Count* const is_cell = &detail::one_hot<Count>[(2 * flagged) + positive];
    tp += amount * is_cell[0];
    fp += amount * is_cell[1];
    fn += amount * is_cell[2];
    tn += amount * is_cell[3];
  }

  /// Counts a batch of predictions and truth that are all 0 or 1. Weights, then an `Ignore`, may follow.
  template <NumberRange Predicted, NumberRange Truth, class... Options>
    requires RowOptionsFor<Count, Options...>
  void accumulate(Predicted&& predicted, Truth&& truth, Options&&... options);

  /// The sum of the four cells.
  [[nodiscard]] constexpr Count total() const;

  constexpr BasicCounts& operator+=(const BasicCounts& other) {
    detail::checked_sum("Counts::operator+=", total(), other.total());
    return *this = {tp + other.tp, fp + other.fp, fn + other.fn, tn + other.tn};
  }

  friend constexpr BasicCounts operator+(BasicCounts left, const BasicCounts& right) { return left += right; }
  friend constexpr bool operator==(const BasicCounts&, const BasicCounts&) = default;
};

/// Numbers of rows.
using Counts = BasicCounts<std::uint64_t>;
/// Sums of weights.
using WeightedCounts = BasicCounts<double>;

namespace detail {

/// Counts are plain fields that anyone may set, so whoever takes them from a user checks them here.
template <CountType Count>
constexpr Count checked_total(Site site, const BasicCounts<Count>& counts) {
  const auto sum = [site](Count a, Count b) {
    return checked_sum(site, checked_amount<Count>(site, a), checked_amount<Count>(site, b));
  };
  return checked_sum(site, sum(counts.tp, counts.fp), sum(counts.fn, counts.tn));
}

template <CountType Count>
constexpr WeightedCounts as_weighted(const BasicCounts<Count>& c) {
  return {static_cast<double>(c.tp), static_cast<double>(c.fp), static_cast<double>(c.fn), static_cast<double>(c.tn)};
}

/// Adds the reader's block to `counts`, given two functions of a row that each return 0 or 1.
template <CountType Count, class Block, class IsFlagged, class IsPositive>
void add_block(BasicCounts<Count>& counts, const Block& rows, IsFlagged is_flagged, IsPositive is_positive) {
  std::array<Count, 4> cells{};  // tn, fn, fp, tp
  if constexpr (Block::weighted) {
    for (std::size_t row = 0; row < rows.size; ++row) {
      if (rows.kept[row] != 0) cells[(2U * is_flagged(row)) + is_positive(row)] += rows.weights[row];
    }
  } else {
    // The kernel returns only the sums: GCC 12 vectorises their differences wrongly.
    const auto [all, flags, positives, both] = vectorised([=] {
      std::uint16_t kept_rows = 0;  // a block is short enough
      std::uint16_t ones = 0;
      std::uint16_t others = 0;
      std::uint16_t pairs = 0;
      for (std::size_t row = 0; row < rows.size; ++row) {
        const std::uint8_t kept = rows.kept[row];
        const auto one = static_cast<std::uint8_t>(kept & static_cast<std::uint8_t>(is_flagged(row)));
        const auto other = static_cast<std::uint8_t>(kept & static_cast<std::uint8_t>(is_positive(row)));
        kept_rows += kept;
        ones += one;
        others += other;
        pairs += static_cast<std::uint8_t>(one & other);
      }
      return std::array<std::uint32_t, 4>{kept_rows, ones, others, pairs};
    });
    const auto cell = [](std::uint32_t size) { return static_cast<Count>(size); };
    cells = {cell(all - flags - (positives - both)), cell(positives - both), cell(flags - both), cell(both)};
  }
  checked_sum(rows.origin.function, counts.total(), (cells[0] + cells[1]) + (cells[2] + cells[3]));
  counts += {cells[3], cells[2], cells[1], cells[0]};
}

}  // namespace detail

template <CountType Count>
template <NumberRange Predicted, NumberRange Truth, class... Options>
  requires RowOptionsFor<Count, Options...>
void BasicCounts<Count>::accumulate(Predicted&& predicted, Truth&& truth, Options&&... options) {
  using namespace detail;
  Undo undo(restorer(*this));
  const auto count = [this](const auto& rows, auto truth_block, auto block) {
    const auto is_one = [](auto values) {
      return [values, test = IsLabel<std::remove_cv_t<typename decltype(values)::element_type>>{1}](std::size_t row) {
        return test(values[row]);
      };
    };
    add_block(*this, rows, is_one(block), is_one(truth_block));
  };
  auto reader = detail::row_reader<Truth>("Counts::accumulate", options...);
  reader.spares_heap = true;
  reader.read(count, detail::column("truth", truth, IsBit{the_truth}),
              detail::column("predicted", predicted, IsBit{the_prediction}));
  undo.dismiss();
}

template <CountType Count>
constexpr Count BasicCounts<Count>::total() const {
  return detail::checked_total("Counts::total", *this);
}

}  // namespace precall
