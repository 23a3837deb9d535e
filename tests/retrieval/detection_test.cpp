// What a detector's counts do beyond COCO's figures, which tests/reference checks.
#include <limits>
#include <string>
#include <vector>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "support/checks.hpp"

using namespace precall;
using test::Near;

namespace {

constexpr Box left{0, 0, 10, 10};
constexpr Box right = Box::from_corners(50, 0, 60, 10);
constexpr Box most_of_right{50, 0, 10, 6};
using Boxes = DetectionCounts<std::string>;

/// Of three cats, one is found well, one with an IoU of 0.6, and one never. One detection is a duplicate.
Boxes cats(const DetectionOptions& options = {}) {
  Boxes counts(options);
  counts.add(7, {{"cat", left, 0.9}, {"cat", left, 0.8}, {"cat", most_of_right, 0.7}}, {{"cat", left}, {"cat", right}});
  counts.add(3, {}, {{"cat", left}, {"dog", right}});
  return counts;
}

}  // namespace

TEST_CASE("a detector's sweep counts the objects that were never detected") {
  const DetectionSweep loose = detection_sweep(cats(), "cat", 0.5);
  CHECK(loose.objects() == 3);
  CHECK(recall(loose.point_at(0)) == Near{2.0 / 3});
  CHECK(fmt::format("{}", best(loose, f1).value_or(DetectionPoint())) ==
        "threshold 0.7: precision 0.667, recall 0.667 (tp 2, fp 1, fn 1)");
  CHECK(fmt::format("{:.0%}", loose[0]) == "threshold 0.9: precision 100%, recall 33% (tp 1, fp 0, fn 2)");
  CHECK(best(loose, recall, at_least(precision, 0.9)) == loose[0]);
  CHECK_FALSE(best(loose, precision, at_least(recall, 0.9)));
  CHECK(best(detection_sweep(cats(), "cat", 0.9), f1) == loose[0]);
  CHECK(recall(detection_sweep(cats(), "dog").point_at(0.5)) == 0);
  CHECK(pooled_detection_sweep(cats()).point_at(0).counts ==
        detection_sweep(cats(), "cat").point_at(0).counts + detection_sweep(cats(), "dog").point_at(0).counts);
  CHECK_ERROR(detection_sweep(cats(), "cat", 0.52), "the IoU level 0.52 is not among those counted");

  const char* const refusal = "needs true negatives";
  CHECK_ERROR(best(loose, mcc), refusal);
  CHECK_ERROR(best(loose, recall, at_most(false_positive_rate, 0.1)), refusal);
  CHECK_ERROR(accuracy(loose[0]), refusal);
  CHECK_ERROR(roc_svg(loose), "no true negatives");
  const std::string plot = pr_svg(loose, {.marks = {best(loose, f1)}});
  CHECK(plot.find("average precision 0.556") != std::string::npos);  // (1 + 2/3) / 3
  CHECK(plot.find("precision 0.67, recall 0.67") != std::string::npos);
  CHECK(plot.find("chance") == std::string::npos);
}

TEST_CASE("a detection in a crowd is no false alarm in a sweep") {
  Boxes counts;
  counts.add(1, {{"cat", left, 0.9}, {"cat", right, 0.8}}, {{"cat", left, true}, {"cat", right}});
  CHECK(detection_sweep(counts, "cat").point_at(0).counts == Counts{.tp = 1});
}

TEST_CASE("other levels and caps") {
  const CocoSummary s = coco_summary(cats({.iou_levels = {0.3}, .caps = {1, 2, 3}}), "cat");
  CHECK(s.ap == Near{(34 + (33 * 2.0 / 3)) / 101});
  CHECK(is_undefined(s.ap50));
  CHECK(s.ar10 == Near{1.0 / 3});
  CHECK(s.ar100 == Near{2.0 / 3});
  CHECK_ERROR(Boxes({.iou_levels = {0}}), "an IoU level is 0");
  CHECK_ERROR(Boxes({.iou_levels = std::vector(17, 0.5)}), "the number of IoU levels is 17");
  CHECK_ERROR(cats() + Boxes({.caps = {1, 10, 300}}), "the IoU levels or the caps differ");
}

TEST_CASE("images merge in any order, and a bad one changes nothing") {
  Boxes more;
  more.add(5, {{"cat", right, 0.9}, {"fox", left, 0.5}}, {{"cat", left}});
  CHECK(cats() + more == more + cats());
  CHECK(coco_summary(cats() + more).ap == coco_summary(more + cats()).ap);
  CHECK(to_json(report(cats())).find("ar_large") != std::string::npos);

  Boxes counts = cats();
  constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
  CHECK_ERROR(counts.add(3, {}, {}), "the image 3 is given twice");
  CHECK_ERROR(counts += more + cats(), "the image 7 is given twice");
  CHECK_ERROR(counts.add(4, {{"owl", left, 1}, {"cat", left, not_a_number}}, {}),
              "row 1: the detection's score is NaN");
  CHECK_ERROR(counts.add(4, {{"cat", {not_a_number, 0, 1, 1}, 1}}, {}), "row 0: the detection's box is");
  CHECK_ERROR(counts.add(4, {}, {{"owl", {0, 0, -1, 1}}}), "no negative width or height");
  CHECK_ERROR(counts.add(4, {}, {{"owl", left, false, -1}}), "the object's area is -1");
  CHECK(counts == cats());
}
