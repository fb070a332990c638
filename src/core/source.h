#pragma once

#include "core/diagnostic.h"

namespace clew {

/// A text file that someone wrote, as every parser wants it: UTF-8, no byte-order mark, lines ending in LF.
struct Source {
    std::string name;
    std::string text;

    static Result<Source> fromBytes(std::string_view name, std::string_view bytes);

    [[nodiscard]] Diagnostic problem(size_t offset, std::string message) const {
        return Diagnostic::at(name, text, offset, std::move(message));
    }

    /// `piece` must be a view into `text`.
    [[nodiscard]] size_t offsetOf(std::string_view piece) const { return piece.data() - text.data(); }
};

/// Places many messages in one Source. Each costs only the distance from the one before it.
class Locator {
public:
    explicit Locator(const Source& source) : source_(source) {}
    [[nodiscard]] Diagnostic problem(size_t offset, std::string message = {});

private:
    const Source& source_;
    size_t lineStart_ = 0;
    i64 linesBefore_ = 0;
};

/// How deeply brackets, blocks and tags may nest in any source or data file.
constexpr int nestingLimit = 200;

} // namespace clew
