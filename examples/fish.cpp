// Precision and recall answer different questions: is the catch clean, and is it complete?
#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <vector>

#include <precall/precall.hpp>

namespace {

constexpr std::size_t red_fish_in_pond = 8;

/// To catch a fish is to predict that it is red. Nobody counted the blue fish left behind, so there is no accuracy.
void judge(const char* method, std::size_t red_caught, std::size_t blue_caught) {
  std::vector<std::string> predicted(blue_caught + red_caught, "red");
  predicted.resize(blue_caught + red_fish_in_pond, "blue");
  std::vector<std::string> truth(blue_caught, "blue");
  truth.resize(blue_caught + red_fish_in_pond, "red");

  precall::ConfusionMatrix<std::string> matrix;
  matrix.accumulate(predicted, truth);
  const precall::Counts counts = matrix.counts("red");
  fmt::print("{} {} fish, {} of them red: precision {:.1f}%, recall {:.1f}%\n", method, counts.tp + counts.fp,
             counts.tp, 100 * precall::precision(counts), 100 * precall::recall(counts));
}

}  // namespace

int main() {
  fmt::print("A pond holds {} red fish, and the aim is to catch red ones.\n", red_fish_in_pond);
  judge("Two baited poles catch", 2, 0);
  judge("A net catches", 6, 11);
}
