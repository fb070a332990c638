#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace clew {

/// `{name}`, with any of `=`, `!r` and `:spec` before its closing brace.
struct Placeholder {
    std::string_view whole;
    std::string_view name;
    bool showsName = false;
    char conversion = 0;
    std::string_view spec;

    /// The one that `text` begins with. A sound cue is none.
    static std::optional<Placeholder> at(std::string_view text);
    /// In order. A doubled brace stands for one, and opens none.
    static std::vector<Placeholder> allIn(std::string_view text);
};

} // namespace clew
