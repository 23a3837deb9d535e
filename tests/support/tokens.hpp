// An accumulator such as a user would write.
#pragma once

#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <tuple>

#include <precall/matrix.hpp>

namespace test {

/// Counts predictions, and how often each token was judged wrongly.
struct Tokens {
  precall::Counts counts;
  std::map<std::string, std::uint64_t> errors;

  void add(const std::string& token, int predicted, int truth) {
    counts.add(predicted, truth);
    if (predicted != truth) ++errors[token];
  }

  void accumulate(const auto& tokens, const auto& predicted, const auto& truth) {
    Tokens batch;
    auto p = std::begin(predicted);
    auto t = std::begin(truth);
    for (const auto& token : tokens) batch.add(std::string(token), *p++, *t++);
    *this += batch;
  }

  [[nodiscard]] std::uint64_t total() const { return counts.total(); }

  Tokens& operator+=(const Tokens& other) {
    counts += other.counts;
    for (const auto& [token, times] : other.errors) errors[token] += times;
    return *this;
  }

  friend Tokens operator+(Tokens left, const Tokens& right) { return left += right; }
  friend bool operator==(const Tokens&, const Tokens&) = default;
};

}  // namespace test

template <>
struct precall::SavedFields<test::Tokens> {
  static constexpr const char* name = "Tokens";
  static auto of(auto& tokens) { return std::tie(tokens.counts, tokens.errors); }
};
