// Labels and scores in Eigen and Armadillo containers, and in their views and expressions.
#define ARMA_DONT_USE_WRAPPER
#include <Eigen/Core>
#include <armadillo>

#include <span>
#include <vector>

#include "support/checks.hpp"

using namespace precall;

TEST_CASE("Eigen") {
  static_assert(detail::Contiguous<Eigen::VectorXf> && detail::Contiguous<const Eigen::Map<const Eigen::ArrayXi>>);
  Eigen::MatrixXf scores(4, 2);
  scores << 0.9F, 0.1F, 0.6F, 0.4F, 0.65F, 0.35F, 0.2F, 0.8F;
  const Eigen::Vector4i truth(0, 0, 1, 1);
  const Eigen::MatrixXf by_column = scores.transpose();
  CHECK(roc_auc(scores.col(1), truth, 1) == 0.75);
  CHECK(roc_auc(by_column.row(1), truth.array() == 1) == 0.75);
  CHECK(roc_auc(1 - scores.col(0).array(), truth.cast<double>(), 1, Eigen::VectorXd::Ones(4)) == 0.75);
  CHECK(confusion_matrix(scores.col(1).array() >= 0.5F, truth).counts(1) == Counts{1, 0, 1, 2});
  CHECK(one_vs_rest_auc(column_major(scores.reshaped(), scores.cols()), truth) == 0.75);
  CHECK(one_vs_rest_auc(row_major(scores.rowwise(), scores.cols()), truth) == 0.75);
}

TEST_CASE("Armadillo") {
  const arma::mat scores{{0.9, 0.6, 0.65, 0.2}, {0.1, 0.4, 0.35, 0.8}};
  const arma::Row<std::size_t> truth{0, 0, 1, 1};
  const arma::mat by_row = scores.t();
  CHECK(roc_auc(scores.row(1), truth, 1) == 0.75);
  CHECK(roc_auc(by_row.col(1), truth, 1) == 0.75);
  CHECK(confusion_matrix(arma::urowvec(scores.row(1) >= 0.5), truth).counts(1) == Counts{1, 0, 1, 2});
  CHECK(one_vs_rest_auc(row_major(scores, scores.n_rows), truth) == 0.75);
  CHECK(one_vs_rest_auc(column_major(by_row, by_row.n_cols), truth) == 0.75);
}
