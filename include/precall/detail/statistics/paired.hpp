// Reads two models' predictions for the same rows.
#pragma once

#include <cstddef>

#include "precall/labels/confusion_matrix.hpp"

namespace precall::detail {

template <class A, class B, class Truth>
using PairedLabel = typename CommonLabel<typename CommonLabel<ValueOf<A>, ValueOf<B>>::type, ValueOf<Truth>>::type;

/// Calls `visit(site, a, b, truth)` with the checked labels of each row.
template <class A, class B, class Truth, class Visit>
void for_each_paired_row(const char* function, A& predicted_a, B& predicted_b, Truth& truth, const Visit& visit) {
  using Label = PairedLabel<A, B, Truth>;
  detail::check_columns(function, predicted_a, predicted_b, truth);
  const auto read_block = [&visit](Site start, auto a, auto b, auto t) {
    for (std::size_t row = 0; row < t.size(); ++row) {
      const Site site(start.function, start.row + row);
      visit(site, detail::as_label<Label>(site, "the first prediction", a[row]),
            detail::as_label<Label>(site, "the second prediction", b[row]),
            detail::as_label<Label>(site, the_truth, t[row]));
    }
  };
  detail::for_each_block(function, read_block, detail::column("predicted_a", predicted_a),
                         detail::column("predicted_b", predicted_b), detail::column("truth", truth));
}

}  // namespace precall::detail
