#include "core/describe/rows.h"

#include "core/strings.h"

#include <charconv>

namespace clew {

Row::Row(std::string_view line) {
    for (size_t start = 0; start <= line.size();) {
        const size_t end = std::min(line.find('\t', start), line.size());
        cells_.push_back(line.substr(start, end - start));
        start = end + 1;
    }
}

std::vector<Row> Row::allIn(std::string_view text) {
    std::vector<Row> rows;
    for (const std::string_view line : splitWords(text, "\n")) rows.emplace_back(line);
    return rows;
}

std::string_view Row::operator[](size_t cell) const {
    if (cell >= cells_.size()) raise("one of its tables has a row that is cut short");
    return cells_[cell];
}

u64 Row::number(size_t cell, u64 limit) const {
    const std::string_view digits = (*this)[cell];
    u64 value = 0;
    const std::from_chars_result read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (read.ec != std::errc() || value >= limit) raise("one of its tables has a number that is out of range");
    return value;
}

} // namespace clew
