// Who pays for a risk score's errors? The counts are ProPublica's (2016, compas-analysis): 7,214 defendants, with a
// COMPAS decile score of 5 or more against reoffending within two years.
#include <fmt/format.h>

#include <string>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "save_plot.hpp"

int main() {
  using namespace precall;
  // From rows, this would be by_group(race, Counts(), flagged, reoffended).
  Grouped<std::string, Counts> defendants;
  defendants.merge("African-American", {.tp = 1369, .fp = 805, .fn = 532, .tn = 990});
  defendants.merge("Asian", {.tp = 6, .fp = 2, .fn = 3, .tn = 21});
  defendants.merge("Caucasian", {.tp = 505, .fp = 349, .fn = 461, .tn = 1139});
  defendants.merge("Hispanic", {.tp = 103, .fp = 87, .fn = 129, .tn = 318});
  defendants.merge("Native American", {.tp = 9, .fp = 3, .fn = 1, .tn = 5});
  defendants.merge("Other", {.tp = 43, .fp = 36, .fn = 90, .tn = 208});
  fmt::print("{:.1%}\n", report(defendants));

  const auto wrongly_flagged = per_group(defendants, false_positive_rate);
  fmt::print("False positive rates: {:.1f}% of African-American and {:.1f}% of Caucasian defendants\n",
             100 * wrongly_flagged.at("African-American"), 100 * wrongly_flagged.at("Caucasian"));
  const Counts& black = defendants.at("African-American");
  const Counts& white = defendants.at("Caucasian");
  fmt::print("Their gap is {:.1%}, and that in precision only {:.1%}\n",
             difference_interval(false_positive_rate, black, white), difference_interval(precision, black, white));
  fmt::print("Lowest selection rate over the highest: {:.2f}\n", per_group(defendants, selection_rate).ratio());

  // Native American defendants have a high rate too, but eight people cannot show that it is more than chance.
  for (const std::string& group : weak_groups(defendants, false_positive_rate))
    fmt::print("Wrongly flagged more than the rest, beyond chance: {}\n", group);
  save_plot("fairness_audit.svg",
            groups_svg(defendants, false_positive_rate, {.title = "Flagged, but did not reoffend"}));
}
