// The results of one query, and the relevant items that it missed.
#pragma once

#include "precall/detail/counting/label_set.hpp"
#include "precall/detail/search/ties.hpp"

namespace precall {

namespace detail {

struct IsGrade {
  static bool accepts(const auto& grade) { return is_weight(grade); }
  static void validate(Site site, const auto& grade) {
    if (!accepts(grade)) fail(site, "the grade is ", grade, ", but must be finite and not negative");
  }
};

/// Calls `visit(rows, grade_block, score_block)` for each block.
template <ScoreType Score, class Visit, class Scores, class Grades, class... Options>
void read_results(const char* function, const Visit& visit, Scores& scores, Grades& grades, Options&... options) {
  detail::row_reader<Grades>(function, options...)
      .read(visit, detail::number_column("grades", grades, IsGrade()),
            detail::score_column(scores, ExactScore<Score>()));
}

template <ScoreType Score>
struct RankedState {
  Direction direction = Direction::higher_is_positive;
  Buffer<Score> scores{};
  GradeStore grades{};
  Buffer<double> missed{};  // their grades

  [[nodiscard]] Results<Score> results() const { return {scores, grades.view(), direction, missed}; }

  void take_direction(const char* function, Direction incoming) {
    check_directions(function, direction, scores.empty(), incoming);
    direction = incoming;
  }

  auto restorer() {
    return [this, size = scores.size(), misses = missed.size(), way = direction] {
      scores.resize(size);
      grades.truncate(size);
      missed.resize(misses);
      direction = way;
    };
  }

  void push_back(Score score, double grade) {
    scores.reserve(scores.size() + 1);  // first, so that a failure leaves the two as long as each other
    grades.push_back(grade);
    scores.push_back(score);
  }

  /// If it fails, the blocks before the bad one stay.
  template <class Scores, class Grades, class... Options>
  void read(const char* function, Scores& more, Grades& their_grades, Options&... options) {
    take_direction(function, direction_of<Scores>);
    const auto append = [this]<class Block>(const Block& rows, auto grade_block, auto score_block) {
      if constexpr (Block::masked) {
        scores.reserve(scores.size() + rows.size);
        for (std::size_t row = 0; row < rows.size; ++row) {
          if (rows.kept[row] != 0)
            push_back(static_cast<Score>(score_block[row]), static_cast<double>(grade_block[row]));
        }
      } else {
        append_converted(scores, score_block);
        grades.append(grade_block);
      }
    };
    detail::read_results<Score>(function, append, more, their_grades, options...);
  }

  /// What equal lists share, in whatever order they were filled.
  [[nodiscard]] auto sorted() const {
    std::pair<std::vector<std::pair<Score, double>>, std::vector<double>> all{{}, {missed.begin(), missed.end()}};
    all.first.reserve(scores.size());
    for (std::size_t row = 0; row < scores.size(); ++row) all.first.emplace_back(scores[row], grades.view()[row]);
    std::sort(all.first.begin(), all.first.end());
    std::sort(all.second.begin(), all.second.end());
    return all;
  }
};

}  // namespace detail

/// Accumulates one query's results, in any order. A grade above 0 is relevant. A call that fails leaves it as it was.
template <ScoreType Score>
class RankedList : public detail::Addable<RankedList<Score>> {
 public:
  RankedList() = default;
  explicit RankedList(Direction direction) : state_{direction} {}

  /// Counts one result.
  template <detail::NumberLike Given, detail::NumberLike Grade>
  void add(const Given& score, const Grade& grade) {
    constexpr const char* function = "RankedList::add";
    detail::ExactScore<Score>::validate(function, detail::as_number(score));
    detail::IsGrade::validate(function, detail::as_number(grade));
    state_.push_back(static_cast<Score>(detail::as_number(score)), static_cast<double>(detail::as_number(grade)));
  }

  /// Counts a batch of results. An `Ignore` of grades, or a `Where`, may follow.
  template <ScoreRange Scores, NumberRange Grades, class... Options>
    requires RowOptionsFor<std::uint64_t, Options...>
  void accumulate(Scores&& scores, Grades&& grades, Options&&... options) {
    detail::Undo undo(state_.restorer());
    state_.read("RankedList::accumulate", scores, grades, options...);
    undo.dismiss();
  }

  /// Counts relevant items that were never retrieved. A grade of 0 counts for nothing.
  template <detail::NumberLike Grade, std::integral Times = int>
  void add_missed(const Grade& grade, Times times = 1) {
    constexpr const char* function = "RankedList::add_missed";
    detail::IsGrade::validate(function, detail::as_number(grade));
    const auto more = static_cast<std::size_t>(detail::checked_within(function, "the count", times, 0, max_labels));
    if (detail::as_number(grade) == 0) return;
    state_.missed.resize(state_.missed.size() + more);
    std::fill_n(state_.missed.end() - more, more, static_cast<double>(detail::as_number(grade)));
  }

  /// The number of results.
  [[nodiscard]] std::size_t size() const { return state_.scores.size(); }
  /// The number of relevant items, retrieved or not.
  [[nodiscard]] std::size_t relevant() const { return state_.results().relevant(); }
  /// The number of results and missed items.
  [[nodiscard]] std::uint64_t total() const { return size() + state_.missed.size(); }
  /// Which end of the scale ranks first.
  [[nodiscard]] Direction direction() const { return state_.direction; }

  /// Joins parts of one query's results, such as those of an index's shards.
  RankedList& operator+=(const RankedList& other) {
    detail::Undo undo(state_.restorer());
    if (!detail::is_undecided(other.direction(), other.size() == 0))
      state_.take_direction("RankedList::operator+=", other.direction());
    const auto append = [](auto& to, const auto& more) {
      to.reserve(to.size() + more.size());  // first, since `more` may be `to`
      to.append(more.data(), more.size());
    };
    append(state_.scores, other.state_.scores);
    state_.grades.append(other.state_.grades);
    append(state_.missed, other.state_.missed);
    undo.dismiss();
    return *this;
  }

  friend bool operator==(const RankedList& a, const RankedList& b) {
    return a.direction() == b.direction() && a.state_.sorted() == b.state_.sorted();
  }

 private:
  friend struct detail::Access;

  detail::RankedState<Score> state_;
};

/// The list of the ids that a search found, best first, given those of all the relevant items. An `Ignore` may follow,
/// for the id with which an index pads a short answer.
template <InputRange Found, LabelRange<detail::ValueOf<Found>> Relevant, class... Options>
  requires RowOptionsFor<std::uint64_t, Options...>
[[nodiscard]] RankedList<float> ranked_list(Found&& found_ids, Relevant&& relevant_ids, Options&&... options) {
  using namespace detail;
  constexpr const char* function = "ranked_list";
  LabelSet<Owned<ValueOf<Found>>> ids;
  const auto for_each_id = [&](auto reader, const char* name, auto& range, const auto& is_new) {
    const auto visit = [&](const auto& rows, auto block) {
      for (std::size_t row = 0; row < rows.size; ++row) {
        if (rows.kept[row] != 0 && !is_new(ids.admit(rows.site(row), "the id", block[row])))
          detail::fail(rows.site(row), "the id ", detail::describe(block[row]), " is in ", name, " twice");
      }
    };
    reader.read(visit, detail::column(name, range));
  };
  Buffer<std::uint8_t> grades;
  for_each_id(detail::row_reader<Found>(function, options...), "found_ids", found_ids, [&grades](LabelId id) {
    if (id != grades.size()) return false;
    checked_within(function, "a result's place", id, 0, 1 << 24);
    grades.push_back(0);
    return true;
  });
  RankedList<float> list;
  for_each_id(reader_dropping(function, Absent()), "relevant_ids", relevant_ids, [&](LabelId id) {
    if (id < grades.size()) return std::exchange(grades[id], 1) == 0;
    list.add_missed(1);
    return id + std::uint64_t{1} == grades.size() + list.total();
  });
  for (std::size_t place = 0; place < grades.size(); ++place) list.add(-static_cast<float>(place), grades[place]);
  return list;
}

}  // namespace precall
