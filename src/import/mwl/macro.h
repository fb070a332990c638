#pragma once

#include "core/source.h"
#include "import/mwl/lines.h"

#include <functional>

namespace clew::mwl {

struct File {
    Source source;
    std::vector<Line> lines;
};

/// Names and their values.
using Arguments = std::vector<std::pair<std::string_view, std::string>>;

struct Macro {
    std::string_view name;
    Arguments parameters; ///< With their defaults.
    std::span<const Line> body;
    const File* file = nullptr;
    Place place;

    /// Gives each parameter its value from `use`, which is what follows the name, passed through `expand`.
    Arguments bind(std::string_view use, const std::function<std::string(std::string_view)>& expand) const;
};

/// Where lines come from.
struct Frame {
    const File* file = nullptr;
    std::shared_ptr<const Place::Via> via;
    const Arguments* arguments = nullptr;

    [[nodiscard]] Place placeOf(const Line& line) const { return {file->source.name, line.number, line.column, via}; }
};

/// Reads the definition that begins at line `at`, and moves that to its #enddef.
Macro readMacro(std::span<const Line> lines, size_t& at, const Frame& frame);

/// Inside another's quotes, a value loses its own.
std::string_view withoutQuotes(std::string_view value);

} // namespace clew::mwl
