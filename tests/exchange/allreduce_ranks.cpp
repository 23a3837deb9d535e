// Run by mpirun. With the argument "huge", one rank holds more than 2 GiB.
#include <fmt/format.h>
#include <mpi.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include <precall/mpi.hpp>

#include "support/tokens.hpp"

using namespace precall;

namespace {

struct Unsaveable {
  int value = 0;
  auto operator<=>(const Unsaveable&) const = default;
};

}  // namespace

template <>
struct precall::LabelBytes<Unsaveable> {
  static std::string encode(const Unsaveable& label) { throw label.value; }
  static Unsaveable decode(std::string_view) { return {}; }
};

namespace {

int rank = 0;
int ranks = 0;

void require(bool holds, const char* what) {
  if (holds) return;
  fmt::print(stderr, "rank {}: {}\n", rank, what);
  std::_Exit(1);  // mpirun then stops the other ranks; MPI_Abort would need MPI to be running
}

/// `make(rank)` is what each rank holds.
template <class Make>
void check_sum(const char* what, const Make& make) {
  auto expected = make(0);
  for (int other = 1; other < ranks; ++other) expected += make(other);
  auto own = make(rank);
  mpi::allreduce(own, MPI_COMM_WORLD);
  require(own == expected, what);
}

template <class T>
void check_fails(T own, std::string_view cause, MPI_Comm communicator = MPI_COMM_WORLD) {
  const T before = own;
  std::string message;
  try {
    mpi::allreduce(own, communicator);
  } catch (const Error& error) {
    message = error.what();
  }
  require(message.find(cause) != std::string::npos, "every rank must get the error");
  require(own == before, "a failure must change nothing");
}

DetectionCounts<std::string> one_image(int id, const std::string& label) {
  DetectionCounts<std::string> counts;
  counts.add(id, {{label, {0, 0, 10, 6.0 + id}, 0.5}}, {{label, {0, 0, 10, 10}}, {"missed", {0, 0, 5, 5}}});
  return counts;
}

void check_small() {
  check_sum("counts", [](int r) { return Counts{.tp = 1, .fn = static_cast<std::uint64_t>(r)}; });
  check_sum("a user's own accumulator", [](int r) {
    test::Tokens tokens;
    tokens.add(std::to_string(r % 2), 1, 0);
    return tokens;
  });
  check_sum("ranks with different groups",
            [](int r) { return by_group(std::vector{r, 9}, Counts(), std::vector{1, 0}, std::vector{1, 1}); });
  check_sum("ranks with different labels, or none", [](int r) {
    ConfusionMatrix<std::string> matrix;
    if (r != 0) matrix.add(std::to_string(r), "shared", r);
    return matrix;
  });
  check_sum("an empty rank takes the others' direction", [](int r) {
    ScoreHistogram<float> histogram;
    if (r % 2 == 1) histogram.accumulate(lower_is_positive(std::vector{r, 7}), std::vector{true, false});
    return histogram;
  });
  check_sum("shards of one query, of which one has only missed items", [](int r) {
    RankedList<float> list;
    if (r != 0) list.accumulate(lower_is_positive(std::vector{r, 2}), std::vector{1, r});
    list.add_missed(r + 1);
    return list;
  });
  check_sum("ranks with different images and labels", [](int r) { return one_image(r, std::to_string(r % 2)); });
  ConfusionMatrix<int> ignoring;
  if (rank == 0) ignoring.accumulate({0, 1}, {1, 1});
  if (rank == ranks - 1) ignoring.accumulate({2}, {0}, Ignore{0});
  mpi::allreduce(ignoring, MPI_COMM_WORLD);
  require(recall(ignoring, Average::macro) == 0.5, "what one rank ignored stays out of every rank's averages");
  if (ranks == 1) return;

  const bool last = rank == ranks - 1;
  check_fails(ScoreHistogram<float>({last ? 0.25 : 0.5}), "different edges");
  check_fails(Counts{.tp = std::uint64_t{1} << 63U}, "overflow");
  check_fails(one_image(last ? 0 : rank, "cat"), "the image 0 is given twice");
  if (last) check_fails(Counts{}, "another type");
  else check_fails(WeightedCounts{}, "another type");
  check_sum("the communicator still works", [](int) { return Counts{.tn = 1}; });
}

void check_communicators() {
  check_fails(Counts{.tp = 1}, "MPI_COMM_NULL", MPI_COMM_NULL);

  // An attribute that refuses to be copied makes MPI itself fail.
  MPI_Comm stubborn = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &stubborn);
  int key = 0;
  MPI_Comm_create_keyval([](MPI_Comm, int, void*, void*, void*, int*) -> int { return MPI_ERR_OTHER; },
                         [](MPI_Comm, int, void*, void*) -> int { return MPI_SUCCESS; }, &key, nullptr);
  MPI_Comm_set_attr(stubborn, key, nullptr);
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(MPI_ERR_OTHER, text.data(), &length);
  check_fails(Counts{.tp = 1}, text.data(), stubborn);
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  MPI_Comm_get_errhandler(stubborn, &handler);
  require(handler == MPI_ERRORS_ARE_FATAL, "the caller's error handler must be put back");
  if (ranks == 1) return;

  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm between = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - (rank % 2), 0, &between);
  check_fails(Counts{.tp = 1}, "an intercommunicator", between);

  ConfusionMatrix<Unsaveable> matrix;
  if (rank == ranks - 1) matrix.add({}, {});
  check_fails(matrix, "not a std::exception");
}

/// The last rank holds the positives, which take several messages to send and to broadcast.
void check_collector(std::size_t rows) {
  ScoreCollector<double> own;
  own.add(-1, false);
  for (std::size_t row = 0; rank == ranks - 1 && row < rows; ++row) own.add(row / (rows / 3), true);
  mpi::allreduce(own, MPI_COMM_WORLD);
  const Counts expected{.tp = rows / 3, .fn = rows / 3 * 2, .tn = static_cast<std::uint64_t>(ranks)};
  require(threshold_sweep(own).counts_at(2) == expected, "a collector of several messages");
}

}  // namespace

int main(int argc, char** argv) {
  check_fails(Counts{.tp = 1}, "MPI_Init has not been called");
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  check_communicators();
  check_small();
  check_collector(argc > 1 && std::string_view(argv[1]) == "huge" ? 240'000'000 : 7'800'000);
  MPI_Finalize();
  check_fails(Counts{.tp = 1}, "MPI_Finalize has already been called");
}
