// Compiles only if no call inside precall can find a user's function by argument-dependent lookup. It passes types of
// its own through every door, from a namespace that has a rival for each of precall's functions.
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <precall/bytes.hpp>
#include <precall/format.hpp>
#include <precall/parallel.hpp>
#include <precall/plot.hpp>
#if defined(WITH_MPI)
#include <precall/mpi.hpp>
#endif

namespace user {

template <class... Arguments>
struct Considered {
  static_assert(sizeof...(Arguments) > 99, "an unqualified call in precall found a user's function");
  using type = void;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIVAL(name)                                                                              \
  template <class..., class... Arguments, class = typename Considered<Arguments...>::type>       \
  void name(Arguments&&...);                                                                     \
  template <auto, class..., class... Arguments, class = typename Considered<Arguments...>::type> \
  void name(Arguments&&...);
// NOLINTEND(bugprone-macro-parentheses)
#include "rivals.inc"

enum class Pet : std::uint8_t { cat, dog };
enum Flag : std::uint8_t { off, on };

struct Place {
  int row = 0;
  auto operator<=>(const Place&) const = default;
};

struct Name : std::string {};

/// Contiguous, or with an iterator of its own.
template <class T>
struct Array : std::vector<T> {};

template <class T>
struct Stream {
  struct Iterator {
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    T operator*() const { return {}; }
    Iterator& operator++() { return *this; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {}; }
  Iterator end() const { return {}; }
};

struct Callable {
  double operator()(const auto&) const { return 0; }
  bool operator()(std::size_t, std::size_t) const { return true; }
};

struct Namer {
  Name operator()(const auto&) const { return {}; }
};

}  // namespace user

template <>
struct precall::LabelBytes<user::Place> {
  static std::string encode(const user::Place&) { return ""; }
  static user::Place decode(std::string_view) { return {}; }
};

namespace {

namespace p = precall;

void use(const auto&...) {}

template <class Label, template <class> class Range>
void with_labels(const Range<Label>& labels, const Range<float>& scores, const Range<Range<Label>>& lists) {
  const Label label{};
  const p::Ignore ignore{label};
  const user::Callable callable;
  p::ConfusionMatrix<Label> matrix(labels);
  matrix += matrix;
  matrix.add(label, label);
  matrix.accumulate(labels.begin(), labels.end(), labels.begin(), labels.end());
  use(p::confusion_matrix(labels, labels, ignore), p::confusion_matrix(labels, labels, scores),
      matrix == matrix + matrix, matrix.cell(label, label), p::mcc(matrix), p::f1(matrix, label),
      p::f1(matrix, p::Average::macro, labels), p::weighted_kappa(matrix, {}),
      p::from_bytes<decltype(matrix)>(p::to_bytes(matrix)), p::bootstrap(matrix, callable, {}, callable),
      p::report(matrix, user::Namer()), p::display(matrix, user::Namer()),
      p::mcnemar_test(labels, labels, labels, ignore), p::wilson_interval(p::recall, matrix, label),
      p::mcnemar_test(p::recall, labels, labels, labels, label),
      p::bootstrap_difference(labels, labels, labels, callable, ignore, callable));
  if constexpr (std::is_enum_v<Label>) use(fmt::format("{}", matrix), p::report(matrix), p::matrix_svg(matrix));
#if defined(WITH_MPI)
  p::mpi::allreduce(matrix, MPI_COMM_WORLD);
#endif

  auto groups = p::by_group(labels, matrix, labels, labels, ignore);
  groups.add(label, label, label);
  const auto scored = p::parallel::by_group(p::Threads{2}, labels, p::ScoreCollector<float>(), scores, labels, label);
  use(groups + groups == groups, groups.at(label), p::from_bytes<decltype(groups)>(p::to_bytes(groups)),
      p::paired_test(p::per_group(groups, callable), p::per_group(groups, p::recall, label)),
      p::weak_groups(groups, p::recall, label), p::report(groups, label, user::Namer()),
      p::report(p::per_group(scored, p::roc_auc), user::Namer()), p::groups_svg(scored, callable, user::Namer()),
      p::report(p::clustered(groups), user::Namer()), p::report(p::clustered(scored)),
      p::bootstrap(p::clustered(groups), callable), p::bootstrap(p::clustered(scored), callable),
      p::delong_test(p::clustered(scored), p::clustered(scored)), p::calibration_fit(scores, labels, label),
      p::decision_curve(scores, labels, label));

  p::MultilabelCounts<Label, double> tags(labels);
  const auto table = p::row_major(scores, labels);
  tags.add(labels, labels);
  tags.accumulate(lists, lists, scores, ignore);
  tags.accumulate(table, table, scores);
  use(tags + tags == tags, p::subset_accuracy(tags), p::hamming_loss(tags), p::report(tags, user::Namer()),
      p::from_bytes<decltype(tags)>(p::to_bytes(tags)));

  p::ProbabilityLoss().accumulate(table, labels, scores, ignore);
  use(table.column(label), p::column_major(p::lower_is_positive(scores), labels), p::arg_max(table),
      p::confusion_matrix(table, labels, ignore), p::top_k_accuracy(table, labels, 1), p::log_loss(table, labels),
      p::one_vs_rest_auc(table, labels, {}, scores, ignore), p::one_vs_one_auc(table, labels));

  p::ScoreHistogram<float, double>(scores).accumulate(scores, labels, label, scores, ignore);
  p::ScoreCollector<float>().accumulate(scores.begin(), scores.end(), labels.begin(), labels.end(), label);
  p::Calibration().accumulate(scores, labels, label);
  p::ProbabilityLoss().accumulate(scores, labels, label);
  use(p::threshold_sweep(p::lower_is_positive(scores), labels, label, scores, ignore),
      p::roc_auc(scores, labels, label), p::counts_at(scores, labels, label, 0.5),
      p::brier_score(scores, labels, label), p::calibration_curve(scores, labels, label),
      p::calibration_curve(scores, labels, label, p::Quantiles{}), p::delong_test(scores, scores, labels, label),
      p::bootstrap_difference(scores, scores, labels, label, callable),
      p::parallel::roc_auc(p::Threads{2}, scores, labels, label, scores),
      p::parallel::threshold_sweep(p::Threads{2}, scores, labels, label, ignore));
  if constexpr (std::ranges::contiguous_range<Range<Label>>)
    use(p::parallel::confusion_matrix(p::Threads{2}, labels, labels, ignore));
}

template <template <class> class Range>
void with_ranges() {
  with_labels<user::Pet, Range>({}, {}, {});
  with_labels<user::Place, Range>({}, {}, {});
  with_labels<user::Name, Range>({}, {}, {});

  const Range<float> scores;
  const Range<bool> flags;
  const auto sweep = p::threshold_sweep(scores, flags);
  const auto metric = p::make_metric<p::Better::higher>("own", user::Callable(), {0, 1});
  p::ConfusionMatrix<int> matrix;
  const std::deque<user::Flag> queue;
  use(p::parallel::confusion_matrix(p::Threads{2}, queue, std::vector<int>()));
  matrix.accumulate(Range<user::Flag>(), scores, p::Ignore{user::on});
  matrix.add(user::on, user::off, user::on);
  p::MultilabelCounts(2).add({0}, {1}, user::on);
  p::ScoreCollector<float>().add(user::on, user::off);
  p::Counts().add(user::on, user::off, user::on);
  p::WeightedCounts().accumulate(flags, flags, scores);
  p::ScoreHistogram<float, double>().add(user::on, user::off, user::on);
  p::ScoreCollector<float>().accumulate(scores, flags);
  use(p::threshold_sweep(p::Positives{scores}, p::Negatives{scores}), p::row_major(Range<Range<float>>(), 2),
      p::detection_ap(scores, flags, 1, {}), p::delong_test(scores, scores, flags), p::counts_at(scores, flags, 0.5),
      p::calibration_curve(scores, flags), p::bootstrap_difference(scores, scores, flags, user::Callable()),
      p::roc_auc(scores, scores, user::on), p::best(sweep, metric, p::at_least(metric, 0.5)),
      metric(matrix, p::Average::macro), metric(matrix, user::on),
      p::per_sample_average(metric, p::MultilabelCounts(2)), p::threshold_svg(sweep, {metric}),
      p::bootstrap(p::Counts{}, metric),
      p::parallel::bootstrap(p::Threads{2}, sweep, user::Callable(), {}, user::Callable()),
      p::from_bytes<p::Counts>(user::Array<std::byte>()));

  const auto planes = p::logits(p::channels_first(scores, Range<user::Pet>(), 2));
  const Range<user::Pet> pets;
  p::PerClass<p::ScoreHistogram<float>, user::Pet> each(pets);
  each.accumulate(planes, pets, p::Where{flags});
  p::TopK(1).accumulate(planes, pets, scores);
  p::DetectionCounts<user::Pet> boxes;
  boxes.add(1, Range<p::Detection<user::Pet>>(), Range<p::Object<user::Pet>>());
  use(p::log_loss(planes, pets), p::calibration_curve(planes, pets), p::at_thresholds(planes, scores),
      p::to_bytes(each), p::mean_average_precision(each), p::NdcgAt()(scores, flags), p::ranked_list(pets, pets),
      p::to_bytes(boxes + boxes), p::best(p::detection_sweep(boxes, user::Pet::cat), metric));
}

// Nor may a user's call find a function of precall's own.
void describe(const auto&) {}

}  // namespace

void pass_through_every_door() {
  with_ranges<user::Array>();
  with_ranges<user::Stream>();
  describe(p::ScoreHistogram<float>());
}
