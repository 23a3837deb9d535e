// When acting is dear, a short list that is all right beats a long one that finds everything.
#include <fmt/format.h>

#include <vector>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "save_plot.hpp"

int main() {
  using namespace precall;

  // 200 of 5,000 products will run out. An illustrative model ranks 60 of them first, and spreads the other 140
  // evenly over the next 540 places.
  std::vector<int> rank;
  std::vector<bool> runs_out;
  for (int place = 1; place <= 5000; ++place) {
    const int beyond = place - 60;
    rank.push_back(place);
    runs_out.push_back(beyond <= 0 || (beyond <= 540 && beyond * 140 / 540 > (beyond - 1) * 140 / 540));
  }
  const auto sweep = threshold_sweep(lower_is_positive(rank), runs_out);

  constexpr Cost cost{.tp = 500, .fp = 500, .fn = 800};
  fmt::print("Expediting a product costs {}, and running out of one {}.\n", cost.tp, cost.fn);
  for (const int length : {60, 600}) {
    const WeightedCounts list = counts_at_top(sweep, length);
    fmt::print("The {} likeliest: precision {:.1f}%, recall {:.1f}%; misses {}, wastes effort on {}, costs {}.\n",
               length, 100 * precision(list), 100 * recall(list), list.fn, list.fp, cost(list));
  }
  const auto cheapest = best(sweep, cost).value();
  fmt::print("The cheapest list has {} products.\n", flagged(cheapest));
  save_plot("stockouts_gain.svg", gain_svg(sweep, {.title = "Stockouts found", .marks = {{cheapest, "cheapest"}}}));
}
