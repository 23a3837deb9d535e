// Cells of text in columns that line up.
#pragma once

#include "precall/detail/text/text.hpp"

namespace precall::detail {

/// Its cells are already escaped. The first row is the heading.
struct Grid {
  std::vector<std::vector<std::string>> rows;
  /// Columns before this one align left, and the rest right.
  std::size_t first_right = 1;

  [[nodiscard]] std::string text() const {
    std::string out;
    for (const auto& row : padded()) {
      for (const std::string& cell : row) out.append(cell).append("  ");
      out.erase(out.find_last_not_of(' ') + 1).append("\n");
    }
    return out;
  }

  [[nodiscard]] std::string markdown() const {
    std::string out;
    for (const auto& row : padded()) {
      const bool heading = out.empty();
      for (const std::string& cell : row) out.append("| ").append(cell).append(" ");
      out += "|\n";
      for (std::size_t i = 0; heading && i < row.size(); ++i)
        out.append("|").append(columns_of(row[i]) + 1, '-').append(i < first_right ? "-" : ":");
      if (heading) out += "|\n";
    }
    return out;
  }

 private:
  [[nodiscard]] std::vector<std::vector<std::string>> padded() const {
    // One enormous label should not pad every other row to its length.
    constexpr std::size_t widest = 120;
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
      for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::clamp(columns_of(row[i]), widths[i], widest);
    }
    auto cells = rows;
    for (auto& row : cells) {
      for (std::size_t i = 0; i < row.size(); ++i)
        row[i].insert(i < first_right ? row[i].size() : 0, widths[i] - (std::min)(widths[i], columns_of(row[i])), ' ');
    }
    return cells;
  }
};

}  // namespace precall::detail
