#include "tool/story/findings.h"

#include "import/yarn/yarn.h"

#include <unordered_set>

namespace clew {

void findTextsInStory(const Content& content, std::vector<FoundText>& found) {
    const yarn::Manuscript manuscript(content);
    for (const yarn::File& file : manuscript.story.files) {
        std::unordered_set<std::string_view> speakers;
        for (const yarn::Node& node : file.nodes) {
            for (const yarn::Statement& each : node.body) {
                const yarn::Line& line = each.text;
                if (!each.hasText() || line.isShadow) continue;
                const Place place{file.source->name, each.line, static_cast<u32>(each.indent.size() + 1)};
                const bool isValue = line.speaker.starts_with('{') && line.speaker.find('}') + 1 == line.speaker.size();
                if (!line.speaker.empty() && !isValue && speakers.insert(line.speaker).second)
                    found.push_back({{line.speaker}, place});
                found.push_back(
                    {{.source = line.source, .context = line.context(), .line = line.id}, place, line.speaker});
            }
        }
    }
}

void checkStoryNames(const Content& content, Diagnostics& warnings) {
    std::unordered_set<std::string_view> named = {"wait"};
    if (content.isRequired(yarn::novelModule)) named.insert({"scene", "show", "hide", "music", "sound", "ask"});
    for (const luawe::Chunk& script : content.scripts) {
        if (yarn::isStoryFile(script.source.name)) continue;
        for (const luawe::Constant& each : script.constants) named.insert(each.text);
    }
    // A presenter of the game's own may take any command.
    const bool takesAny = named.contains("command");
    const yarn::Manuscript manuscript(content);
    for (const yarn::File& file : manuscript.story.files) {
        Locator locator(*file.source);
        const auto check = [&](const yarn::Expression& name, std::string_view what) {
            if (named.insert(name.text).second)
                warnings.push_back(
                    locator.problem(name.at, fmt::format("no script adds '{}' to story.{}", name.text, what)));
        };
        for (const yarn::Node& node : file.nodes) {
            for (const yarn::Statement& each : node.body) {
                if (takesAny || each.words.empty() || each.words[0].pieces.size() > 1) continue;
                const yarn::Expression& name = each.words[0].pieces[0];
                if (name.kind == yarn::Expression::Kind::String) check(name, "commands");
            }
            yarn::forEachExpression(node, [&](const yarn::Expression& each) {
                if (each.kind == yarn::Expression::Kind::Call && !yarn::isBuiltInFunction(each.text))
                    check(each, "functions");
            });
        }
    }
}

} // namespace clew
