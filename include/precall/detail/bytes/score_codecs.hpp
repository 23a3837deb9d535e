// The payloads of the accumulators of scores and probabilities.
#pragma once

#include <cmath>

#include "precall/classes/top_k.hpp"
#include "precall/detail/bytes/envelope.hpp"
#include "precall/probabilities/calibration.hpp"
#include "precall/probabilities/loss.hpp"
#include "precall/streams/collector.hpp"
#include "precall/streams/histogram.hpp"

namespace precall::detail {

inline Direction read_direction(Reader& in) {
  return in.value<bool>() ? Direction::lower_is_positive : Direction::higher_is_positive;
}

template <FitsWord Score, CountType Count>
struct Codec<ScoreCollector<Score, Count>> : Tagged<'S', Score, Count> {
  static constexpr bool weighted = std::same_as<Count, double>;

  static void write(Writer& out, const ScoreCollector<Score, Count>& collector) {
    const ScoredRows<Score> rows = state_of(collector).rows();
    out.value(collector.direction());
    out.length(rows.size());
    out.array(rows.scores.data(), rows.size());
    out.array(rows.is_positive, rows.size());
    if (weighted) out.array(rows.weights, rows.size());
  }

  static ScoreCollector<Score, Count> read(Reader& in) {
    ScoreCollector<Score, Count> collector(read_direction(in));
    const std::size_t rows = in.length(sizeof(Score) + 1 + (weighted ? sizeof(double) : 0));
    Reader scores(in.take(rows * sizeof(Score)));
    Reader is_positive(in.take(rows));
    Reader weights(in.take(weighted ? rows * sizeof(double) : 0));
    state_of(collector).reserve(rows);
    for (std::size_t done = 0; done < rows; done += block_rows) {
      const std::size_t size = (std::min)(block_rows, rows - done);
      const auto score_block = scores.array<Score>(size);
      const auto truth_block = is_positive.array<std::uint8_t>(size);
      const auto weight_block = weights.array<double>(weighted ? size : 0);
      const ScoredRows<Score> block{{score_block.data(), size}, truth_block.data(), weight_block.data()};
      Reader::expect(accepts_all<AnyScore>(block.scores), "a score is NaN");
      Reader::expect(accepts_all<IsBit>(std::span(block.is_positive, size)), "a flag is neither 0 nor 1");
      Reader::expect(
          std::all_of(weight_block.begin(), weight_block.end(), [](double w) { return is_weight(w) && w > 0; }),
          "a weight is not above zero");
      state_of(collector).add_block(from_bytes_name, block);
    }
    return collector;
  }
};

template <FitsWord Score, CountType Count>
struct Codec<ScoreHistogram<Score, Count>> : Tagged<'H', Score, Count> {
  static constexpr bool weighted = std::same_as<Count, double>;

  static void write(Writer& out, const ScoreHistogram<Score, Count>& histogram) {
    const auto& state = state_of(histogram);
    out.values(histogram.direction(), state.contents->saw_strictest,
               static_cast<std::uint8_t>(state.binning.resolution.bits()), state.binning.on_top);
    out.list(state.binning.given.for_higher.scores());
    out.list(state.binning.given.for_lower.scores());
    const auto bins = state.occupied();
    out.length(bins.size());
    // A bin is named by a score in it, so that the bytes do not depend on how bins are numbered.
    BinEdges edges(state.binning, histogram.direction());
    for (const auto& [bin, mass] : bins) out.values(edges.scores_of(bin).first, mass.positives, mass.negatives);
    if (weighted) out.value(state.contents->roundings);
  }

  static ScoreHistogram<Score, Count> read(Reader& in) {
    ScoreHistogram<Score, Count> histogram(read_direction(in));
    auto& state = state_of(histogram);
    auto& binning = state.binning;
    state.contents->saw_strictest = in.value<bool>();
    const auto bits = in.value<std::uint8_t>();
    Reader::expect(bits <= Resolution::max_bits, "the resolution is out of range");
    binning.resolution = Resolution(bits);
    binning.on_top = in.version() >= 4 && in.value<bool>();
    for (BinStarts<Score>* side : {&binning.given.for_higher, &binning.given.for_lower}) {
      Buffer<Score> starts = in.array<Score>(in.length(sizeof(Score)));
      const auto out_of_order = [](Score a, Score b) { return a >= b; };
      Reader::expect(starts.size() <= (binning.on_top ? max_extra_thresholds : max_thresholds) &&
                         std::none_of(starts.begin(), starts.end(), is_nan<Score>) &&
                         std::adjacent_find(starts.begin(), starts.end(), out_of_order) == starts.end(),
                     "the edges do not rise");
      *side = BinStarts<Score>(std::move(starts));
    }
    for (std::size_t left = in.length(sizeof(Score) + (2 * sizeof(Count))); left > 0; --left) {
      const auto score = in.value<Score>();
      Reader::expect(!is_nan(score), "a score is NaN");
      const Bin bin = binning.bin_of(histogram.direction(), score);
      for (const std::uint32_t positive : {1U, 0U})
        state.add_to_bin(from_bytes_name, bin, positive, in.amount<Count>());
    }
    if (weighted && in.version() > 1) state.contents->roundings = in.value<std::uint64_t>();
    Reader::expect(state.contents->roundings < std::uint64_t{1} << 63U, "there are too many roundings");
    Reader::expect(agrees_on_strictest(histogram), "the flag for the strictest score contradicts the bins");
    return histogram;
  }

 private:
  /// That score's bin is occupied if it was seen, and it was seen if an occupied bin can hold no other.
  static bool agrees_on_strictest(const ScoreHistogram<Score, Count>& histogram) {
    const auto& state = state_of(histogram);
    const auto bin_of = [&](Score score) { return state.binning.bin_of(histogram.direction(), score); };
    const Bin bin = bin_of(state.strictest());
    bool occupied = false;
    state.contents->bins.for_each([&](Bin other, Mass<Count>) { occupied = occupied || other == bin; });
    const bool alone = bin != bin_of(next_stricter(opposite(histogram.direction()), state.strictest()));
    return state.contents->saw_strictest ? occupied : !(occupied && alone);
  }
};

template <>
struct Codec<ProbabilityLoss> : Tagged<'P', double, double> {
  static constexpr double worst_log_loss = 36.1;  // just above that of a clipped probability
  static constexpr double worst_brier = 2.02;     // just above that of a row that sums to 1.1
  /// Version 1 took rows of any sum, whose score may be as high as there are classes. A flag keeps those readable.
  static constexpr double worst_unchecked_brier = 1000;

  static void write(Writer& out, const ProbabilityLoss& loss) {
    out.values(state_of(loss).log->scaled_sum(), state_of(loss).square->scaled_sum(), loss.total(),
               value_or(brier_score(loss), 0) >= worst_brier, value_or(log_loss(loss), 0) >= worst_log_loss);
  }

  static ProbabilityLoss read(Reader& in) {
    const auto log = in.amount<double>();
    const auto square = in.amount<double>();
    const auto weight = in.amount<double>();
    const double scale = in.version() == 1 ? safe_scale(weight) : 1;
    ProbabilityLoss loss;
    *state_of(loss).log = {{log * scale}, weight};
    *state_of(loss).square = {{square * scale}, weight};
    const bool rows_unchecked = in.version() == 1 || in.value<bool>();
    const bool of_logits = in.version() >= 4 && in.value<bool>();
    const auto below = [weight](double sum, double mean, double limit) {
      return weight == 0 ? sum == 0 : is_finite(mean) && mean < limit;
    };
    Reader::expect(below(log, log_loss(loss), of_logits ? 2 * largest_loss : worst_log_loss) &&
                       below(square, brier_score(loss), rows_unchecked ? worst_unchecked_brier : worst_brier),
                   "no probabilities give such a loss");
    return loss;
  }
};

template <>
struct Codec<Calibration> : Tagged<'C', double, double> {
  static void write(Writer& out, const Calibration& calibration) {
    out.value(static_cast<std::uint32_t>(state_of(calibration).count));
    out.length(state_of(calibration).bins.size());
    for (const CalibrationBin& bin : state_of(calibration).bins)
      out.values(bin.scaled_probability, bin.positives, bin.weight);
    out.value(state_of(calibration).weighted);
  }

  static Calibration read(Reader& in) {
    const auto count = in.value<std::uint32_t>();
    Reader::expect(count >= 1 && count <= max_calibration_bins, "the number of bins is out of range");
    Calibration calibration{EqualWidth(count)};
    state_of(calibration).bins.resize(in.length(3 * sizeof(double)));
    Reader::expect(state_of(calibration).bins.empty() || state_of(calibration).bins.size() == count,
                   "some bins are missing");
    for (std::size_t i = 0; i < state_of(calibration).bins.size(); ++i) {
      CalibrationBin& bin = state_of(calibration).bins[i];
      bin = {in.amount<double>(), in.amount<double>(), in.amount<double>()};
      if (in.version() == 1) bin.scaled_probability *= CalibrationBin::scale_for(bin.weight);
      Reader::expect(
          bin.scaled_probability <= bin.weight * CalibrationBin::scale_for(bin.weight) && bin.positives <= bin.weight,
          "a bin's sums exceed its weight");
      const double from_middle = std::abs(bin.mean_probability() - ((static_cast<double>(i) + 0.5) / count));
      // Version 1 lost the products of tiny weights.
      Reader::expect(bin.weight < CalibrationBin::tiny || from_middle <= (0.5 / count) + weight_drift,
                     "a bin's mean probability lies outside it");
      *state_of(calibration).weight = checked_sum(from_bytes_name, calibration.total(), bin.weight);
    }
    state_of(calibration).weighted = in.version() < 3 ? calibration.total() != 0 : in.value<bool>();
    return calibration;
  }
};

template <>
struct Codec<TopK> : Tagged<'K', double, double> {
  static void write(Writer& out, const TopK& counts) {
    out.value(static_cast<std::uint32_t>(counts.most()));
    out.length(state_of(counts).by_rank.size());
    for (const Sum& rows : state_of(counts).by_rank) out.value(rows.value());
  }

  static TopK read(Reader& in) {
    TopK counts(in.value<std::uint32_t>());
    std::vector<Sum> by_rank(in.length(sizeof(double)));
    Reader::expect(by_rank.size() <= counts.most() + 1, "there are too many ranks");
    for (Sum& rows : by_rank) rows = {in.amount<double>()};
    state_of(counts).add(from_bytes_name, std::move(by_rank));
    return counts;
  }
};

}  // namespace precall::detail
