#pragma once

#include "import/game_files.h"

#include <map>

namespace clew {

/// What each file was compiled to, so that only those that have changed are compiled again.
class ImportCache {
public:
    ImportCache() = default;
    /// From what `bytes` gave under the same `stamp`, which names the engine's build. Anything else is an empty cache.
    ImportCache(std::string_view saved, u64 stamp);
    [[nodiscard]] std::string bytes(u64 stamp) const;

    /// What `compile` gave before, if none of the files that it read then has changed. Otherwise nothing, after
    /// running it and keeping the result. `compile` may throw.
    const std::string* reuseOr(
        const GameFiles& files, const std::string& path, const std::function<std::string(const GameFiles&)>& compile);
    /// The files for which `compile` has run.
    std::vector<std::string> compiled;

private:
    struct Entry {
        std::vector<std::pair<std::string, u64>> inputs;
        std::string result;
        bool used = false;
    };
    std::map<std::string, Entry> entries_;
};

} // namespace clew
