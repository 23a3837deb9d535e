// The reader. Every batch comes through it: it reads columns side by side, checks them, applies the options, and hands
// a kernel one block at a time.
#pragma once

#include <tuple>

#include "precall/core/options.hpp"
#include "precall/detail/input/shape.hpp"
#include "precall/detail/input/widen.hpp"

namespace precall::detail {

/// Stands in for the weights of rows that have none, and for a mask that keeps every row.
struct Ones {
  constexpr std::uint8_t operator[](std::size_t /*row*/) const { return 1; }
  constexpr Ones operator+(std::size_t /*rows*/) const { return {}; }
};

/// What a kernel knows of a block beside its columns. A row that is not kept was not checked, and may hold anything.
template <bool Weighted, class Mask>
struct Rows {
  static constexpr bool weighted = Weighted;
  static constexpr bool masked = !std::same_as<Mask, Ones>;

  Origin origin;
  std::size_t size = 0;
  std::conditional_t<Weighted, const double*, Ones> weights{};
  Mask kept{};

  [[nodiscard]] Site site(std::size_t row) const { return origin.site(row); }
};

/// Tests for one label in the truth's own type, so that a mask of 0, 1 and 255 can fill a matrix of `bool`.
template <class Truth>
struct IsLabel {
  Viewed<Truth> label;

  [[nodiscard]] std::span<const Viewed<Truth>> labels() const { return {&label, 1}; }

  bool operator()(const Viewed<Truth>& truth) const {
    if constexpr (std::same_as<Truth, bool>)
      return bits_of(truth) == bits_of(label);  // GCC vectorises bytes, not bools
    else return truth == label;
  }
};

template <class Truth, std::size_t Size>
struct IsAnyLabel {
  std::array<Viewed<Truth>, Size> all;

  [[nodiscard]] std::span<const Viewed<Truth>> labels() const { return all; }

  bool operator()(const Viewed<Truth>& truth) const {
    unsigned any = 0;
    unrolled<Size>([&](std::size_t i) { any |= unsigned{IsLabel<Truth>{all[i]}(truth)}; });
    return any != 0;
  }
};

/// Stands in for an option that was not given.
struct Absent {
  constexpr bool operator()(const auto& /*truth*/) const { return false; }
};

/// The mask for one ignored number. A kernel that loads the truth anyway compares it faster than it reads a mask.
template <class Truth>
struct AllBut {
  const Truth* truth = nullptr;
  IsLabel<Truth> ignored{};

  std::uint8_t operator[](std::size_t row) const { return static_cast<std::uint8_t>(!ignored(truth[row])); }
  AllBut operator+(std::size_t rows) const { return {truth + rows, ignored}; }
};

template <class Ignored>
struct MaskFor : std::conditional<std::same_as<Ignored, Absent>, Ones, const std::uint8_t*> {};
template <FitsWord Truth>
struct MaskFor<IsLabel<Truth>> : std::type_identity<AllBut<Truth>> {};

/// Writes whether `test` of each value is `wanted`, and returns whether any is.
template <class Value, class Test>
bool mark_rows(std::span<const Value> values, const Test& test, bool wanted, std::uint8_t* marks) {
  const auto loop = [=, flip = static_cast<std::uint8_t>(!wanted)] {
    std::uint8_t any = 0;
    for (std::size_t row = 0; row < values.size(); ++row)
      any |= marks[row] = static_cast<std::uint8_t>(test(values[row])) ^ flip;
    return any != 0;
  };
  if constexpr (FitsWord<Value>) return vectorised(loop);
  else return loop();
}

/// The first kept row that the rule refuses, or else the number of rows.
template <class Rule, class Block, class Kept>
std::size_t first_refused(const Rule& /*rule*/, const Block& block, Kept kept) {
  if constexpr (requires { Rule::accepts_block(block); }) {
    if (Rule::accepts_block(block)) return block.size();
  } else if constexpr (std::same_as<Rule, Unchecked>) {
    return block.size();
  } else {
    if (detail::accepts_all<Rule>(block)) return block.size();
  }
  std::size_t row = 0;
  while (row < block.size() && (kept[row] == 0 || Rule::accepts(block[row]))) ++row;
  return row;
}

/// `Weights` and `Keep` are columns, and `Ignored` is a test of the truth. Each may be `Absent`.
template <class Weights, class Ignored, class Keep>
struct RowReader {
  static constexpr bool has_keep = !std::same_as<Keep, Absent>;
  using Mask = std::conditional_t<has_keep, const std::uint8_t*, typename MaskFor<Ignored>::type>;
  using Block = Rows<!std::same_as<Weights, Absent>, Mask>;

  const char* function = "";
  Weights weights;
  Ignored ignored;
  Keep keep;
  bool spares_heap = false;  ///< columns that must be copied are then read a chunk at a time

  /// Calls `visit(rows, truth_block, other_blocks...)` for each block.
  template <class Visit, class Truth, class... Others>
  void read(const Visit& visit, Truth&& truth, Others&&... others) {
    if constexpr (Block::weighted) {
      using Weight = typename decltype(weights.blocks)::value_type;
      [[maybe_unused]] std::conditional_t<std::same_as<Weight, double>, Absent, Room<double>> doubles;
      const auto with_weights = [&](Block& rows, auto truth_block, std::span<const Weight> given, auto... blocks) {
        if constexpr (std::same_as<Weight, double>) rows.weights = given.data();
        else rows.weights = converted(given, doubles.take(given.size()));
        visit(rows, truth_block, blocks...);
      };
      read_columns(with_weights, truth, weights, others...);
    } else {
      read_columns(visit, truth, others...);
    }
  }

 private:
  template <class Visit, class Truth, class... Others>
  void read_columns(const Visit& visit, Truth& truth, Others&... others) {
    detail::check_columns(function, others.range..., truth.range);
    if constexpr (has_keep) {
      detail::check_columns(function, keep.range, truth.range);
      check_lengths(keep.name, keep.blocks.rows, truth.name, truth.blocks.rows);
    }
    (check_lengths(others.name, others.blocks.rows, truth.name, truth.blocks.rows), ...);
    std::array<std::uint8_t, std::is_pointer_v<Mask> ? block_rows : 0> kept;  // NOLINT(*-member-init)
    const bool copies =
        !(detail::is_in_place(truth) && ... && detail::is_in_place(others)) || has_keep || Block::weighted;
    const std::size_t step = spares_heap && copies ? chunk_rows : block_rows;
    std::size_t done = 0;
    const auto check_and_visit = [&](Block rows, const auto& truth_block, const auto&... blocks) {
      (check_block_sizes(rows.origin, others.name, blocks.size(), truth.name, rows.size), ...);
      if constexpr (std::is_pointer_v<Mask>) {
        if constexpr (std::same_as<Ignored, Absent>) kept.fill(1);
        else detail::mark_rows(truth_block, ignored, false, kept.data());
        if constexpr (has_keep) apply_keep(rows, done, step, truth.name, kept.data());
        rows.kept = kept.data();
      } else if constexpr (Block::masked) {
        rows.kept = {truth_block.data(), ignored};
      }
      if (rows.size == 0) return;
      std::size_t bad = detail::first_refused(truth.rule, truth_block, rows.kept);
      ((bad = (std::min)(bad, detail::first_refused(others.rule, blocks, rows.kept))), ...);
      if (bad < rows.size) [[unlikely]] {
        (others.rule.validate(rows.site(bad), blocks[bad]), ...);
        truth.rule.validate(rows.site(bad), truth_block[bad]);
      }
      visit(rows, truth_block, blocks...);
    };
    for (;; done += step) {
      const Origin origin = detail::origin_of(function, truth.range).after(done);
      const auto block = truth.blocks.read(origin, done, step);
      check_and_visit({origin, block.size()}, block, others.blocks.read(origin, done, step)...);
      if (block.size() < step) return;
    }
  }

  void apply_keep(const Block& rows, std::size_t done, std::size_t step, const char* truth_name, std::uint8_t* kept) {
    const auto flags = keep.blocks.read(rows.origin, done, step);
    check_block_sizes(rows.origin, keep.name, flags.size(), truth_name, rows.size);
    if (const std::size_t bad = first_refused(keep.rule, flags, Ones()); bad < rows.size)
      keep.rule.validate(rows.site(bad), flags[bad]);
    vectorised([flags, kept, is_one = IsLabel<std::remove_cvref_t<decltype(flags[0])>>{1}] {
      for (std::size_t row = 0; row < flags.size(); ++row) kept[row] &= static_cast<std::uint8_t>(is_one(flags[row]));
    });
  }

  void check_lengths(const char* name, std::size_t rows, const char* truth_name, std::size_t truth_rows) const {
    if (rows != truth_rows && rows != unknown_size && truth_rows != unknown_size)
      fail(function, "unequal lengths: ", rows, " in ", name, " but ", truth_rows, " in ", truth_name);
  }

  /// A range that does not know its length shows it only by ending.
  static void check_block_sizes(Origin origin, const char* name, std::size_t rows, const char* truth_name,
                                std::size_t truth_rows) {
    if (rows == truth_rows) return;
    fail(origin.site((std::min)(rows, truth_rows)), "unequal lengths: ", rows < truth_rows ? name : truth_name,
         " ended here but ", rows < truth_rows ? truth_name : name, " did not");
  }
};

template <class Truth, class... Options>
auto ignored_label([[maybe_unused]] const char* function, [[maybe_unused]] const Options&... options) {
  if constexpr (has_ignore<Options...>) {
    const auto test_for = [function]<class... Labels>(const Labels&... labels) {
      static_assert((LabelFor<Labels, Truth> && ...), "precall: Ignore needs labels of the same kind as the truth");
      const std::array<Viewed<Truth>, sizeof...(Labels)> all{
          detail::as_label<Truth>(function, "the label to ignore", labels)...};
      if constexpr (sizeof...(Labels) == 1) return IsLabel<Truth>{all[0]};
      else return IsAnyLabel<Truth, sizeof...(Labels)>{all};
    };
    return std::apply(test_for, detail::first_of<IgnoreOption<Options>...>(options...).labels);
  } else {
    return Absent();
  }
}

/// A reader that drops the rows whose truth passes `ignored`, with any weights and `Where` among `options`.
template <class Ignored, class... Options>
auto reader_dropping(const char* function, Ignored ignored, [[maybe_unused]] Options&... options) {
  const auto weights = [&] {
    if constexpr (!has_weights<Options&...>) return Absent();
    else return detail::number_column("weights", detail::first_of<NumberRange<Options&>...>(options...), IsWeight());
  };
  const auto keep = [&] {
    if constexpr (!has_where<Options...>) return Absent();
    else
      return detail::column("Where", detail::first_of<WhereOption<Options>...>(options...).keep,
                            IsBit{"the flag in Where"});
  };
  return RowReader<decltype(weights()), Ignored, decltype(keep())>{function, weights(), std::move(ignored), keep()};
}

/// A reader for `RowOptions`, whose truth is a `TruthRange` of labels. It passes over any other option.
template <class TruthRange, class... Options>
auto row_reader(const char* function, Options&... options) {
  return detail::reader_dropping(function, detail::ignored_label<BlockValueOf<TruthRange>>(function, options...),
                                 options...);
}

}  // namespace precall::detail
