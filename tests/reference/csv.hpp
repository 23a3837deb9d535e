// A file of comma-separated columns with a heading and no quoting.
#pragma once

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace test {

class Csv {
 public:
  explicit Csv(const std::string& path) {
    std::ifstream file(path);
    std::vector<std::string> names;
    for (std::string line; std::getline(file, line);) {
      const bool heading = names.empty();
      std::istringstream fields(line);
      std::size_t column = 0;
      for (std::string field; std::getline(fields, field, ','); ++column) {
        (heading ? names : columns_[names.at(column)]).push_back(field);
      }
    }
  }

  const std::vector<std::string>& text(const std::string& name) const { return columns_.at(name); }

  std::vector<double> numbers(const std::string& name) const {
    std::vector<double> values;
    for (const std::string& field : text(name)) values.push_back(std::strtod(field.c_str(), nullptr));
    return values;
  }

 private:
  std::map<std::string, std::vector<std::string>> columns_;
};

}  // namespace test
