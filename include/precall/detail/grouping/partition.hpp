// Sorts a batch's rows into their groups, so that each group's accumulator can take its rows in one call.
#pragma once

#include "precall/core/limits.hpp"
#include "precall/detail/counting/label_index.hpp"
#include "precall/detail/input/slice.hpp"

namespace precall::detail {

/// The rows of each group that a batch touches. Such a group is a part, and its rows keep their order.
struct Partition : Renumbering {
  Origin origin;
  Buffer<LabelId> groups{};        // by part
  Buffer<std::uint32_t> starts{};  // by part, and then the number of rows
  Buffer<std::uint32_t> places{};  // where each row goes; empty if the rows lie part by part already
  mutable Buffer<std::uint32_t> order{};

  /// The inverse of `places`. It is costly and seldom needed but for an error, so it is built by the first call.
  [[nodiscard]] std::size_t row_at(std::size_t place) const {
    if (order.size() != places.size()) {
      order.resize(places.size());
      for (std::uint32_t row = 0; row < places.size(); ++row) order[places[row]] = row;
    }
    return order.empty() ? place : order[place];
  }

  [[nodiscard]] Origin origin_of(std::size_t part) const {
    return places.empty() ? origin.after(starts[part]) : Origin{origin.function, starts[part], this};
  }

  static std::size_t row_in_batch(const Renumbering& self, std::size_t place) {
    const auto& partition = static_cast<const Partition&>(self);
    return partition.origin.site(partition.row_at(place)).row;
  }

  void check_length(std::size_t length) const {
    if (length != starts[groups.size()])
      fail(origin.function, "unequal lengths: ", starts[groups.size()], " in keys but ", length, " in another column");
  }
};

/// Builds a `Partition` from runs of rows that have the same key.
class Partitioner {
 public:
  /// `sizes` is scratch, all zero before and after. The caller keeps it, so that a batch need not cost as much as there
  /// are groups.
  Partitioner(Origin origin, std::size_t expected_rows, std::vector<std::uint32_t>& sizes)
      : sizes_(sizes),
        expected_rows_(expected_rows == unknown_size ? 0 : expected_rows),
        result_{{Partition::row_in_batch}, origin} {
    check_limit(expected_rows_);
  }

  Partitioner(const Partitioner&) = delete;
  Partitioner& operator=(const Partitioner&) = delete;
  ~Partitioner() {
    for (const LabelId id : result_.groups) sizes_[id] = 0;
  }

  /// Run i of a block has the group `ids[i]`, and the rows from `heads[i]` to `heads[i + 1]`.
  PRECALL_NOINLINE void add_runs(std::span<const LabelId> ids, const std::uint32_t* heads, std::size_t groups) {
    check_limit(rows_ + heads[ids.size()]);
    sizes_.resize((std::max)(groups, sizes_.size()));
    std::uint32_t* const sizes = sizes_.data();
    const auto count = [&](std::size_t i) {
      if (sizes[ids[i]] == 0) [[unlikely]]
        result_.groups.push_back(ids[i]);
      sizes[ids[i]] += heads[i + 1] - heads[i];
    };
    std::size_t done = 0;
    for (;
         group_of_row_.empty() && done < ids.size() && (sizes[ids[done]] == 0 || ids[done] == result_.groups.end()[-1]);
         ++done)
      count(done);
    if (done < ids.size()) note_rows(ids.subspan(done), heads + done);
    for (; done < ids.size(); ++done) count(done);
    rows_ += heads[ids.size()];
  }

  /// It is valid while this is.
  PRECALL_NOINLINE const Partition& finish() {
    std::uint32_t start = 0;
    for (const LabelId id : result_.groups) {
      result_.starts.push_back(start);
      start += std::exchange(sizes_[id], start);
    }
    result_.starts.push_back(start);
    result_.places = std::move(group_of_row_);
    in_fours(result_.places.size(), [places = result_.places.data(), next = sizes_.data()](std::size_t row) {
      places[row] = next[places[row]]++;
    });
    return result_;
  }

 private:
  void check_limit(std::size_t rows) const {
    if (rows > max_grouped_batch) fail(result_.origin.function, "a batch has at most ", max_grouped_batch, " rows");
  }

  void note_rows(std::span<const LabelId> ids, const std::uint32_t* heads) {
    const auto repeat = [this](LabelId id, std::size_t times) {
      group_of_row_.resize(group_of_row_.size() + times);
      std::fill_n(group_of_row_.end() - times, times, id);
    };
    if (group_of_row_.empty()) {
      group_of_row_.reserve(expected_rows_);
      for (const LabelId id : result_.groups) repeat(id, sizes_[id]);
    }
    if (ids.size() == heads[ids.size()] - heads[0]) {
      group_of_row_.append(ids.data(), ids.size());
      return;
    }
    for (std::size_t i = 0; i < ids.size(); ++i) repeat(ids[i], heads[i + 1] - heads[i]);
  }

  std::vector<std::uint32_t>& sizes_;  // by group
  std::size_t expected_rows_;
  std::size_t rows_ = 0;
  Partition result_;
  Buffer<LabelId> group_of_row_;  // empty while each group's rows are adjacent
};

}  // namespace precall::detail
