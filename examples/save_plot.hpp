// Where the examples put their plots: in the working directory.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <string>

inline void save_plot(const std::string& name, const std::string& svg) {
  const std::string path = std::filesystem::absolute(name).string();
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path);
  file << svg << std::flush;
  fmt::print("Wrote {}\n", path);
}
