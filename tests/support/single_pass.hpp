// The least that an input range may offer.
#pragma once

#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace test {

/// Has no size, can be read once, and overwrites the element it last handed out.
template <class T>
class SinglePass {
 public:
  explicit SinglePass(std::vector<T> values) : values_(std::move(values)) {}

  struct Iterator {
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    const T& operator*() const { return range->current_ = range->values_[range->next_]; }
    Iterator& operator++() {
      ++range->next_;
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return range->next_ == range->values_.size(); }

    SinglePass* range;
  };

  Iterator begin() { return {this}; }
  static std::default_sentinel_t end() { return {}; }

 private:
  std::vector<T> values_;
  std::size_t next_ = 0;
  T current_{};
};

}  // namespace test
