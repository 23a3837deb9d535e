// Merges an accumulator across the ranks of an MPI communicator.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "precall/exchange/envelope.hpp"

namespace precall {
namespace detail {

/// A copy of a communicator, so that precall's messages cannot meet the caller's.
class Ranks {
 public:
  explicit Ranks(MPI_Comm communicator) {
    check(MPI_Comm_dup(communicator, &own_));
    check(MPI_Comm_rank(own_, &rank_));
    check(MPI_Comm_size(own_, &size_));
  }
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks() { MPI_Comm_free(&own_); }

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  /// Every rank runs `work`, which does not communicate. If it fails on any, all fail with the first one's message,
  /// so none is left waiting for another.
  template <class Work>
  void together(const Work& work) const {
    std::array<char, 1024> message{};
    int failed = size_;
#if defined(__cpp_exceptions)
    try {
      work();
    } catch (const std::exception& error) {
      std::string_view(error.what()).copy(message.data(), message.size() - 1);
      failed = rank_;
    }
#else
    work();
#endif
    check(MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, own_));
    if (failed == size_) return;
    broadcast(message.data(), message.size(), failed);
    fail(function, "on rank ", failed, ": ", message.data());
  }

  void send(void* data, std::size_t bytes, int to) const {
    in_pieces(data, bytes, [&](std::byte* piece, int size) { return MPI_Send(piece, size, MPI_BYTE, to, 0, own_); });
  }

  void receive(void* data, std::size_t bytes, int from) const {
    in_pieces(data, bytes, [&](std::byte* piece, int size) {
      return MPI_Recv(piece, size, MPI_BYTE, from, 0, own_, MPI_STATUS_IGNORE);
    });
  }

  void broadcast(void* data, std::size_t bytes, int from) const {
    in_pieces(data, bytes, [&](std::byte* piece, int size) { return MPI_Bcast(piece, size, MPI_BYTE, from, own_); });
  }

 private:
  static constexpr const char* function = "mpi::allreduce";

  static void check(int code) {
    if (code != MPI_SUCCESS) fail(function, "MPI returned error ", code);
  }

  /// MPI counts in `int`.
  template <class Transfer>
  static void in_pieces(void* data, std::size_t bytes, const Transfer& transfer) {
    constexpr std::size_t piece = std::size_t{1} << 26U;
    for (std::size_t done = 0; done < bytes; done += piece)
      check(transfer(static_cast<std::byte*>(data) + done, static_cast<int>((std::min)(piece, bytes - done))));
  }

  MPI_Comm own_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

/// Merges up a binary tree, in rank order. The result is rank 0's.
template <class T>
std::vector<std::byte> merged_at_first_rank(const Ranks& ranks, const T& own) {
  std::optional<T> sum;
  for (int gap = 1; gap < ranks.size(); gap *= 2) {
    const bool sends = ranks.rank() % (2 * gap) == gap;
    const bool receives = ranks.rank() % (2 * gap) == 0 && ranks.rank() + gap < ranks.size();
    std::vector<std::byte> bytes;
    ranks.together([&] {
      if (sends) bytes = to_bytes(sum ? *sum : own);
    });
    std::uint64_t size = bytes.size();
    if (sends) ranks.send(&size, sizeof size, ranks.rank() - gap);
    if (receives) ranks.receive(&size, sizeof size, ranks.rank() + gap);
    ranks.together([&] { bytes.resize(static_cast<std::size_t>(size)); });
    if (sends) ranks.send(bytes.data(), bytes.size(), ranks.rank() - gap);
    if (receives) ranks.receive(bytes.data(), bytes.size(), ranks.rank() + gap);
    ranks.together([&] {
      if (!receives) return;
      const T other = from_bytes<T>(std::exchange(bytes, {}));
      if (!sum) sum.emplace(own);
      *sum += other;
    });
  }
  std::vector<std::byte> bytes;
  ranks.together([&] {
    if (ranks.rank() == 0) bytes = to_bytes(*sum);
  });
  return bytes;
}

}  // namespace detail

namespace mpi {

/// Replaces `accumulator`, on every rank, with the sum of all ranks'. It is collective. If it fails on any rank it
/// throws on all, and leaves each one's accumulator as it was.
template <Saveable T>
void allreduce(T& accumulator, MPI_Comm communicator) {
  const detail::Ranks ranks(communicator);
  if (ranks.size() == 1) return;
  std::vector<std::byte> bytes = detail::merged_at_first_rank(ranks, accumulator);
  std::uint64_t size = bytes.size();
  ranks.broadcast(&size, sizeof size, 0);
  ranks.together([&] { bytes.resize(static_cast<std::size_t>(size)); });
  ranks.broadcast(bytes.data(), bytes.size(), 0);
  std::optional<T> sum;
  ranks.together([&] { sum.emplace(from_bytes<T>(bytes)); });
  accumulator = std::move(*sum);
}

}  // namespace mpi
}  // namespace precall
