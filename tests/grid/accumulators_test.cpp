// What every accumulator does.
#include <cstddef>
#include <sstream>
#include <string>
#include <vector>

#include <precall/bytes.hpp>
#include <precall/format.hpp>

#include "support/checks.hpp"
#include "support/tokens.hpp"

using namespace precall;

static_assert(Accumulator<test::Tokens> && !Accumulator<Sweep<float>> && !Accumulator<double>);

namespace {

/// `good` and `bad` are a model's outputs, and `truth` goes with either.
template <Accumulator Sum, class Output, class Truth>
void check(const Sum& empty, const Output& good, const Output& bad, const Truth& truth, const std::string& printed) {
  INFO(printed);
  Sum thrice = empty;
  thrice.add(good, truth, 3);
  Sum batch = empty;
  batch.accumulate(std::vector(3, good), std::vector(3, truth));
  CHECK(batch.total() == 3);
  CHECK(fmt::format("{}", batch) == printed);
  CHECK((std::ostringstream() << thrice).str() == printed);
  CHECK((from_bytes<Sum>(to_bytes(thrice)) == thrice));
  CHECK((empty + thrice + thrice).total() == 6);

  for (const std::size_t rows : {std::size_t{5}, std::size_t{5000}}) {
    std::vector outputs(rows, good);
    outputs.back() = bad;
    const Sum before = batch;
    CHECK_ERROR(batch.accumulate(outputs, std::vector(rows, truth)), fmt::format("::accumulate: row {}: ", rows - 1));
    CHECK((batch == before));
  }
}

}  // namespace

TEST_CASE("every accumulator counts, merges, prints, is saved, and takes a failed batch back") {
  check(Counts(), 1, 2, true, "tp 3, fp 0, fn 0, tn 0");
  check(ConfusionMatrix<int>({1}), 1, 2, 1,
        "truth \\ predicted  1  total\n1                  3      3\ntotal              3      3\n");
  check(MultilabelCounts(1), std::vector{0}, std::vector{1}, std::vector<int>{},
        "label  tp  fp  fn  tn\n0       0   3   0   0\n");
  check(ScoreCollector<float>(), 0.5, 0.1, true, "positives 3, negatives 0, ROC AUC undefined");
  check(ScoreHistogram<float>(), 0.5, 0.1, false, "positives 0, negatives 3, ROC AUC undefined");
  check(ProbabilityLoss(), 0.5, 2.0, true, "total 3, log loss 0.693, Brier score 0.250");
  check(Calibration(), 0.25, 2.0, true, "probability 0.250: positive 1.000 of 3\nexpected calibration error 0.750\n");
}
