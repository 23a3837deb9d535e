// A table with a row for each sample and a column for each class. Its layout is always stated, never guessed.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "precall/core/direction.hpp"
#include "precall/detail/counting/label_set.hpp"
#include "precall/detail/input/shape.hpp"
#include "precall/detail/support/index_iterator.hpp"

namespace precall {
namespace detail {

/// The number of classes, or their labels.
template <class T>
concept Classes = std::integral<std::remove_cvref_t<T>> || InputRange<T>;

template <class Given>
struct LabelOfClasses : std::type_identity<std::size_t> {};
template <InputRange Given>
struct LabelOfClasses<Given> : std::type_identity<Owned<ValueOf<Given>>> {};

/// Calls `fit(count)` once, before the labels are indexed if their number is known: a mistaken one may be huge.
template <class Label, Classes Given, class Fit>
LabelSet<Label> label_set_of(const char* function, Given& classes, const Fit& fit) {
  const auto validate = [&](std::size_t count) {
    if (count == 0) fail(function, "there are no classes");
    fit(count);
  };
  if constexpr (InputRange<Given>) {
    const std::size_t count = detail::size_of(classes);
    if (count != unknown_size) validate(count);
    LabelSet<Label> labels(function, classes);
    if (count == unknown_size) validate(labels.size());
    return labels;
  } else {
    const auto count = exact_cast<std::size_t>(function, "the number of classes", classes);
    validate(count);
    return LabelSet<Label>::numbered(function, count);
  }
}

/// A matrix whose order of iteration is known must have its classes where the layout says.
template <class Values>
void check_layout([[maybe_unused]] const char* function, [[maybe_unused]] Values& values, [[maybe_unused]] bool by_row,
                  [[maybe_unused]] std::size_t classes) {
  if constexpr (Image<Values> || ArmadilloMatrix<Values>) {
    const Shape shape = detail::shape_of(values);
    if (shape.flat()) return;
    const std::size_t found = by_row ? shape.fastest() : shape.slowest();
    if (found != classes) {
      fail(function, "the matrix is stored ", Image<Values> ? "row by row" : "column by column",
           ", so this layout gives it ", found, " classes, not ", classes);
    }
  }
}

}  // namespace detail

/// Values that lie a fixed distance apart, such as one column of a table. It owns nothing.
template <class Value>
class StridedView {
 public:
  StridedView(const Value* first, std::size_t size, std::size_t stride) : first_(first), size_(size), stride_(stride) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Value operator[](std::size_t i) const { return first_[i * stride_]; }
  [[nodiscard]] detail::IndexIterator<StridedView, Value> begin() const { return {*this, 0}; }
  [[nodiscard]] detail::IndexIterator<StridedView, Value> end() const { return {*this, size_}; }

 private:
  const Value* first_;
  std::size_t size_;
  std::size_t stride_;
};

/// Made by `row_major` or `column_major`. It refers to a contiguous lvalue or view, and copies any other range.
template <detail::Number Value, LabelType Label = std::size_t, Direction Best = Direction::higher_is_positive>
class ClassTable {
 public:
  template <class Values, detail::Classes Classes>
  ClassTable(bool by_row, Values&& values, Classes& classes) : by_row_(by_row), numbered_(!InputRange<Classes>) {
    const char* function = by_row ? "row_major" : "column_major";
    auto& plain = detail::plain_scores(values);
    std::size_t size = 0;
    if constexpr (outlives_table<Values>()) {
      borrowed_ = detail::data_of(plain);
      size = detail::size_of(plain);
      detail::check_stated_size(function, detail::stated_size(plain), size);
    } else {
      detail::for_each_value(function, plain, [this](Value value) { owned_.push_back(value); });
      size = owned_.size();
    }
    labels_ = detail::label_set_of<Label>(function, classes, [&](std::size_t count) {
      if (size % count != 0) detail::fail(function, size, " values do not make whole rows of ", count, " classes");
      detail::check_layout(function, plain, by_row, count);
      *rows_ = size / count;
    });
  }

  /// Copies a range of rows.
  template <InputRange Rows, detail::Classes Classes>
  ClassTable(Rows& rows, Classes& classes) : by_row_(true), numbered_(!InputRange<Classes>) {
    constexpr const char* function = "row_major";
    labels_ = detail::label_set_of<Label>(function, classes, [&](std::size_t count) {
      detail::for_each_value(function, rows, [&](auto& row) {
        detail::for_each_value(function, row, [this](Value value) { owned_.push_back(value); });
        const std::size_t width = owned_.size() - (count * *rows_);
        if (width != count) detail::fail({function, *rows_}, "there are ", width, " values for ", count, " classes");
        ++*rows_;
      });
    });
  }

  [[nodiscard]] std::size_t rows() const { return *rows_; }
  [[nodiscard]] std::size_t classes() const { return labels_.size(); }
  [[nodiscard]] static constexpr Direction direction() { return Best; }
  [[nodiscard]] const Value* data() const { return borrowed_ != nullptr ? borrowed_ : owned_.data(); }

  /// The values of one class, by its label. Those of a table of `lower_is_positive` come wrapped in it.
  template <LabelFor<Label> Name>
  [[nodiscard]] detail::Directed<StridedView<Value>, Best> column(const Name& label) const& {
    return {column_named(label)};
  }

  /// The column of a temporary table is a copy, so that it may outlive the table.
  template <LabelFor<Label> Name>
  [[nodiscard]] detail::Directed<std::vector<Value>, Best> column(const Name& label) const&& {
    const StridedView<Value> values = column_named(label);
    return {std::vector<Value>(values.begin(), values.end())};
  }

  /// For the library's own algorithms.
  [[nodiscard]] bool numbered() const { return numbered_; }
  [[nodiscard]] const detail::LabelSet<Label>& label_set() const { return labels_; }
  [[nodiscard]] StridedView<Value> column_at(std::size_t place) const {
    return rows() == 0 || !by_row_ ? StridedView(data() + (place * rows()), rows(), 1)
                                   : StridedView(data() + place, rows(), classes());
  }
  [[nodiscard]] StridedView<Value> row_at(std::size_t row) const {
    return by_row_ ? StridedView(data() + (row * classes()), classes(), 1)
                   : StridedView(data() + row, classes(), rows());
  }

 private:
  template <class Name>
  [[nodiscard]] StridedView<Value> column_named(const Name& label) const {
    return column_at(labels_.existing("ClassTable::column", "the class", label));
  }

  template <class Values>
  static constexpr bool outlives_table() {
    if constexpr (!detail::Contiguous<detail::PlainScores<Values>>) return false;
    else if constexpr (detail::is_reversed<std::remove_cvref_t<Values>>)
      return std::is_lvalue_reference_v<Values> || std::is_lvalue_reference_v<decltype(std::declval<Values>().scores)>;
    else return std::is_lvalue_reference_v<Values> || detail::NonOwningView<Values>;
  }

  detail::LabelSet<Label> labels_;
  const Value* borrowed_ = nullptr;
  detail::Buffer<Value> owned_;
  detail::ResetOnMove<std::size_t> rows_;
  bool by_row_;
  bool numbered_;
};

namespace detail {

template <class Values, class Given>
using TableFor = ClassTable<ScoreOf<Values>, typename LabelOfClasses<Given>::type, direction_of<Values>>;

}  // namespace detail

/// All the values of the first sample, then all those of the second. `classes` is their number, or a range of their
/// labels in column order.
template <ScoreRange Values, detail::Classes Classes>
[[nodiscard]] detail::TableFor<Values, Classes> row_major(Values&& values, Classes&& classes) {
  return {true, std::forward<Values>(values), classes};
}

/// All the values of the first class, then all those of the second.
template <ScoreRange Values, detail::Classes Classes>
[[nodiscard]] detail::TableFor<Values, Classes> column_major(Values&& values, Classes&& classes) {
  return {false, std::forward<Values>(values), classes};
}

/// A range of rows, such as a vector of vectors.
template <InputRange Rows, detail::Classes Classes>
  requires NumberRange<detail::ValueOf<Rows>>
[[nodiscard]] detail::TableFor<detail::ValueOf<Rows>, Classes> row_major(Rows&& rows, Classes&& classes) {
  return {rows, classes};
}

// clang-format off
template <class Values, detail::CharacterArray Classes>
void row_major(Values&&, Classes&&) = delete;  // a literal's NUL would be a class: pass a std::string_view
template <class Values, detail::CharacterArray Classes>
void column_major(Values&&, Classes&&) = delete;  // a literal's NUL would be a class: pass a std::string_view
// clang-format on

}  // namespace precall
