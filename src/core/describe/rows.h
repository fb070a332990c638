#pragma once

// Text with one row on each line and a tab between cells. The engine's own tables of names are kept this way.

#include "core/base.h"

#include <vector>

namespace clew {

class Row {
public:
    explicit Row(std::string_view line);
    static std::vector<Row> allIn(std::string_view text);

    [[nodiscard]] size_t size() const { return cells_.size(); }
    [[nodiscard]] bool is(std::string_view word) const { return cells_[0] == word; }
    /// These refuse a cell that the row lacks, and one that is no whole number below `limit`.
    std::string_view operator[](size_t cell) const;
    [[nodiscard]] u64 number(size_t cell, u64 limit = ~u64{0}) const;

private:
    std::vector<std::string_view> cells_;
};

template <class... Cells> void addRow(std::string& text, std::string_view word, const Cells&... cells) {
    text += word;
    (fmt::format_to(std::back_inserter(text), "\t{}", cells), ...);
    text += '\n';
}

} // namespace clew
