#pragma once

#include "content/content.h"

#include <set>

namespace clew {

/// Which of its files a game uses, as far as its main script and its content show.
class Usage {
public:
    /// `roots` are more scripts that are used. With no list of them, any value in the content may name a hook.
    Usage(const Content& content, std::span<const Tag> tags, std::optional<std::vector<std::string>> roots = {});

    [[nodiscard]] bool mayRun(std::string_view script) const { return reached_.contains(script); }
    /// Whether it is reached with no guess at a path that a script computes.
    [[nodiscard]] bool isRequired(std::string_view script) const { return sure_.contains(script); }
    /// Whether a script that may run, or a tag, has its path or the start of that.
    [[nodiscard]] bool names(std::string_view path) const;

    /// Each require that may mean any script at all.
    Diagnostics wildRequires;

private:
    void reach(std::string_view name);
    void reachFrom(const Tag& tag);
    void reachFrom(const luawe::Chunk& script);
    void guessAt(const luawe::Chunk& script, u32 at, const std::string& start);
    void follow();

    using Names = std::set<std::string, std::less<>>;
    const Content& content_;
    bool guessesHooks_;
    std::map<std::string_view, const luawe::Chunk*> chunks_;
    std::vector<const luawe::Chunk*> pending_;
    std::vector<std::string> guessedStarts_;
    Names reached_;
    Names sure_;
    Names written_;
};

} // namespace clew
