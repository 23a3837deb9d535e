// What goes into the report of a detector.
#pragma once

#include "precall/detection/coco_summary.hpp"
#include "precall/output/matrix_display.hpp"
#include "precall/output/report_table.hpp"

namespace precall {

/// COCO's twelve figures, and the main ones of each label, whose name is `name_of(label)`.
template <class Label, class Namer = detail::DefaultNamer>
  requires NamerOf<Namer, detail::Owned<Label>>
[[nodiscard]] Report report(const DetectionCounts<Label>& counts, const Namer& name_of = {}) {
  using namespace detail;
  const std::vector<CocoSummary> each = detail::summaries_by_label(counts);
  const auto values = counts.labels();
  std::vector<std::string> names = detail::names_of(counts, name_of);
  ReportTable labels{"labels", {"label", "ap", "ap50", "ap75", "ar100", "objects"}, {}, true};
  for (std::size_t i = 0; i < each.size(); ++i) {
    labels.rows.push_back({std::move(names[i]),
                           {each[i].ap, each[i].ap50, each[i].ap75, each[i].ar100,
                            detail::state_of(counts).of("report", values[i]).objects[0]}});
  }
  ReportTable summary{"summary", {"summary", "value"}, {{"images", {counts.total()}}}};
  const CocoSummary all = mean_of(each);
  for (const auto& [name, figure] : coco_figures) summary.rows.push_back({name, {all.*figure}});
  return {{std::move(labels), std::move(summary)}, ""};
}

}  // namespace precall
