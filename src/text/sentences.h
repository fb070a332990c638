#pragma once

// What the engine and its kits say to a player. A game's catalogues translate these under the context "clew".

#include "content/language/catalog.h"
#include "text/text.h"

#include <array>

namespace clew {

constexpr std::string_view sentenceContext = "clew";
constexpr std::array<std::string_view, 3> sentenceLanguages = {"de", "fr", "hu"};
/// In English, and then in each of those.
using Sentence = std::array<const char*, 1 + sentenceLanguages.size()>;

inline Text sentence(std::string english) {
    return {.source = std::move(english), .context = std::string(sentenceContext)};
}

/// With values that are never translated.
Text sentence(std::string english, std::initializer_list<std::pair<const char*, std::string_view>> values);

/// Those that any game can show.
std::span<const Sentence> engineSentences();
/// One for each of sentenceLanguages.
std::vector<Catalog> catalogsOf(std::span<const Sentence> sentences);

} // namespace clew
