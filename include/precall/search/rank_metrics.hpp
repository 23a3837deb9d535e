// The metrics of a ranked list, as trec_eval defines them. Under ties each is the mean over all orders.
#pragma once

#include "precall/detail/search/rank_formulas.hpp"
#include "precall/search/ranked_list.hpp"

namespace precall {

/// What a result is worth to NDCG.
enum class Gain : std::uint8_t {
  linear,       ///< its grade
  exponential,  ///< 2^grade − 1
};

/// A metric of the first k results, as a function object. With no k it takes the whole list.
template <class Formula>
class RankMetric {
 public:
  constexpr RankMetric() = default;

  template <std::integral K>
    requires(!std::same_as<Formula, detail::formulas::RPrecision>)
  constexpr explicit RankMetric(K k)
      : state_(static_cast<std::size_t>(detail::checked_within(name, "k", k, 1, PTRDIFF_MAX))) {}

  constexpr explicit RankMetric(Gain gain)
    requires std::same_as<Formula, detail::formulas::NdcgAt>
      : formula_{gain == Gain::exponential} {}

  template <std::integral K>
    requires std::same_as<Formula, detail::formulas::NdcgAt>
  constexpr RankMetric(K k, Gain gain) : RankMetric(k) {
    formula_.exponential = gain == Gain::exponential;
  }

  template <ScoreType Score>
  [[nodiscard]] double operator()(const RankedList<Score>& list) const {
    return formula_.of(detail::state_of(list).results(), state_);
  }

  /// Of one query, with the arguments of `RankedList::accumulate`.
  template <ScoreRange Scores, NumberRange Grades, class... Options>
    requires RowOptionsFor<std::uint64_t, Options...>
  [[nodiscard]] double operator()(Scores&& scores, Grades&& grades, Options&&... options) const {
    using namespace detail;
    using Score = ScoreOf<Scores>;
    if constexpr (sizeof...(Options) == 0) {
      // A short list is one block, which is judged where it lies.
      if (const std::size_t size = detail::size_of(grades); size != 0 && size <= short_list) {
        double figure = 0;
        const auto judge = [&](const auto& /*rows*/, auto grade_block, std::span<const Score> block) {
          std::array<double, short_list> room;  // NOLINT(*-member-init)
          figure = formula_.of(Results<Score>{block, gains_of(grade_block, room.data()), direction_of<Scores>}, state_);
        };
        detail::read_results<Score>(name, judge, scores, grades);
        return figure;
      }
    }
    RankedState<Score> list;
    list.read(name, scores, grades, options...);
    return formula_.of(list.results(), state_);
  }

  static constexpr const char* name = Formula::name;

 private:
  friend struct detail::Access;

  Formula formula_{};
  std::size_t state_ = detail::whole_list;  // k
};

/// The relevant results among the first k, over k even if the list is shorter.
using PrecisionAt = RankMetric<detail::formulas::PrecisionAt>;
/// Those over all the relevant items.
using RecallAt = RankMetric<detail::formulas::RecallAt>;
/// Whether there is one.
using HitAt = RankMetric<detail::formulas::HitAt>;
/// The sum of the precisions at each of them, over all the relevant items.
using AveragePrecisionAt = RankMetric<detail::formulas::AveragePrecisionAt>;
/// Their gains, each divided by log₂(rank + 1), over the same for the best possible list. A `Gain` may follow k.
using NdcgAt = RankMetric<detail::formulas::NdcgAt>;

/// One over the rank of the first relevant result, or 0 if there is none.
inline constexpr RankMetric<detail::formulas::ReciprocalRank> reciprocal_rank{};
/// The precision at as many results as there are relevant items.
inline constexpr RankMetric<detail::formulas::RPrecision> r_precision{};

}  // namespace precall
