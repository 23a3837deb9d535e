// precall, with mpi::allreduce. Link MPI.
#pragma once

#include <mpi.h>

#include <optional>

#include "precall/detail/mpi/ranks.hpp"

namespace precall::mpi {

/// Replaces `accumulator`, on every rank, with the sum of all ranks'. It is collective. If it fails on any rank it
/// throws on all, and leaves each one's accumulator as it was.
template <Saveable T>
void allreduce(T& accumulator, MPI_Comm communicator) {
  const detail::Ranks ranks(communicator);
  if (ranks.size() == 1) return;
  std::vector<std::byte> bytes = detail::merged_at_first_rank(ranks, accumulator);
  detail::pass_on(ranks, bytes, [&](void* data, std::size_t size) { ranks.broadcast(data, size, 0); });
  std::optional<T> sum;
  ranks.together([&] { sum.emplace(from_bytes<T>(bytes)); });
  accumulator = std::move(*sum);
}

}  // namespace precall::mpi
