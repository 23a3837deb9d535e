// The payloads of ranked lists and of detections.
#pragma once

#include "precall/detail/bytes/score_codecs.hpp"
#include "precall/detection/detection_counts.hpp"
#include "precall/search/ranked_list.hpp"

namespace precall::detail {

template <FitsWord Score>
struct Codec<RankedList<Score>> : Tagged<'R', Score, std::uint64_t> {
  static void write(Writer& out, const RankedList<Score>& list) {
    out.value(list.direction());
    out.list(state_of(list).scores);
    out.list(state_of(list).grades.view().copy());
    out.list(state_of(list).missed);
  }

  static RankedList<Score> read(Reader& in) {
    RankedList<Score> list(read_direction(in));
    const auto scores = in.list<Score>();
    const auto grades = in.list<double>();
    Reader::expect(scores.size() == grades.size(), "the scores and grades differ in number");
    for (std::size_t row = 0; row < scores.size(); ++row) list.add(scores[row], grades[row]);
    for (const double grade : in.list<double>()) list.add_missed(grade);
    return list;
  }
};

template <class Label>
struct Codec<DetectionCounts<Label>> : Tagged<'D', Owned<Label>, std::uint64_t> {
  static void write(Writer& out, const DetectionCounts<Label>& counts) {
    const auto& state = detail::state_of(counts);
    out.list(counts.options().iou_levels);
    out.array(counts.options().caps.data(), 3);
    out.list(state.images.in_order());
    out.list(counts.labels());
    for (const LabelId id : state.labels.ordered_ids()) {
      out.array(state.by_label[id].objects.data(), area_ranges);
      out.length(state.by_label[id].verdicts.size());
      for (const Verdict& x : state.by_label[id].verdicts) out.values(x.score, x.image, x.right, x.ignored);
    }
  }

  static DetectionCounts<Label> read(Reader& in) {
    DetectionOptions options{in.list<double>()};
    for (std::uint32_t& cap : options.caps) cap = in.value<std::uint32_t>();
    DetectionCounts<Label> counts(options);
    auto& state = detail::state_of(counts);
    for (const std::int64_t image : in.list<std::int64_t>()) state.admit_image(from_bytes_name, image);
    const Lanes unused = ~lanes_reached(options.iou_levels, 1);
    for (const auto& label : in.list<Owned<Label>>()) {
      const std::size_t known = state.by_label.size();
      Reader::expect(state.admit_label(from_bytes_name, label) == known, "the labels are not distinct");
      LabelVerdicts& own = state.by_label.back();
      for (std::uint64_t& objects : own.objects) objects = in.value<std::uint64_t>();
      std::array<std::uint64_t, 64> found{};
      for (std::size_t left = in.length(sizeof(Verdict)); left > 0; --left) {
        const Verdict x{in.value<double>(), in.value<std::int64_t>(), in.value<Lanes>(), in.value<Lanes>()};
        Reader::expect(!is_nan(x.score) && state.images.find(x.image) != no_label &&
                           ((x.right & x.ignored) | ((x.right | x.ignored) & unused)) == 0,
                       "no detection gives such a record");
        for (Lanes right = x.right; right != 0; right &= right - 1) {
          const auto lane = static_cast<std::size_t>(std::countr_zero(right));
          Reader::expect(++found[lane] <= own.objects[lane / most_iou_levels], "more objects are found than there are");
        }
        own.verdicts.push_back(x);
      }
    }
    return counts;
  }
};

}  // namespace precall::detail
