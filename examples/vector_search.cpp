// Recall at 10 of an approximate nearest-neighbour search, against exact search.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <random>
#include <utility>
#include <vector>

#include <precall/format.hpp>

namespace {

using Embedding = std::array<double, 16>;

/// The ids of the ten nearest items, judging by the first `dimensions` only.
std::vector<std::size_t> search(const std::vector<Embedding>& items, const Embedding& query, std::size_t dimensions) {
  std::vector<std::pair<double, std::size_t>> distances(items.size());
  for (std::size_t id = 0; id < items.size(); ++id) {
    distances[id].second = id;
    for (std::size_t i = 0; i < dimensions; ++i)
      distances[id].first += (items[id][i] - query[i]) * (items[id][i] - query[i]);
  }
  std::partial_sort(distances.begin(), distances.begin() + 10, distances.end());
  std::vector<std::size_t> ids(10);
  for (std::size_t place = 0; place < ids.size(); ++place) ids[place] = distances[place].second;
  return ids;
}

}  // namespace

int main() {
  using namespace precall;
  // Made-up embeddings whose later dimensions matter less, as after a principal component analysis.
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same story on every run
  const auto draw = [&random] {
    Embedding x{};
    for (std::size_t i = 0; i < x.size(); ++i)
      x[i] = static_cast<double>(random()) * 0x1p-32 / static_cast<double>(i + 2);
    return x;
  };
  std::vector<Embedding> items(2000);
  std::vector<Embedding> queries(100);
  std::generate(items.begin(), items.end(), draw);
  std::generate(queries.begin(), queries.end(), draw);

  for (const std::size_t dimensions : {4U, 8U, 12U}) {
    Grouped<std::size_t, RankedList<float>> run;
    for (std::size_t i = 0; i < queries.size(); ++i)
      run.merge(i, ranked_list(search(items, queries[i], dimensions), search(items, queries[i], 16)));
    fmt::print("{:2} dimensions: recall at 10 is {:.2f}\n", dimensions, mean_interval(per_group(run, RecallAt{10})));
  }
}
