// Labels and scores in Eigen, Armadillo and OpenCV containers, and in their views and expressions.
#define ARMA_DONT_USE_WRAPPER
#include <Eigen/Core>
#include <armadillo>
#include <opencv2/core.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <precall/parallel.hpp>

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
  CHECK(one_vs_rest_auc(from_matrix(scores.cast<Eigen::half>()), truth) == 0.75);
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

TEST_CASE("from_matrix reads Eigen in place, in every storage order") {
  Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> by_row(5, 3);
  by_row << 8, 1, 1, 1, 8, 1, 1, 1, 8, 1, 8, 1, 9, 9, 9;
  const Eigen::MatrixXd by_column = by_row;
  const std::vector<std::size_t> expected{0, 1, 2, 1};
  CHECK(arg_max(from_matrix(by_row.topRows(4))) == expected);
  CHECK(arg_max(from_matrix(by_row.topRows(4).eval())) == expected);
  CHECK(arg_max(from_matrix(by_column.topRows(4))) == expected);
  CHECK(arg_max(from_matrix(2 * by_column.topRows(4))) == expected);
  CHECK(arg_max(from_matrix(by_row.block(0, 1, 4, 2))) == std::vector<std::size_t>{0, 0, 1, 0});
  CHECK(arg_max(from_matrix(by_column.topRows(4).transpose())) == std::vector<std::size_t>{0, 1, 2});
  CHECK(arg_max(from_matrix(by_row(std::vector{2, 0, 1}, Eigen::all))) == std::vector<std::size_t>{2, 0, 1});
  CHECK(from_matrix(by_column.bottomRows(4)).data() == by_column.data() + 1);
  CHECK_ERROR(from_matrix(by_row, 2), "the matrix has 3 columns for 2 classes");
}

TEST_CASE("from_matrix reads Armadillo and OpenCV in place") {
  const arma::mat scores{{8, 1, 1}, {1, 1, 8}, {1, 8, 2}};
  CHECK(arg_max(from_matrix(scores, std::vector{'a', 'b', 'c'})) == std::vector{'a', 'c', 'b'});
  CHECK(arg_max(from_matrix(scores.submat(1, 1, 2, 2))) == std::vector<std::size_t>{1, 0});
  CHECK(from_matrix(scores.submat(1, 1, 2, 2)).data() == scores.memptr() + 4);
  const cv::Mat_<float> image({3, 3}, {8, 1, 1, 1, 1, 8, 1, 8, 2});
  const cv::Mat_<float> region = image(cv::Rect(1, 1, 2, 2));
  CHECK(arg_max(from_matrix(region)) == std::vector<std::size_t>{1, 0});
  CHECK(from_matrix(region).data() == &image(1, 1));
}

TEST_CASE("every value of each half type is read as its own conversion gives it") {
  const auto check = []<class Half>(Half /*type*/) {
    std::vector<Half> halves;
    std::vector<float> floats;
    std::vector<bool> truth;
    for (unsigned bits = 0; bits < 65'536; ++bits) {
      const auto half = std::bit_cast<Half>(static_cast<std::uint16_t>(bits));
      if (std::isnan(static_cast<float>(half))) {
        CHECK_ERROR(roc_auc(std::vector{half}, std::vector{true}), "row 0: the score is NaN");
        continue;
      }
      halves.push_back(half);
      floats.push_back(static_cast<float>(half));
      truth.push_back(bits % 3 == 0);
    }
    CHECK((threshold_sweep(halves, truth) == threshold_sweep(floats, truth)));
  };
  check(Eigen::half());
  check(Eigen::bfloat16());
  check(cv::float16_t());
#ifdef __FLT16_MAX__
  check(__extension__ _Float16{});
#endif
}

TEST_CASE("a sparse vector, whose iterators skip its zeros, is refused") {
  const arma::sp_vec scores(arma::vec{0, 0, .9, 0, .8, 0});
  const arma::sp_vec labels(arma::vec{0, 1, 0, 0, 1, 0});
  const std::vector truth{0, 0, 1, 0, 1, 0};
  const char* const cause = "a range has a size() of 6, but its iterators give another number";
  CHECK_ERROR(roc_auc(scores, truth, 1), cause);
  CHECK_ERROR(confusion_matrix(labels, labels), cause);
  CHECK_ERROR(row_major(scores, 2), cause);
  CHECK(roc_auc(arma::vec(scores), truth, 1) == 1);
}

TEST_CASE("a matrix does not pass for a vector") {
  const arma::imat labels{{0, 1, 1}, {0, 0, 1}};
  const arma::imat transposed = labels.t();
  const std::vector flat{0, 1, 1, 0, 0, 1};
  const char* const cause = "a matrix was given where a vector is needed";
  CHECK_ERROR(confusion_matrix(labels, transposed), cause);
  CHECK_ERROR(confusion_matrix(flat, flat, labels), cause);
  CHECK_ERROR(parallel::confusion_matrix(Threads{2}, flat, labels), cause);
  CHECK_ERROR(roc_auc(lower_is_positive(labels), flat, 1), cause);
  CHECK_ERROR(parallel::roc_auc(Threads{2}, labels, flat, 1), cause);
  CHECK_ERROR(roc_auc(arma::cube(1, 2, 3), flat, 1), cause);
  CHECK_ERROR(mcnemar_test(flat, labels, flat), cause);
  CHECK_ERROR(top_k_accuracy(row_major(std::vector(12, 0), 2), labels, 1), cause);
  CHECK_ERROR(detection_ap(flat, labels, 9, ApRule::coco), cause);
  CHECK(accuracy(confusion_matrix(arma::imat(arma::vectorise(transposed)), flat)) == 1);
  CHECK_ERROR(row_major(labels, 3), "stored column by column, so this layout gives it 2 classes, not 3");
  CHECK_ERROR(column_major(labels, 2), "gives it 3 classes, not 2");
}

TEST_CASE("OpenCV masks are counted, whole or a region") {
  cv::Mat_<uchar> predicted(300, 400, uchar{0});
  cv::Mat_<uchar> truth(300, 400, uchar{0});
  predicted(cv::Rect(0, 0, 100, 100)) = 1;
  truth(cv::Rect(50, 0, 100, 100)) = 1;
  const Counts whole{.tp = 5000, .fp = 5000, .fn = 5000, .tn = 105'000};
  CHECK(confusion_matrix(predicted, truth).counts(1) == whole);
  CHECK(parallel::confusion_matrix(Threads{2}, predicted, truth).counts(1) == whole);
  CHECK(counts_at(predicted, truth, 1, 1) == whole);
  const cv::Rect region(40, 90, 70, 20);
  CHECK(confusion_matrix(predicted(region), truth(region)).counts(1) == Counts{500, 100, 100, 700});
  CHECK(confusion_matrix(cv::Mat_<uchar>(), cv::Mat_<uchar>()).total() == 0);

  cv::Mat_<uchar> turned;
  cv::transpose(truth, turned);
  CHECK_ERROR(confusion_matrix(predicted, turned), "the images differ in shape");
  CHECK_ERROR(delong_test(predicted, turned, truth, 1), "the images differ in shape");
  CHECK(row_major(truth, 400).rows() == 300);
  CHECK_ERROR(row_major(truth, 300), "stored row by row");
}
