// Where the examples put their plots: in the folder that the build names.
#pragma once

#include <fmt/format.h>

#include <fstream>
#include <string>

inline void save_plot(const std::string& name, const std::string& svg) {
  const std::string path = PLOT_FOLDER "/" + name;
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path);
  file << svg << std::flush;
  fmt::print("Wrote {}\n", path);
}
