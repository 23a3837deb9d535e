// Reads the files of cases that the generators here write.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/checks.hpp"

namespace test {

using Numbers = std::vector<double>;
using Fields = std::map<std::string, Numbers>;

template <class Of>
Numbers averages(const Of& of) {
  return {of(precall::Average::macro), of(precall::Average::micro), of(precall::Average::weighted)};
}

/// Compares each case with `answers(kind, fields)`, and returns how many there were.
template <class Answers>
int check_cases(const char* path, const Answers& answers) {
  using std::string;
  std::ifstream file(path);
  int cases = 0;
  Fields fields;
  for (string line; std::getline(file, line);) {
    std::istringstream words(line);
    string name;
    words >> name;
    for (string word; words >> word;) fields[name].push_back(std::strtod(word.c_str(), nullptr));
    if (name != line) continue;

    const Fields ours = answers(name, fields);
    for (const auto& [field, expected] : fields) {
      if (field[0] != '=') continue;
      INFO(fmt::format("case {}, {} {}", cases, name, field));
      REQUIRE(ours.at(field).size() == expected.size());
      for (std::size_t i = 0; i < expected.size(); ++i)
        CHECK(ours.at(field)[i] == Near{expected[i], field[1] == '~' ? 1e-6 : 1e-12});
    }
    fields.clear();
    ++cases;
  }
  return cases;
}

}  // namespace test
