// Search beside a plain sort, and detection. With a file name as second argument it saves its boxes for coco.py to
// time.
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <span>
#include <vector>

#include <precall/precall.hpp>

#include "baselines.hpp"
#include "data.hpp"
#include "timing.hpp"

using namespace benchmark;
using namespace precall;

namespace {

void time_search(Table& table, std::size_t size, double goal) {
  constexpr std::size_t rows = 1'000'000;
  test::Random random(3);
  const auto grades =
      test::generate<std::uint8_t>(rows, [&](std::size_t) { return random.chance(0.3) ? 1 + random.below(3) : 0; });
  // No two scores of a list tie, since the rival would not average them.
  const auto scores = test::generate<float>(
      rows, [&](std::size_t i) { return ((random.below(4000) + (grades[i] * std::size_t{500})) * size) + (i % size); });
  const auto queries = test::generate<int>(rows, [size](std::size_t i) { return i / size; });
  const Work rival = [&] { return baseline::sort_ndcg(scores, grades, size, 10); };
  const Work each_list = [&] {
    double sum = 0;
    double defined = 0;
    for (std::size_t first = 0; first < rows; first += size) {
      const double ndcg = NdcgAt{10}(std::span(scores).subspan(first, size), std::span(grades).subspan(first, size));
      sum += value_or(ndcg, 0);
      defined += is_undefined(ndcg) ? 0 : 1;
    }
    return sum / defined;
  };
  table.compare(fmt::format("NDCG at 10, lists of {}", size), rows, each_list, {"sort_ndcg", rival, goal});
  table.compare(fmt::format("NDCG at 10, lists of {}, by_group", size), rows,
                [&] { return per_group(by_group(queries, RankedList<float>(), scores, grades), NdcgAt{10}).mean(); },
                {"sort_ndcg", rival});
}

/// 5,000 images of 7 objects and 100 detections, a fifth of which lie near an object.
void time_detection(Table& table, const char* path) {
  test::Random random(4);
  const auto any_box = [&random] {
    return Box{400 * random.uniform(), 400 * random.uniform(), 10 + (150 * random.uniform()),
               10 + (150 * random.uniform())};
  };
  std::vector<std::vector<Object<int>>> objects(5000);
  std::vector<std::vector<Detection<int>>> detections(objects.size());
  std::ofstream file(path);
  for (std::size_t image = 0; image < objects.size(); ++image) {
    const auto save = [&](const auto& x, double score) {
      file << fmt::format("{} {} {} {} {} {} {}\n", image, x.label, x.box.x, x.box.y, x.box.width, x.box.height, score);
    };
    for (int i = 0; i < 7; ++i)
      save(objects[image].emplace_back(Object<int>{static_cast<int>(random.below(80)), any_box()}), -1);
    for (int i = 0; i < 100; ++i) {
      Detection<int> x{static_cast<int>(random.below(80)), any_box(), random.uniform()};
      if (const Object<int>& target = objects[image][random.below(7)]; random.chance(0.2)) {
        x = {target.label, target.box, 1.5 * x.score};
        x.box.x += 0.15 * x.box.width * random.normal();
      }
      save(detections[image].emplace_back(x), x.score);
    }
  }
  table.time("detection: boxes to the twelve figures", objects.size() * 100, [&] {
    DetectionCounts<int> coco;
    for (std::size_t image = 0; image < objects.size(); ++image) coco.add(image, detections[image], objects[image]);
    return coco_summary(coco).ap;
  });
}

}  // namespace

int main(int argc, char** argv) {
  Table table(argc, argv);
  time_search(table, 50, 3);
  for (const std::size_t size : {10U, 1000U}) time_search(table, size, 2);
  time_detection(table, argc > 2 ? argv[2] : "");
  return table.exit_code();
}
