// Times precall and a rival in turns, so that both meet the same noise.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace benchmark {

/// One call of the code being timed. It returns a figure, so that the work cannot be dropped and can be compared.
using Work = std::function<double()>;

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

inline double seconds(const Work& work, double& figure) {
  const auto start = std::chrono::steady_clock::now();
  figure = work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Table {
 public:
  /// Only the lines whose name contains the first argument, if there is one, are run.
  Table(int argc, char** argv) : filter_(argc > 1 ? argv[1] : "") {
    fmt::print("| {:<46} | {:>8} | {:<12} | {:>8} | {:>7} | {:<10} |\n|---|--:|---|--:|--:|---|\n", "Work", "ns/row",
               "Rival", "ns/row", "Ratio", "Goal");
  }

  [[nodiscard]] bool wants(std::string_view name) const { return name.find(filter_) != std::string_view::npos; }
  [[nodiscard]] int exit_code() const { return all_agree_ ? 0 : 1; }

  struct Rival {
    std::string_view name;
    Work work;
    double goal = 0;
    bool same_figure = true;
  };

  /// Reports medians.
  void compare(std::string_view name, std::size_t rows, const Work& work, const Rival& rival) {
    if (!wants(name)) return;
    std::vector<double> ours;
    std::vector<double> theirs;
    double our_figure = 0;
    double their_figure = 0;
    double spent = 0;
    while (ours.size() < 5 || (spent < 0.5 && ours.size() < 201)) {
      ours.push_back(seconds(work, our_figure));
      theirs.push_back(seconds(rival.work, their_figure));
      spent += ours.back() + theirs.back();
    }
    const double ratio = median(theirs) / median(ours);
    std::string verdict = rival.goal == 0 ? "" : fmt::format("{}x{}", rival.goal, ratio >= rival.goal ? "" : " MISSED");
    if (rival.same_figure && !(std::abs(our_figure - their_figure) <= 1e-9 * std::abs(their_figure))) {
      verdict += fmt::format(" DISAGREE: {} and {}", our_figure, their_figure);
      all_agree_ = false;
    }
    const double scale = 1e9 / static_cast<double>(rows);
    fmt::print("| {:<46} | {:8.3f} | {:<12} | {:8.3f} | {:6.2f}x | {:<10} |\n", name, median(ours) * scale, rival.name,
               median(theirs) * scale, ratio, verdict);
    std::fflush(stdout);
  }

  /// With no rival.
  void time(std::string_view name, std::size_t rows, const Work& work) const {
    if (!wants(name)) return;
    double figure = 0;
    std::vector<double> times(9);
    for (double& time : times) time = seconds(work, figure);
    fmt::print("| {:<46} | {:8.3f} | | | | |\n", name, median(times) * 1e9 / static_cast<double>(rows));
  }

 private:
  std::string_view filter_;
  bool all_agree_ = true;
};

}  // namespace benchmark
