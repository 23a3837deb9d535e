// The metrics that weigh both classes, so that always answering with the common one earns nothing.
#pragma once

#include "precall/detail/support/cells.hpp"
#include "precall/metrics/proportions.hpp"

namespace precall {
namespace detail::formulas {

/// The terms of MCC and kappa. For a whole matrix each is the sum over its labels against the rest, which equals the
/// textbook form but does not subtract one large square from another.
template <class Real>
struct Agreement {
  Real covariance = 0;
  Real predicted_variance = 0;
  Real truth_variance = 0;
  Real chance_disagreement = 0;

  constexpr explicit Agreement(const Cells<Real>& c) { add(c); }

  template <CountType Count>
  explicit Agreement(const std::vector<BasicCounts<Count>>& labels) {
    for (const auto& label : labels) add(Cells<Real>(label));
  }

  constexpr void add(const Cells<Real>& c) {
    covariance += c.determinant;
    predicted_variance += c.flagged() * c.cleared();
    truth_variance += c.positives() * c.negatives();
    chance_disagreement += (c.flagged() * c.negatives()) + (c.positives() * c.cleared());
  }

  [[nodiscard]] constexpr double kappa() const {
    return static_cast<double>(ratio(2 * covariance, chance_disagreement));
  }

  [[nodiscard]] double correlation() const {
    const auto value = static_cast<double>(ratio(covariance, square_root(predicted_variance * truth_variance)));
    return is_nan(value) ? value : std::clamp(value, -1.0, 1.0);
  }
};

template <CountType Count>
Agreement(const std::vector<BasicCounts<Count>>&)
    -> Agreement<std::conditional_t<std::same_as<Count, double>, Wide, double>>;

struct Mcc : SignedScore, OfCells<Mcc> {
  static constexpr const char* name = "mcc";
  static auto of(const auto& c) { return Agreement(c).correlation(); }
  static double of_all(const auto& labels) { return Agreement(labels).correlation(); }
};

struct CohenKappa : SignedScore, OfCells<CohenKappa> {
  static constexpr const char* name = "cohen_kappa";
  static constexpr auto of(const auto& c) { return Agreement(c).kappa(); }
  static double of_all(const auto& labels) { return Agreement(labels).kappa(); }
};

struct BalancedAccuracy : UnitScore, OfCells<BalancedAccuracy> {
  static constexpr const char* name = "balanced_accuracy";
  static constexpr auto of(const auto& c) {
    return ratio((c.tp * c.negatives()) + (c.tn * c.positives()), 2 * c.positives() * c.negatives());
  }
  static double of_all(const auto& labels) { return average_of(recall, labels, Average::macro, IfUndefined::skip); }
};

struct YoudenJ : SignedScore, OfCells<YoudenJ> {
  static constexpr const char* name = "youden_j";
  static constexpr auto of(const auto& c) { return ratio(c.determinant, c.positives() * c.negatives()); }
};

struct Markedness : SignedScore, OfCells<Markedness> {
  static constexpr const char* name = "markedness";
  static constexpr auto of(const auto& c) { return ratio(c.determinant, c.flagged() * c.cleared()); }
};

struct GMean : UnitScore, OfCells<GMean> {
  static constexpr const char* name = "g_mean";
  static auto of(const auto& c) { return square_root(ratio(c.tp * c.tn, c.positives() * c.negatives())); }
};

}  // namespace detail::formulas

/// Matthews' correlation between prediction and truth.
inline constexpr Metric<detail::formulas::Mcc> mcc{};

/// Agreement beyond what the two margins would give by chance.
inline constexpr Metric<detail::formulas::CohenKappa> cohen_kappa{};

/// The mean of recall and specificity; for a matrix, the mean recall of the labels in truth.
inline constexpr Metric<detail::formulas::BalancedAccuracy> balanced_accuracy{};

/// Recall + specificity − 1.
inline constexpr Metric<detail::formulas::YoudenJ> youden_j{};

/// Precision + NPV − 1.
inline constexpr Metric<detail::formulas::Markedness> markedness{};

/// The geometric mean of recall and specificity.
inline constexpr Metric<detail::formulas::GMean> g_mean{};

}  // namespace precall
