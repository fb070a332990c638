#include "tool/analysis/untagged.h"

namespace clew {
namespace {

bool isFilter(const Literal& literal) {
    constexpr std::string_view queries = "count all is overlapping nearest at pointed inCircle inRect ray";
    return literal.isUnder("touches") || (literal.after == ")" && isAmong(literal.callee, queries));
}

/// Whether a map or the game's data has the word, and so may give it as a tag.
bool isInData(const Content& content, std::string_view word) {
    return std::ranges::any_of(content.files, [&](const std::string& path) {
        const bool isData = isAmong(path.substr(path.rfind('.') + 1), "mwl csv json tmx tmj tsx tsj tx ldtk ldtkl");
        return isData && path != "game.mwl" && content.read(path).find(word) != std::string::npos;
    });
}

} // namespace

Diagnostics findUntaggedTemplates(const Content& content, std::span<const Literal> literals) {
    struct Uses {
        bool isTemplate = false;
        bool mayBeTag = false;
        const Literal* filter = nullptr;
    };
    std::map<std::string_view, Uses> names;
    for (const Literal& literal : literals) {
        const bool defines = literal.isGivenTo("things", "define");
        const bool isRecipe = defines || literal.isGivenTo("things", "new") ||
                              (literal.callee == "define" && literal.after == ",");
        for (const std::string_view word : splitWords(literal.text, ", ")) {
            Uses& uses = names[word];
            uses.isTemplate |= defines;
            if (isFilter(literal))
                uses.filter = uses.filter ? uses.filter : &literal;
            else
                uses.mayBeTag |= !isRecipe || literal.isUnder("tags");
        }
    }
    Diagnostics found;
    for (const auto& [name, uses] : names) {
        if (!uses.isTemplate || !uses.filter || uses.mayBeTag || isInData(content, name)) continue;
        found.push_back(uses.filter->problem(fmt::format(
            R"(this looks for the tag '{0}', but that is only a template's name; give the template tags = "{0}")",
            name)));
    }
    return found;
}

} // namespace clew
