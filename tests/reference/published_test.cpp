// Tables from papers, with their figures recomputed at full precision in R.
#include <array>
#include <cstddef>
#include <vector>

#include "support/checks.hpp"

using namespace precall;
using test::Near;

TEST_CASE("Hanley and McNeil 1982, Radiology 143:29") {
  const auto rated = [](const std::array<std::size_t, 5>& patients) {
    std::vector<int> ratings;
    for (std::size_t i = 0; i < patients.size(); ++i)
      ratings.insert(ratings.end(), patients[i], static_cast<int>(i) + 1);
    return ratings;
  };
  const auto sweep = threshold_sweep(Positives{rated({3, 2, 2, 11, 33})}, Negatives{rated({33, 6, 6, 11, 2})});
  CHECK(roc_auc(sweep) == 2642.0 / 2958);
  CHECK(delong_interval(sweep).low == Near{0.8329523276581718});
  CHECK(delong_interval(sweep).high == Near{0.9533897953979471});
  // By the delta method, from the standard error.
  const double reach = 1.959963984540054 * 0.030724408379381115 * 2958 * 2958 / (2642 * 316);
  CHECK(delong_logit_interval(sweep).low == Near{1 / (1 + (316.0 / 2642 * std::exp(reach)))});
  CHECK(delong_logit_interval(sweep).high == Near{1 / (1 + (316.0 / 2642 * std::exp(-reach)))});
}

TEST_CASE("Fawcett 2006, Pattern Recognition Letters 27:861") {
  const std::array scores{.9, .8, .7, .6, .55, .54, .53, .52, .51, .505, .4, .39, .38, .37, .36, .35, .34, .33, .3, .1};
  const std::array truth{1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0};
  const auto sweep = threshold_sweep(scores, truth, 1);
  CHECK(roc_auc(sweep) == Near{0.68});
  CHECK(average_precision(sweep) == Near{0.7357475805927818});
  const Counts c = sweep.counts_at(0.54);
  CHECK(c == Counts{5, 1, 5, 9});
  CHECK(accuracy(c) == 0.7);
  CHECK(best(sweep, accuracy)->threshold == 0.54);
  CHECK(FBeta{2}(c) == Near{0.5434782608695652});
  CHECK(mcc(c) == Near{0.4364357804719848});
  CHECK(cohen_kappa(c) == Near{0.4});
}

TEST_CASE("Chicco and Jurman 2020, BMC Genomics 21:6") {
  struct Row {
    Counts counts;
    double f1 = 0;
    double mcc = 0;
    double accuracy = 0;
  };
  for (const Row& row : {Row{{90, 9, 1, 0}, 0.9473684210526315, -0.0316069770620507, 0.9},
                         Row{{5, 6, 70, 19}, 0.11627906976744184, -0.23987853015037108, 0.24},
                         Row{{47, 45, 3, 5}, 0.6619718309859155, 0.07372097807744857, 0.52},
                         Row{{10, 4, 40, 46}, 0.3125, 0.1729171253112705, 0.56},
                         Row{{9, 89, 1, 1}, 0.16666666666666669, -0.19047619047619047, 0.1},
                         Row{{2, 1, 9, 88}, 0.28571428571428575, 0.31288059638133414, 0.9}}) {
    CHECK(f1(row.counts) == Near{row.f1});
    CHECK(mcc(row.counts) == Near{row.mcc});
    CHECK(accuracy(row.counts) == Near{row.accuracy});
  }
}

TEST_CASE("Altman and Bland 1994, BMJ 308:1552") {
  const Counts c{231, 32, 27, 54};
  CHECK(sensitivity(c) == Near{0.8953488372093024});
  CHECK(specificity(c) == Near{0.627906976744186});
  CHECK(ppv(c) == Near{0.8783269961977186});
  CHECK(npv(c) == Near{0.6666666666666667});
  CHECK(f1(c) == Near{0.8867562380038386});
  CHECK(mcc(c) == Near{0.5340141408816783});
  CHECK(cohen_kappa(c) == Near{0.5335968379446641});
  CHECK(balanced_accuracy(c) == Near{0.7616279069767442});
  CHECK(youden_j(c) == Near{0.5232558139534884});
}

TEST_CASE("Newcombe 1998, Statistics in Medicine 17:857") {
  const auto check = [](std::uint64_t successes, std::uint64_t trials, const std::array<double, 4>& limits) {
    const Counts c{.tp = successes, .fn = trials - successes};
    CHECK(wilson_interval(recall, c).low == Near{limits[0]});
    CHECK(wilson_interval(recall, c).high == Near{limits[1]});
    CHECK(clopper_pearson_interval(recall, c).low == Near{limits[2]});
    CHECK(clopper_pearson_interval(recall, c).high == Near{limits[3]});
  };
  check(81, 263, {0.2552885198782743, 0.36620957698280016, 0.2527367455852712, 0.3676219226013514});
  check(15, 148, {0.06238639953073628, 0.160487241723308, 0.057844010083448576, 0.16165049034947898});
  check(0, 20, {0, 0.1611251580528193, 0, 0.16843347098308536});
  check(1, 29, {0.006113214292762661, 0.17175521879320282, 0.0008726468835799228, 0.17764429548872285});
}
