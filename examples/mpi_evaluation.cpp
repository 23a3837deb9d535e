// Each rank scores its own shard, and one call gives every rank the result for all of them.
#include <fmt/format.h>
#include <mpi.h>

#include <random>
#include <string>

#include <precall/format.hpp>
#include <precall/mpi.hpp>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  // A simulated shard, in which signal events score two standard deviations above the background.
  std::mt19937 random(static_cast<unsigned>(rank));
  std::normal_distribution<float> noise;
  precall::ConfusionMatrix<std::string> decisions;
  precall::ScoreHistogram<float> scores;
  for (int event = 0; event < 100'000; ++event) {
    const bool signal = event % 10 == 0;
    const float score = noise(random) + (signal ? 1.0F : -1.0F);
    decisions.add(score >= 0 ? "signal" : "background", signal ? "signal" : "background");
    scores.add(score, signal);
  }

  precall::mpi::allreduce(decisions, MPI_COMM_WORLD);
  precall::mpi::allreduce(scores, MPI_COMM_WORLD);
  if (rank == 0)
    fmt::print("Over {} ranks:\n{}\n{}", ranks, decisions, precall::report(precall::threshold_sweep(scores)));
  MPI_Finalize();
}
