// The other features that take scores, each beside a loop that does the same by hand.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <precall/bytes.hpp>
#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "baselines.hpp"
#include "data.hpp"
#include "plain.hpp"
#include "timing.hpp"

using namespace benchmark;
using namespace precall;
using test::generate;

namespace {

constexpr std::size_t rows = 2'000'000;

void time_probabilities(Table& table, const Scored<float>& d) {
  const auto line = [&](const char* name, const Work& work, const Work& loop, double goal = 0, bool same = true) {
    table.compare(name, rows, work, {"plain loop", loop, goal, same});
  };
  const auto all_cells = [&] {
    const auto cells = plain::counts_at(d, 0.5F);
    return cells[0] + cells[3];
  };
  line(
      "counts_at",
      [&] {
        const Counts c = counts_at(d.scores, d.truth, 1, 0.5);
        return c.tn + c.tp;
      },
      all_cells, 1);
  line("brier_score", [&] { return brier_score(d.scores, d.truth, 1); }, [&] { return plain::brier(d); }, 1);
  line("log_loss", [&] { return log_loss(d.scores, d.truth, 1); }, [&] { return plain::log_loss(d); });
  line(
      "log_loss of logits", [&] { return log_loss(logits(d.scores), d.truth, 1); },
      [&] { return plain::logit_loss(d); });
  line(
      "calibration: equal width", [&] { return expected_calibration_error(calibration_curve(d.scores, d.truth, 1)); },
      [&] { return plain::calibration(d); }, 1, false);
  const Table::Rival ranking{"vqsort_auc", [&] { return baseline::vqsort_auc(d.scores, d.truth); }, 0, false};
  table.compare(
      "calibration: quantiles", rows, [&] { return calibration_curve(d.scores, d.truth, 1, Quantiles{10}).size(); },
      ranking);
  table.compare("calibration_fit", rows, [&] { return calibration_fit(d.scores, d.truth, 1).slope.low; }, ranking);
  table.compare("decision_curve", rows, [&] { return decision_curve(d.scores, d.truth, 1).size(); }, ranking);
}

void time_streams(Table& table, const Scored<float>& d) {
  const auto both_ways = [&](const std::string& name, const auto& empty, const Table::Rival& rival) {
    const auto one_by_one = [&] {
      auto sum = empty;
      for (std::size_t row = 0; row < rows; ++row) sum.add(d.scores[row], d.truth[row]);
      return sum.total();
    };
    const auto in_batches = [&] {
      auto sum = empty;
      for (std::size_t row = 0; row < rows; row += 64)
        sum.accumulate(std::span(&d.scores[row], 64), std::span(&d.truth[row], 64), 1);
      return sum.total();
    };
    table.compare(name + ": add", rows, one_by_one, rival);
    table.compare(name + ": batches of 64", rows, in_batches, rival);
  };
  const auto push_back = [&] {
    std::vector<float> scores;
    std::vector<std::uint8_t> truth;
    for (std::size_t row = 0; row < rows; ++row) {
      scores.push_back(
          d.scores[row]);  // NOLINT(performance-inefficient-vector-operation): a stream has no known length
      truth.push_back(d.truth[row]);
    }
    return scores.size();
  };
  const std::vector thresholds{.1F, .2F, .3F, .4F, .5F, .6F, .7F, .8F, .9F};
  both_ways("collector", ScoreCollector<float>(), {"push_back", push_back});
  both_ways("histogram", ScoreHistogram<float>(), {"even bins", [&] { return plain::even_bins(d)[0]; }, 0, false});
  both_ways("histogram of 9 thresholds", ScoreHistogram<float>(thresholds),
            {"search_bins", [&] { return baseline::search_bins(d.scores, d.truth, thresholds)[0]; }, 0, false});
  both_ways("losses", ProbabilityLoss(), {"plain loop", [&] { return plain::log_loss(d); }, 0, false});
  both_ways("calibration", Calibration(), {"plain loop", [&] { return plain::calibration(d); }, 0, false});

  ScoreCollector<float> collector;
  collector.accumulate(d.scores, d.truth, 1);
  table.compare("collector: to and from bytes", rows,
                [&] { return from_bytes<ScoreCollector<float>>(to_bytes(collector)).size(); },
                {"push_back", push_back});
  ScoreHistogram<float> histogram;
  histogram.accumulate(d.scores, d.truth, 1);
  const auto bins = plain::even_bins(d);
  const auto add_bins = [&] {
    auto sum = bins;
    for (std::size_t bin = 0; bin < sum.size(); ++bin) sum[bin] += bins[bin];
    return sum[0];
  };
  const std::size_t size = threshold_sweep(histogram).size();
  table.compare("histogram: merge, per bin", size, [&] { return (histogram + histogram).total(); },
                {"even bins", add_bins, 0, false});
  const Scored<float> as_many(size);
  table.compare("histogram: bounds, per bin", size, [&] { return roc_auc_bounds(histogram).low; },
                {"sort_auc", [&] { return baseline::sort_auc(as_many.scores, as_many.truth); }, 0, false});
}

/// The rival of each is one pass over the points, kept in a vector, for the best F1.
void time_sweep(Table& table, const Scored<float>& d) {
  const auto sweep = threshold_sweep(d.scores, d.truth, 1);
  const std::vector points(sweep.begin(), sweep.end());
  const auto best_f1 = [&] {
    double most = 0;
    for (const auto& [threshold, c] : points)
      most = std::max(most, static_cast<double>(2 * c.tp) / static_cast<double>((2 * c.tp) + c.fp + c.fn));
    return most;
  };
  const auto line = [&](const char* name, const Work& work) {
    table.compare(name, rows, work, {"best F1 loop", best_f1, 0, false});
  };
  line("best: F1", [&] { return best(sweep, f1)->threshold; });
  line("best: MCC, constrained", [&] { return best(sweep, mcc, at_least(recall, 0.5, OneSided{0.95}))->threshold; });
  line("pr_curve", [&] { return pr_curve(sweep).size(); });
  line("delong_interval", [&] { return delong_interval(sweep).low; });
  line("roc_auc_interval", [&] { return roc_auc_interval(sweep).low; });
  line("average_precision_interval", [&] { return average_precision_interval(sweep).low; });
  line("report of a sweep", [&] { return to_json(report(sweep)).size(); });
  line("pr_svg", [&] { return pr_svg(sweep).size(); });
  table.compare("bootstrap: any statistic, per resample", 10 * rows,
                [&] { return bootstrap(sweep, equal_error_rate, {.resamples = 10}).low; },
                {"vqsort_auc",
                 [&] {
                   double sum = 0;
                   for (int resample = 0; resample < 10; ++resample) sum += baseline::vqsort_auc(d.scores, d.truth);
                   return sum;
                 },
                 0, false});
  const Labelled<std::uint8_t> other(rows, 2);
  table.compare("mcnemar_test", rows, [&] { return mcnemar_test(other.predicted, d.truth, other.truth).p_value; },
                {"table_loop", [&] { return baseline::table_loop(other.predicted, d.truth, 2)[0]; }, 0, false});
}

}  // namespace

int main(int argc, char** argv) {
  Table table(argc, argv);
  const Scored<float> d(rows);
  time_probabilities(table, d);
  time_streams(table, d);
  time_sweep(table, d);
  return table.exit_code();
}
