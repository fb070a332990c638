#pragma once

#include "content/content.h"
#include "core/strings.h"

namespace clew {

/// A string that is written out, and what stands around it.
struct Literal {
    const Source* source = nullptr;
    u32 at = 0;
    std::string text;
    std::array<std::string_view, 4> before; ///< The nearest token first.
    std::string_view after;
    std::string_view callee; ///< The token before the bracket that it is in.

    [[nodiscard]] Diagnostic problem(std::string message) const { return source->problem(at, std::move(message)); }
    [[nodiscard]] bool isPiece() const { return before[0].starts_with("..") || after == ".."; }
    [[nodiscard]] bool isGivenTo(std::string_view owner, std::string_view functions) const {
        return before[0] == "(" && isAmong(before[1], functions) && (owner.empty() || before[3] == owner);
    }
    [[nodiscard]] bool isUnder(std::string_view keys) const { return before[0] == "=" && isAmong(before[1], keys); }
};

std::vector<Literal> literalsIn(const Content& content);

} // namespace clew
