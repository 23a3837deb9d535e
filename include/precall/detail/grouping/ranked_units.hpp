// The scored rows of a design, ranked once, each with the independent unit that it belongs to.
#pragma once

#include <cmath>

#include "precall/detail/input/score_accumulator.hpp"
#include "precall/groups/designs.hpp"

namespace precall::detail {

/// Kish's effective number of units: as many equal ones would give a mean the same variance.
class UnitCount {
 public:
  /// `share` is a unit's part of the whole.
  void add(double share) {
    units_ += static_cast<double>(share > 0);
    squares_ += share * share;
    fourth_powers_ += share * share * share * share;
  }

  [[nodiscard]] double units() const { return units_; }
  [[nodiscard]] double effective() const { return units_ == 0 ? 0 : (1 + 1e-12) / squares_; }

  /// Of a variance between them. Satterthwaite's count is right if a unit's rows are all alike, and Kish's if they are
  /// independent, so this lies between the two.
  [[nodiscard]] double degrees() const { return (std::max)(std::sqrt(squares_ / fourth_powers_) - 1, 1.0); }

 private:
  double fourth_powers_ = 0;
  double units_ = 0;
  double squares_ = 0;
};

template <ScoreType Score, CountType Count>
struct RankedUnits {
  struct Row {
    std::size_t unit;
    std::size_t point;  // in the sweep
    double weight;
    bool positive;
  };

  Buffer<Row> rows;  // the most positive first
  std::size_t units = 0;
  Sweep<Score, Count> sweep;
  std::vector<Mass<double>> shares;  // each unit's part of each class
  UnitCount positives;
  UnitCount negatives;

  /// The rows of a histogram are the two classes of each bin.
  template <class Groups>
  explicit RankedUnits(const Clustered<Groups>& design) : units(design.groups.size()) {
    RowStore<Score, double> store;
    Buffer<std::size_t> unit_of_row;
    std::size_t unit = 0;
    design.groups.for_each([&](const auto& /*key*/, const auto& group) {
      if (unit != 0 && store.direction != group.direction()) fail("clustered", "the groups' directions differ");
      store.direction = group.direction();
      if constexpr (SweepArguments<decltype(group)>) {
        store.append(state_of(group).rows());
      } else {
        const auto table = state_of(group).table();
        for (std::size_t point = 0; point < table.thresholds.size(); ++point) {
          const Mass<double> mass = table.mass_at(point);
          if (mass.positives > 0) store.push_back(table.thresholds[point], 1, mass.positives);
          if (mass.negatives > 0) store.push_back(table.thresholds[point], 0, mass.negatives);
        }
      }
      while (unit_of_row.size() < store.size()) unit_of_row.push_back(unit);
      ++unit;
    });

    rank(store.rows(), [&unit_of_row](std::size_t row) { return unit_of_row[row]; });
    if constexpr (!SweepArguments<GroupOf<Groups>>) sweep = detail::as_sweep(design.groups.pooled());
  }

  template <class Collector>
  explicit RankedUnits(const Sampled<Collector>& design) : units(design.rows.size()) {
    rank(state_of(design.rows).rows(), row_number);
  }

  /// A variance between units needs two of each class.
  [[nodiscard]] bool has_variance() const { return (std::min)(positives.effective(), negatives.effective()) >= 2; }
  [[nodiscard]] bool has_clusters() const { return units < rows.size(); }

  /// The class that has fewer effective units, of those that occur.
  [[nodiscard]] const UnitCount& rarer() const {
    return positives.units() != 0 && (negatives.units() == 0 || positives.effective() < negatives.effective())
               ? positives
               : negatives;
  }

  /// The sweep in which each unit counts `times(unit)` times, with `extra` more weight of negatives at the top.
  template <class Times>
  [[nodiscard]] Sweep<Score, Count> resample(const Times& times, double extra = 0) const {
    const SweepTable<Score, Count>& whole = state_of(sweep);
    SweepTable<Score, Count> table{whole.direction, {}, {}, {}, whole.binned, whole.roundings};
    double total = 0;
    for (std::size_t i = 0; !std::same_as<Count, double> && i < rows.size(); ++i)
      total += times(rows[i].unit) * rows[i].weight;
    table.fill("bootstrap", whole.thresholds.size(), static_cast<Count>(total), [&](const auto& add) {
      std::array<double, 2> mass{extra, 0};
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row& row = rows[i];
        mass[row.positive] += times(row.unit) * row.weight;
        if ((i + 1 < rows.size() && rows[i + 1].point == row.point) || mass[0] + mass[1] == 0) continue;
        add(whole.thresholds[row.point], {static_cast<Count>(mass[1]), static_cast<Count>(mass[0])});
        if (whole.binned) table.bin_limits.push_back(whole.bin_limits[row.point]);
        mass = {};
      }
    });
    return sweep_from(std::move(table));
  }

  /// A sample cannot show the rows that thinning took out, and one heavy negative among the best scores would change
  /// precision more than all the variation that it does show. This is the weight to allow for one: the least there is.
  [[nodiscard]] double unseen_weight() const {
    double least = 0;
    for (const Row& row : rows) least = !row.positive && (least == 0 || row.weight < least) ? row.weight : least;
    return std::same_as<Count, double> ? least : 0;
  }

  /// Each unit's sums, over its rows of each class, of their share of that class times `influence(point, positive)`.
  template <class Influence>
  [[nodiscard]] std::vector<Mass<double>> sums_of(const Influence& influence) const {
    const Mass<double> total{static_cast<double>(sweep.positives()), static_cast<double>(sweep.negatives())};
    std::vector<Mass<double>> sums(units);
    for (const Row& row : rows) {
      if (row.positive) sums[row.unit].positives += row.weight / total.positives * influence(row.point, true);
      else sums[row.unit].negatives += row.weight / total.negatives * influence(row.point, false);
    }
    return sums;
  }

 private:
  template <class UnitOf>
  void rank(const ScoredRows<Score>& all, const UnitOf& unit_of) {
    SweepTable<Score, Count> table;
    table.direction = all.direction;
    rows.reserve(all.size());
    table.fill("clustered", all.size(), static_cast<Count>(total_with("clustered", 0.0, all)), [&](const auto& add) {
      for_each_tie(all, row_number, [&](Score score, auto items) {
        MassSum sum;
        Mass<double> mass;
        for (const auto& item : items) {
          const Row row{unit_of(item.payload()), table.thresholds.size(), all.weight(item.payload()),
                        (item.word & 1U) != 0};
          rows.push_back(row);
          mass = sum.add({row.positive ? row.weight : 0, row.positive ? 0 : row.weight});
        }
        add(score, {static_cast<Count>(mass.positives), static_cast<Count>(mass.negatives)});
      });
    });
    sweep = sweep_from(std::move(table));
    shares = sums_of([](std::size_t /*point*/, bool /*positive*/) { return 1; });
    for (const Mass<double> share : shares) {
      positives.add(share.positives);
      negatives.add(share.negatives);
    }
  }
};

template <DesignOfScores Design>
RankedUnits(const Design&) -> RankedUnits<typename RowsOf<Design>::score_type, typename RowsOf<Design>::count_type>;

}  // namespace precall::detail
