// The keys that some scores span.
#pragma once

#include "precall/detail/ranking/key.hpp"
#include "precall/detail/support/workers.hpp"

namespace precall::detail {

template <FitsWord Score>
struct KeyRange {
  using Key = typename KeyCoding<Score>::Key;

  KeyRange(std::span<const Score> scores, Direction direction, Workers workers) : coding(direction) {
    if (scores.empty()) return;
    Buffer<Extremes> others;
    others.resize(workers.size() - 1);
    Extremes all;
    workers.run([&](std::size_t worker) {
      const std::size_t first = workers.start_of(worker, scores.size());
      (worker == 0 ? all : others[worker - 1]) =
          extremes_of(scores.subspan(first, workers.start_of(worker + 1, scores.size()) - first));
    });
    for (const Extremes& other : others) all = {(std::min)(all.least, other.least), (std::max)(all.most, other.most)};
    lowest = all.least;
    span = all.most - all.least;
  }

  [[nodiscard]] unsigned width() const { return static_cast<unsigned>(std::bit_width(span)); }

  KeyCoding<Score> coding;
  Key lowest = 0;
  Key span = 0;

 private:
  struct Extremes {
    Key least = ~Key{0};
    Key most = 0;
  };

  [[nodiscard]] Extremes extremes_of(std::span<const Score> scores) const {
    return vectorised([scores, keys = coding] {
      // Both halves at once, so that each comparison need not wait for the last.
      const std::size_t half = scores.size() - (scores.size() / 2);
      const Score* const second = scores.data() + (scores.size() - half);
      Extremes seen;
      for (std::size_t i = 0; i < half; ++i) {
        const Key a = keys.key(scores[i]);
        const Key b = keys.key(second[i]);
        seen.least = (std::min)(seen.least, (std::min)(a, b));
        seen.most = (std::max)(seen.most, (std::max)(a, b));
      }
      return seen;
    });
  }
};

}  // namespace precall::detail
