// Merges an accumulator across the ranks of an MPI communicator.
#pragma once

#include <mpi.h>

#include <exception>
#include <optional>

#include "precall/bytes.hpp"

namespace precall::detail {

/// A copy of a communicator, so that precall's messages cannot meet the caller's.
class Ranks {
 public:
  explicit Ranks(MPI_Comm communicator) {
    check_usable(communicator);
    expect(MPI_Comm_rank(communicator, &rank_));
    expect(MPI_Comm_size(communicator, &size_));
    // By default MPI aborts on an error. The copy inherits the handler that returns it instead.
    MPI_Errhandler callers_handler = MPI_ERRHANDLER_NULL;
    expect(MPI_Comm_get_errhandler(communicator, &callers_handler));
    MPI_Comm_set_errhandler(communicator, MPI_ERRORS_RETURN);
    const int copied = MPI_Comm_dup(communicator, &own_);
    MPI_Comm_set_errhandler(communicator, callers_handler);
    MPI_Errhandler_free(&callers_handler);
    expect(copied);
  }
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks() { MPI_Comm_free(&own_); }

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  /// Every rank runs `work`. If it fails on any, all fail with the first one's message, so none is left waiting for
  /// another. Work that communicates must do so before anything that can fail.
  template <class Work>
  void together(const Work& work) const {
    std::array<char, 1024> message{};
    int failed = size_;
#if defined(__cpp_exceptions)
    const auto note = [&](std::string_view cause) {
      cause.copy(message.data(), message.size() - 1);
      failed = rank_;
    };
    try {
      work();
    } catch (const std::exception& error) {
      note(error.what());
    } catch (...) {
      note("something that is not a std::exception was thrown");
    }
#else
    work();
#endif
    expect(MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, own_));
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

  static void expect(int code) {
    if (code == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    MPI_Error_string(code, text.data(), &length);
    fail(function, "MPI failed: ", text.data());
  }

  static void check_usable(MPI_Comm communicator) {
    int answer = 0;
    expect(MPI_Initialized(&answer));
    if (answer == 0) fail(function, "MPI_Init has not been called");
    expect(MPI_Finalized(&answer));
    if (answer != 0) fail(function, "MPI_Finalize has already been called");
    if (communicator == MPI_COMM_NULL) fail(function, "the communicator is MPI_COMM_NULL");
    expect(MPI_Comm_test_inter(communicator, &answer));
    if (answer != 0)
      fail(function, "the communicator is an intercommunicator; merge its groups with MPI_Intercomm_merge");
  }

  /// MPI counts in `int`.
  template <class Transfer>
  static void in_pieces(void* data, std::size_t bytes, const Transfer& transfer) {
    constexpr std::size_t piece = std::size_t{1} << 26U;
    for (std::size_t done = 0; done < bytes; done += piece)
      expect(transfer(static_cast<std::byte*>(data) + done, static_cast<int>((std::min)(piece, bytes - done))));
  }

  MPI_Comm own_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

/// Calls `transfer(data, size)` for the number of bytes and then for the bytes, with room made on the receiving side.
template <class Transfer>
void pass_on(const Ranks& ranks, std::vector<std::byte>& bytes, const Transfer& transfer) {
  std::uint64_t size = bytes.size();
  ranks.together([&] {
    transfer(&size, sizeof size);
    bytes.resize(static_cast<std::size_t>(size));
  });
  ranks.together([&] { transfer(bytes.data(), bytes.size()); });
}

/// Merges up a binary tree, in rank order. The result is rank 0's.
template <class T>
std::vector<std::byte> merged_at_first_rank(const Ranks& ranks, const T& own) {
  std::optional<T> sum;
  for (int gap = 1; gap < ranks.size(); gap *= 2) {
    const bool sends = ranks.rank() % (2 * gap) == gap;
    const bool receives = ranks.rank() % (2 * gap) == 0 && ranks.rank() + gap < ranks.size();
    std::vector<std::byte> bytes;
    ranks.together([&] {
      if (sends) bytes = precall::to_bytes(sum ? *sum : own);
    });
    pass_on(ranks, bytes, [&](void* data, std::size_t size) {
      if (sends) ranks.send(data, size, ranks.rank() - gap);
      if (receives) ranks.receive(data, size, ranks.rank() + gap);
    });
    ranks.together([&] {
      if (!receives) return;
      const T other = from_bytes<T>(std::exchange(bytes, {}));
      if (!sum) sum.emplace(own);
      *sum += other;
    });
  }
  std::vector<std::byte> bytes;
  ranks.together([&] {
    if (ranks.rank() == 0) bytes = precall::to_bytes(*sum);
  });
  return bytes;
}

}  // namespace precall::detail
