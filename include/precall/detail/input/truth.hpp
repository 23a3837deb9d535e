// Reads rows whose truth is one label against the rest.
#pragma once

#include <iterator>

#include "precall/detail/input/reader.hpp"
#include "precall/detail/support/fingerprint.hpp"

namespace precall::detail {

/// Returns 1 for each row that is positive and 0 for the rest: the truth itself if it is that already, or else `room`.
template <class Truth>
const std::uint8_t* mark_positives(std::span<const Truth> truth, const IsLabel<Truth>& wanted, std::uint8_t* room,
                                   bool& saw_any) {
  if constexpr (FitsWord<Truth> && sizeof(Truth) == 1) {
    const std::uint8_t bits = vectorised([truth] {
      std::uint8_t seen = 0;
      for (std::size_t row = 0; row < truth.size(); ++row) seen |= detail::bits_of(truth[row]);
      return seen;
    });
    if (bits <= 1 && detail::bits_of(wanted.label) == 1) {
      saw_any |= bits != 0;
      return reinterpret_cast<const std::uint8_t*>(truth.data());
    }
  }
  if constexpr (Text<Truth>) {
    // Comparing text itself branches on its length, which is mispredicted.
    const TextFingerprint print(wanted.label);
    const auto matches = [print](std::string_view text) { return TextFingerprint(text) == print; };
    saw_any |=
        print.is_proof() ? detail::mark_rows(truth, matches, true, room) : detail::mark_rows(truth, wanted, true, room);
  } else {
    saw_any |= detail::mark_rows(truth, wanted, true, room);
  }
  return room;
}

/// The labels of truth in which the positive one has not occurred. If they are one number or enum, that is a day
/// without positives. Among text, or beside two other labels, the positive one was most likely mistyped.
template <class Truth>
class OtherLabels {
 public:
  template <class Kept>
  PRECALL_NOINLINE void note(std::span<const Truth> truth, Kept kept) {
    for (std::size_t row = 0; row < truth.size(); ++row) {
      if (kept[row] == 0) continue;
      const Truth& label = truth[row];
      if constexpr (may_be_quiet) {
        if (!std::exchange(saw_any_, true)) first_ = label;
        if (label == first_) continue;
        if (listed_.empty()) listed_.push_back(first_);
      }
      if (listed_.size() > most_labels_listed) return;
      if (std::find(listed_.begin(), listed_.end(), label) == listed_.end()) listed_.emplace_back(label);
    }
  }

  void check_quiet(const char* function, const Viewed<Truth>& positive) const {
    if (!listed_.empty())
      detail::fail(function, "the positive label ", detail::describe(positive),
                   " never occurs in the truth; labels seen: ", detail::describe_all(listed_));
  }

 private:
  static constexpr bool may_be_quiet = Number<Truth> || std::is_enum_v<Truth>;

  bool saw_any_ = false;
  std::conditional_t<may_be_quiet, Truth, bool> first_{};  // kept apart, so that a quiet day needs no heap
  std::vector<Owned<Truth>> listed_;
};

/// In one call, a positive label that never occurs may be a mistake. In one batch of many, it is not.
enum class Positive : std::uint8_t { checked, may_be_absent };

template <class TruthRange, class Reader>
struct BinaryReader {
  using Truth = BlockValueOf<TruthRange>;
  using Block = typename Reader::Block;

  TruthRange& truth;
  IsLabel<Truth> wanted;
  Reader reader;

  /// Calls `visit(rows, is_positive, other_blocks...)` for each block.
  template <Positive Need, class Visit, class... Others>
  void read(const Visit& visit, Others&&... others) {
    if (reader.ignored(wanted.label))
      detail::fail(reader.function, "the positive label ", detail::describe(wanted.label),
                   " is also the one to ignore");
    constexpr bool checks_positive = Need == Positive::checked && !std::same_as<Truth, bool>;
    constexpr bool single_pass =
        Reader::has_keep || (!Contiguous<TruthRange> && !std::forward_iterator<IteratorOf<TruthRange>>);
    bool saw_positive = false;
    OtherLabels<Truth> seen;
    std::array<std::uint8_t, block_rows> room;  // NOLINT(*-member-init)
    const auto mark_and_visit = [&](const Block& rows, std::span<const Truth> labels, const auto&... blocks) {
      visit(rows, detail::mark_positives(labels, wanted, room.data(), saw_positive), blocks...);
      if constexpr (checks_positive && single_pass) {
        if (!saw_positive) seen.note(labels, rows.kept);
      }
    };
    reader.read(mark_and_visit, detail::column("truth", truth, NamesLabel<Truth>{the_truth}), others...);
    if constexpr (checks_positive) {
      if (saw_positive) return;
      // Listing the labels may take the heap, so truth that can be read again is searched only now.
      if constexpr (!single_pass) {
        const auto note = [&seen](const auto& rows, std::span<const Truth> labels) { seen.note(labels, rows.kept); };
        auto again = detail::reader_dropping(reader.function, reader.ignored);
        again.spares_heap = reader.spares_heap;
        again.read(note, detail::column("truth", truth));
      }
      seen.check_quiet(reader.function, wanted.label);
    }
  }
};

/// A reader for the arguments of `TruthFor`.
template <class TruthRange, LabelFor<ValueOf<TruthRange>> Label, class... Options>
auto binary_reader(const char* function, TruthRange& truth, const Label& positive, Options&... options) {
  return BinaryReader<TruthRange, decltype(detail::row_reader<TruthRange>(function, options...))>{
      truth,
      {detail::as_label<BlockValueOf<TruthRange>>(function, "the positive label", positive)},
      detail::row_reader<TruthRange>(function, options...)};
}

template <BoolRange TruthRange, class... Options>
  requires(!(LabelFor<Options, bool> || ...))
auto binary_reader(const char* function, TruthRange& truth, Options&... options) {
  return detail::binary_reader(function, truth, true, options...);
}

#if defined(PRECALL_INSTANTIATE)
PRECALL_INSTANTIATE bool accepts_all<AnyScore>(std::span<const float>);
PRECALL_INSTANTIATE bool accepts_all<AnyScore>(std::span<const double>);
#define PRECALL_MARKS(Truth)                                                                                           \
  PRECALL_INSTANTIATE const std::uint8_t* mark_positives(std::span<const Truth>, const IsLabel<Truth>&, std::uint8_t*, \
                                                         bool&)
PRECALL_MARKS(bool);
PRECALL_MARKS(int);
PRECALL_MARKS(std::uint8_t);
PRECALL_MARKS(std::int64_t);
#undef PRECALL_MARKS
#endif

}  // namespace precall::detail
