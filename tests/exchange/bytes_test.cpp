#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <iterator>
#include <numbers>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "exchange/specimens.hpp"
#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using Bytes = std::vector<std::byte>;

namespace {

struct Place {
  char row = 0;
  auto operator<=>(const Place&) const = default;
};

Bytes fixture(int version, const char* name) {
  std::ifstream file(fmt::format(FIXTURES "/version_{}/{}.bin", version, name), std::ios::binary);
  const std::string saved(std::istreambuf_iterator<char>(file), {});
  const auto bytes = std::as_bytes(std::span(saved));
  return {bytes.begin(), bytes.end()};
}

void reseal(Bytes& bytes) {
  const std::uint32_t checksum = detail::crc32(std::span(bytes).first(bytes.size() - 4));
  std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
}

}  // namespace

template <>
struct precall::LabelBytes<Place> {
  static std::string encode(const Place& place) { return {place.row}; }
  static Place decode(std::string_view text) { return {text.at(0)}; }
};

TEST_CASE("the layout is the documented one") {
  // Made with Python's struct.pack and zlib.crc32.
  const std::string expected =
      "5052434c040000004e6231752000000000000000010000000000000002000000000000000300000000000000"
      "0400000000000000"
      "c014fd1f";
  std::string hex;
  for (const std::byte byte : to_bytes(Counts{1, 2, 3, 4})) hex += fmt::format("{:02x}", std::to_integer<int>(byte));
  CHECK(hex == expected);
}

TEST_CASE("files of every version open whole, and the newest are what this machine writes") {
  constexpr int newest = 4;
  for (int version = 1; version <= newest; ++version) {
    const auto check = [version]<class T>(const char* name, const T& specimen) {
      CAPTURE(version, name);
      const Bytes saved = fixture(version, name);
      const T loaded = from_bytes<T>(saved);
      CHECK((loaded == specimen));
      if constexpr (!std::same_as<T, DetectionCounts<std::int32_t>>)  // which takes no image twice
        CHECK((loaded + specimen == specimen + specimen));
      if (version < newest) return;
      CHECK((to_bytes(specimen) == saved));
      CHECK((to_bytes(loaded) == saved));
    };
    test::for_each_specimen(check, version);
  }
}

TEST_CASE("a version 1 loss of rows that were not probabilities opens, and can be saved again") {
  // One row of five ones, whose four wrong classes each add 1.
  const auto loss = from_bytes<ProbabilityLoss>(fixture(1, "loss_of_ones"));
  CHECK(brier_score(loss) == 4);
  CHECK(from_bytes<ProbabilityLoss>(to_bytes(loss)) == loss);
}

TEST_CASE("large, empty and custom values survive") {
  test::Random random(19);
  const test::Binormal data(random, 9000);
  const auto survives = []<class T>(const T& value) { return from_bytes<T>(to_bytes(value)) == value; };
  const auto check = [&](auto accumulator) {
    CHECK(survives(accumulator));
    accumulator.accumulate(data.scores, data.truth, 1);
    CHECK(survives(accumulator));
  };
  check(ScoreCollector<double, double>());
  check(ScoreHistogram<double>());
  const auto labels = test::generate<int>(9000, [&](std::size_t) { return random.below(5000); });
  CHECK(survives(confusion_matrix(labels, data.truth)));
  CHECK(survives(confusion_matrix(std::vector{Place{'a'}}, std::vector{Place{'b'}})));
  CHECK(survives(Calibration()));
  CHECK(from_bytes<ConfusionMatrix<int>>(to_bytes(ConfusionMatrix<int>({2, 1}))).has_declared_labels());
  CHECK_FALSE(from_bytes<ConfusionMatrix<int>>(to_bytes(ConfusionMatrix<int>())).has_declared_labels());
}

TEST_CASE("every truncation and every flipped bit is an error") {
  test::for_each_specimen([]<class T>(const char* name, const T& specimen) {
    INFO(name);
    const Bytes bytes = to_bytes(specimen);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      CHECK_ERROR(from_bytes<T>(std::span(bytes).first(at)), "truncated");
      Bytes damaged = bytes;
      damaged[at] ^= std::byte{1} << (at % 8);
      CHECK_ERROR(from_bytes<T>(damaged), at < 4 ? "not written by to_bytes" : "damaged");
    }
  });
}

TEST_CASE("the wrong type, a newer version and a forged payload are errors") {
  const Bytes good = to_bytes(confusion_matrix(std::vector{1, 2}, std::vector{1, 1}));
  CHECK_ERROR(
      (from_bytes<ScoreHistogram<float, double>>(good)),
      "another type: ConfusionMatrix of 4-byte signed integer, not ScoreHistogram of 4-byte float with weights");
  CHECK_ERROR(from_bytes<ConfusionMatrix<unsigned>>(good), "another type");
  const auto forged = [&good](std::size_t at, int value) {
    Bytes bytes = good;
    bytes.at(at) = static_cast<std::byte>(value);
    reseal(bytes);
    return from_bytes<ConfusionMatrix<int>>(bytes);
  };
  CHECK_ERROR(forged(4, 5), "format version 5, which is newer");
  CHECK_ERROR(forged(4, 0), "format version 0");
  CHECK_ERROR(forged(20, 2), "a flag is neither 0 nor 1");
  CHECK_ERROR(forged(27, 1), "a list is longer than the bytes left");
  CHECK_ERROR(forged(33, 1), "the labels are not distinct");
  CHECK_ERROR(forged(4, 1), "some are left over");
  CHECK_ERROR(forged(45, 2), "a cell names no label");
}

TEST_CASE("forged scores are checked like any others") {
  ScoreCollector<float> collector;
  collector.add(1.5F, true);
  Bytes bytes = to_bytes(collector);
  bytes.at(32) = std::byte{0x7F};  // the score's top byte
  reseal(bytes);
  CHECK_ERROR(from_bytes<ScoreCollector<float>>(bytes), "a score is NaN");
}

namespace {

/// Loads `value` with the last field of its payload that holds `from` changed to `to`, under a right checksum.
template <class T, class Field>
T load_with(const T& value, Field from, Field to, int version = 2) {
  Bytes bytes = version == 1 ? fixture(1, "loss") : to_bytes(value);
  const auto field = std::as_bytes(std::span(&from, 1));
  const auto at = std::find_end(bytes.begin() + 20, bytes.end() - 4, field.begin(), field.end());
  REQUIRE(at != bytes.end() - 4);
  std::memcpy(&*at, &to, sizeof to);
  reseal(bytes);
  return from_bytes<T>(bytes);
}

}  // namespace

TEST_CASE("state that no rows could give is an error") {
  ProbabilityLoss loss;
  loss.add(0.5, true, 2);
  const char* const no_such_loss = "no probabilities give such a loss";
  CHECK_ERROR(load_with(loss, 0.5, 2000.0, 1), no_such_loss);
  CHECK_ERROR(load_with(loss, 0.5, 5.0), no_such_loss);
  CHECK_ERROR(load_with(loss, 2 * std::numbers::ln2, 80.0), no_such_loss);
  CHECK_ERROR(load_with(loss, 2.0, 0.0), no_such_loss);
  ProbabilityLoss worst;
  worst.accumulate(row_major(std::vector{1.0, 0.1, 0.0}, 3), std::vector{2});
  CHECK(from_bytes<ProbabilityLoss>(to_bytes(worst)) == worst);

  MultilabelCounts<int, double> weighted(1);
  weighted.add({0}, {0}, 0.25);
  weighted.add({}, {}, 0.5);
  Bytes bytes = to_bytes(weighted);
  const double above_total = 7;
  std::memcpy(&bytes.at(40), &above_total, sizeof above_total);  // the label's tp
  reseal(bytes);
  CHECK_ERROR((from_bytes<MultilabelCounts<int, double>>(bytes)), "a label's counts miss the total");
  MultilabelCounts<int> tags(2);
  tags.add({0, 1}, {0, 1}, 5);
  CHECK_ERROR(load_with(tags, std::uint32_t{2}, std::uint32_t{1}), "the labels' counts contradict the samples'");

  Calibration calibration;
  calibration.add(0.25, true);
  CHECK_ERROR(load_with(calibration, 0.25, 0.9), "a bin's mean probability lies outside it");

  const auto flipped = [](const auto& histogram) {
    Bytes forged = to_bytes(histogram);
    forged.at(21) ^= std::byte{1};
    reseal(forged);
    return forged;
  };
  ScoreHistogram<std::int8_t> histogram;
  CHECK_ERROR(from_bytes<ScoreHistogram<std::int8_t>>(flipped(histogram)), "contradicts the bins");
  histogram.add(127, true);
  CHECK_ERROR(from_bytes<ScoreHistogram<std::int8_t>>(flipped(histogram)), "contradicts the bins");

  ConfusionMatrix<double> matrix;
  matrix.mark_ignored(3);
  CHECK_ERROR(load_with(matrix, 3.0, 0.5), "the ignored values are not distinct labels");
}

namespace {

template <class Field>
struct Holder : Counts {
  Field field{};
  friend Holder operator+(Holder left, const Holder& /*right*/) { return left; }
  friend bool operator==(const Holder&, const Holder&) = default;
};

}  // namespace

template <class Field>
struct precall::SavedFields<Holder<Field>> {
  static constexpr const char* name = "Holder";
  static auto of(auto& holder) { return std::tie(holder.tp, holder.field); }
};

TEST_CASE("the fields of a user's accumulator are saved with their types") {
  Holder<std::vector<std::tuple<bool, Place, std::array<float, 2>, ScoreCollector<float>>>> holder;
  holder.tp = 7;
  std::get<3>(holder.field.emplace_back(true, Place{'x'}, std::array{1.F, 2.F}, ScoreCollector<float>()))
      .add(0.5F, true);
  CHECK((from_bytes<decltype(holder)>(to_bytes(holder)) == holder));
  CHECK_ERROR(from_bytes<Holder<float>>(to_bytes(Holder<std::int32_t>())), "Holder(u8i4)");
  CHECK_ERROR(from_bytes<Counts>(to_bytes(holder)), "an accumulator of your own, not Counts");
}
