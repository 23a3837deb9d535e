// When a miss costs far more than a false alarm, the cheapest threshold has high recall and low precision.
#include <fmt/format.h>

#include <array>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "save_plot.hpp"

int main() {
  using namespace precall;

  // An illustrative fleet of 5,000 drivers: a model's risk score, and how many with it had an accident.
  struct Band {
    double risk;
    int drivers;
    int accidents;
  };
  constexpr std::array<Band, 6> fleet{
      {{0.4, 50, 20}, {0.2, 100, 20}, {0.1, 200, 20}, {0.04, 400, 16}, {0.01, 1100, 11}, {0.001, 3150, 1}}};
  ScoreCollector<double> drivers;
  for (const Band& band : fleet) {
    for (int i = 0; i < band.drivers; ++i) drivers.add(band.risk, i < band.accidents);
  }
  const auto sweep = threshold_sweep(drivers);

  // Every flagged driver is trained, whether or not an accident was coming.
  constexpr Cost cost{.tp = 200, .fp = 200, .fn = 50'000};
  const auto cheapest = best(sweep, cost).value();
  fmt::print("Training a driver costs {}, and an accident {}.\n", cost.tp, cost.fn);
  fmt::print("The cheapest is {:.1%}, which costs {}.\n", cheapest, cost(cheapest));
  const auto balanced = best(sweep, f1).value();
  fmt::print("The best F1 is at {:.1%}, which costs {}.\n", balanced, cost(balanced));
  save_plot("truck_drivers_cost.svg",
            threshold_svg(sweep, {cost}, {.title = "The cost of each threshold", .marks = {{cheapest, "cheapest"}}}));
}
