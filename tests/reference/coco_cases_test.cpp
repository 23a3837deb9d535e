// Against the answers that coco_cases.py took from pycocotools.
#include <cstddef>
#include <cstdlib>
#include <string>
#include <vector>

#include "reference/cases.hpp"

using namespace precall;

namespace {

test::Fields answers(const std::string& /*kind*/, const test::Fields& in) {
  DetectionCounts<int> coco;
  for (const double image : in.at("images")) {
    std::vector<Object<int>> objects;
    std::vector<Detection<int>> detections;
    for (std::size_t i = 0; i < in.at("objects").size(); i += 8) {
      const double* const x = &in.at("objects")[i];
      if (x[0] == image) objects.push_back({static_cast<int>(x[1]), {x[2], x[3], x[4], x[5]}, x[6] == 1, x[7]});
    }
    for (std::size_t i = 0; i < in.at("detections").size(); i += 7) {
      const double* const x = &in.at("detections")[i];
      if (x[0] == image) detections.push_back({static_cast<int>(x[1]), {x[2], x[3], x[4], x[5]}, x[6]});
    }
    coco.add(static_cast<int>(image), detections, objects);
  }
  const CocoSummary s = coco_summary(coco);
  test::Fields out{{"=summary",
                    {s.ap, s.ap50, s.ap75, s.ap_small, s.ap_medium, s.ap_large, s.ar1, s.ar10, s.ar100, s.ar_small,
                     s.ar_medium, s.ar_large}}};
  for (const int label : coco.labels()) out["=ap"].push_back(coco_summary(coco, label).ap);
  return out;
}

}  // namespace

TEST_CASE("boxes are judged as pycocotools judges them") {
  const char* const other_file = std::getenv("PRECALL_COCO_CASES");
  CHECK(test::check_cases(other_file != nullptr ? other_file : REFERENCE_DIR "/coco_cases.txt", answers) >= 60);
}
