// Grades are small whole numbers as a rule. They are kept as bytes while they are, since filling many lists costs
// mostly the first touch of their memory.
#pragma once

#include "precall/detail/input/widen.hpp"

namespace precall::detail {

template <class To, class From>
void append_converted(Buffer<To>& to, std::span<const From> more) {
  to.resize(to.size() + more.size());
  converted(more, to.end() - more.size());
}

/// Gains are not negative, so their bits are in their order, and integers are compared in vectors.
inline std::int64_t order_of(double gain) { return static_cast<std::int64_t>(magnitude_bits(gain)); }
inline std::uint8_t order_of(std::uint8_t gain) { return gain; }

/// A view of grades, or of the gains made from them.
class Gains {
 public:
  explicit Gains(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}
  explicit Gains(std::span<const double> doubles) : doubles_(doubles) {}

  /// Calls `visit` with a span of whichever type they have.
  template <class Visit>
  auto visit(const Visit& visit) const {
    return doubles_.empty() ? visit(bytes_) : visit(doubles_);
  }

  double operator[](std::size_t row) const { return doubles_.empty() ? bytes_[row] : doubles_[row]; }
  [[nodiscard]] std::vector<double> copy() const {
    return visit([](auto all) { return std::vector<double>(all.begin(), all.end()); });
  }

 private:
  std::span<const std::uint8_t> bytes_;
  std::span<const double> doubles_;
};

/// A view of a block of grades, which are converted into `room` unless they are bytes.
template <class Grade>
Gains gains_of(std::span<const Grade> grades, [[maybe_unused]] double* room) {
  if constexpr (std::same_as<Grade, std::uint8_t>) return Gains(grades);
  else return Gains(std::span(converted(grades, room), grades.size()));
}

/// At most one of its two arrays is in use.
class GradeStore {
 public:
  [[nodiscard]] Gains view() const { return doubles_.empty() ? Gains(bytes_) : Gains(doubles_); }

  template <class Grade>
  void append(std::span<const Grade> more) {
    if (more.empty()) return;
    if constexpr (std::integral<Grade>) {
      if (doubles_.empty() && accepts_all<NamesLabel<std::uint8_t>>(more)) return append_converted(bytes_, more);
    }
    if (!bytes_.empty()) append_converted(doubles_, std::span<const std::uint8_t>(bytes_));
    bytes_ = {};
    append_converted(doubles_, more);
  }

  void append(const GradeStore& other) {
    // First, since `other` may be this store.
    bytes_.reserve(bytes_.size() + other.bytes_.size());
    doubles_.reserve(doubles_.size() + other.doubles_.size());
    other.view().visit([this](auto more) { append(more); });
  }

  void push_back(double grade) {
    if (!doubles_.empty()) doubles_.push_back(grade);
    else if (fits<std::uint8_t>(grade)) bytes_.push_back(static_cast<std::uint8_t>(grade));
    else append(std::span<const double>(&grade, 1));
  }

  void truncate(std::size_t size) {
    if (doubles_.empty()) bytes_.resize(size);
    else doubles_.resize(size);
  }

 private:
  Buffer<std::uint8_t> bytes_;
  Buffer<double> doubles_;
};

}  // namespace precall::detail
