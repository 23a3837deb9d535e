// The arguments of a batch, as each group's accumulator is to be given them.
#pragma once

#include <tuple>

#include "precall/classes/class_table.hpp"
#include "precall/detail/grouping/partition.hpp"

namespace precall::detail {

/// A function from a part to its `Slice` of a range, which is copied unless it is contiguous and in order. With
/// `MayView`, text that stays where it is comes as views.
template <bool MayView, class Range>
auto arranged_range(const Partition& partition, Range& range) {
  auto source = [&] {
    if constexpr (NonOwningView<ValueOf<Range>> && !Text<ValueOf<Range>>)
      return detail::column_of_lists("a column", range);
    else return detail::column("a column", range);
  }();
  using Read = typename decltype(source.blocks)::value_type;
  using Value = std::conditional_t<MayView && StoresElements<Range>, Viewed<Read>, Owned<Read>>;
  const Value* borrowed = nullptr;
  if constexpr (std::same_as<decltype(source.blocks), InPlace<Value>>)
    borrowed = partition.places.empty() ? source.blocks.data : nullptr;
  const std::size_t rows = partition.starts.end()[-1];
  std::size_t done = borrowed == nullptr ? 0 : source.blocks.rows;
  Array<Value> own;
  const auto copy = [&](const auto& /*rows*/, std::span<const Read> block) {
    const std::size_t first = std::exchange(done, done + block.size());
    if (done > rows) return;
    if constexpr (std::is_trivially_copyable_v<Value>) {
      own.resize(rows);
      if (partition.places.empty()) {
        std::copy(block.begin(), block.end(), &own[first]);
        return;
      }
      in_fours(block.size(), [=, out = own.data(), places = &partition.places[first]](std::size_t row) {
        detail::prefetch(out + places[(std::min)(row + 24, block.size() - 1)]);
        out[places[row]] = block[row];
      });
    } else {
      for (const Read& value : block) own.emplace_back(value);
    }
  };
  if (borrowed == nullptr) detail::reader_dropping(partition.origin.function, Absent()).read(copy, source);
  partition.check_length(done);
  if constexpr (!std::is_trivially_copyable_v<Value>) {
    Array<Value> sorted;
    for (std::size_t place = 0; place < rows; ++place) sorted.push_back(std::move(own[partition.row_at(place)]));
    own = std::move(sorted);
  }
  return [&partition, borrowed, kept = std::move(own)](std::size_t part) {
    const Value* const all = borrowed != nullptr ? borrowed : kept.data();
    return Slice<const Value*>{all + partition.starts[part], all + partition.starts[part + 1],
                               partition.origin_of(part)};
  };
}

/// The same for any argument of `accumulate`. One that is no column is the same for every part.
template <bool MayView, bool IsColumn, class Argument>
auto arranged(const Partition& partition, Argument& argument) {
  using Plain = std::remove_cv_t<Argument>;
  if constexpr (is_reversed<Plain>) {
    return [scores = detail::arranged_range<MayView>(partition, argument.scores)](std::size_t part) {
      return precall::lower_is_positive(scores(part));
    };
  } else if constexpr (are_logits<Plain>) {
    return [scores = detail::arranged_range<MayView>(partition, argument.scores)](std::size_t part) {
      return precall::logits(scores(part));
    };
  } else if constexpr (WhereOption<Plain>) {
    return [flags = detail::arranged_range<MayView>(partition, argument.keep)](std::size_t part) {
      return Where{flags(part)};
    };
  } else if constexpr (is_table<Plain>) {
    partition.check_length(argument.rows());
    return [&partition, &whole = detail::state_of(argument)](std::size_t part) {
      const auto value_at = [&, view = whole.view()](std::size_t row, std::size_t place) {
        return *view.at(partition.row_at(partition.starts[part] + row), place);
      };
      auto rows = whole.template with_values<typename Plain::value_type>(
          partition.starts[part + 1] - partition.starts[part], value_at);
      rows.origin = partition.origin_of(part);
      return Access::make<Plain>(std::move(rows));
    };
  } else if constexpr (IsColumn) {
    return detail::arranged_range<MayView>(partition, argument);
  } else {
    return [&argument](std::size_t /*part*/) -> Argument& { return argument; };  // NOLINT(*-ref-from-parameter)
  }
}

template <class Label, class Truth>
concept NamesOneOf = InputRange<Truth> && LabelFor<std::remove_cv_t<Label>, ValueOf<Truth>>;

/// The model's output and the truth are columns. After them so is any range, unless it is text or the positive label.
template <std::size_t Place, class... Arguments>
constexpr bool is_column() {
  using Argument = std::tuple_element_t<Place, std::tuple<Arguments...>>;
  if constexpr (Place < 2 || !InputRange<Argument>) return InputRange<Argument>;
  else if constexpr (Place == 2)
    return !Text<Argument> && !NamesOneOf<Argument, std::tuple_element_t<1, std::tuple<Arguments...>>>;
  else return !Text<Argument>;
}

}  // namespace precall::detail
