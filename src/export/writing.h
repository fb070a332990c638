#pragma once

#include "content/content.h"

#include <set>

namespace clew {

/// All that a game has written down, which is all that it can show unless it `isOpen`.
class Writing {
public:
    explicit Writing(const Content& content);

    [[nodiscard]] bool hasAny(char32_t first, char32_t last) const {
        return characters.lower_bound(first) != characters.upper_bound(last);
    }

    bool isOpen = false;
    std::set<char32_t> characters; ///< Beyond ASCII.
    std::set<std::string, std::less<>> fontNames;

private:
    void add(std::string_view text, bool isCased = false);
    void add(const Type& type, const void* object);
};

} // namespace clew
