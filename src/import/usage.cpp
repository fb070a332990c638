#include "import/usage.h"

#include "content/mwl/definitions.h"
#include "core/strings.h"
#include "import/yarn/yarn.h"
#include "luawe/compiler/lexer.h"

namespace clew {

Usage::Usage(const Content& content, std::span<const Tag> tags, std::optional<std::vector<std::string>> roots)
    : content_(content), guessesHooks_(!roots) {
    for (const luawe::Chunk& script : content.scripts) chunks_[script.source.name] = &script;
    reach(content.manifest.main.name);
    for (const std::string& name : roots.value_or(std::vector<std::string>())) reach(name);
    for (const auto& [name, asset] : content.assets) {
        if (name.starts_with("tests/") && name.ends_with(".luau")) reach(name);
    }
    for (const Tag& tag : tags) reachFrom(tag);
    for (const Sheet& sheet : content.sheets) written_.insert(sheet.image.name);
    for (const SoundSpec& sound : content.sounds) written_.insert(sound.file.name);
    for (const MapSpec& map : content.mapSpecs) written_.insert(map.image.name);
    follow();
    sure_ = reached_;
    for (std::set<std::string> tried; !guessedStarts_.empty(); follow()) {
        for (const std::string& start : std::exchange(guessedStarts_, {})) {
            if (!tried.insert(start).second) continue;
            for (auto each = content.assets.lower_bound(start);
                each != content.assets.end() && each->first.starts_with(start); ++each)
                reach(each->first);
        }
    }
}

bool Usage::names(std::string_view path) const {
    // A line of dialogue names its recording.
    if (written_.contains(path) || path.starts_with("voice/")) return true;
    for (size_t length = path.find('/'); length < path.size(); ++length) {
        if (written_.contains(path.substr(0, length + 1))) return true;
    }
    return false;
}

void Usage::follow() {
    while (!pending_.empty()) {
        const luawe::Chunk& script = *pending_.back();
        pending_.pop_back();
        reachFrom(script);
    }
}

void Usage::reach(std::string_view name) {
    if (!content_.find(AssetKind::Script, name) || !reached_.emplace(name).second) return;
    if (const auto found = chunks_.find(name); found != chunks_.end()) pending_.push_back(found->second);
}

void Usage::reachFrom(const Tag& tag) {
    for (const Attribute& attribute : tag.attributes) {
        written_.insert(attribute.value);
        for (const std::string_view name : splitWords(attribute.value, ",")) {
            reach(name);
            written_.emplace(name.substr(0, name.find('#')));
        }
        if (attribute.key == "hook" || (guessesHooks_ && tag.name != "game"))
            reach(Definitions::splitHook(attribute.value).first);
    }
    for (const Tag& child : tag.children) reachFrom(child);
}

void Usage::reachFrom(const luawe::Chunk& script) {
    for (const luawe::Mention& module : script.allModules()) {
        const bool tellsStory = module.text == yarn::storyModule || module.text == yarn::novelModule;
        for (size_t i = 0; tellsStory && i < content_.scripts.size(); ++i) {
            if (const std::string& name = content_.scripts[i].source.name; yarn::isStoryFile(name)) reach(name);
        }
        errorOf([&] {
            const std::vector<std::string> files = luawe::moduleFiles(
                script.source.name, module.text, content_.aliases);
            const auto found = std::ranges::find_if(
                files, [&](const std::string& file) { return content_.has(AssetKind::Script, file); });
            if (found != files.end()) reach(*found);
        });
    }
    for (const luawe::Mention& literal : script.strings) {
        reach(literal.text);
        written_.insert(literal.text.substr(0, literal.text.find('#')));
    }

    using Sort = luawe::Token::Kind;
    std::string_view before;
    for (luawe::Lexer lexer(script.source.text); lexer.token().kind != Sort::End;) {
        const luawe::Token name = lexer.take();
        const bool isMember = std::exchange(before, name.spelling) == ".";
        if (name.kind == Sort::TemplateBegin || name.kind == Sort::String)
            written_.insert(name.text.substr(0, name.text.find_first_of("%#")));
        if (!name.is("require") || isMember || lexer.token().kind == Sort::String) continue;
        // After a comma comes the path that pcall gives it.
        const bool isCall = lexer.accept("(") || lexer.accept(",");
        const luawe::Token& path = lexer.token();
        if (isCall && path.kind == Sort::String && lexer.peek().is(")")) continue;
        const bool goesOn = path.kind == Sort::TemplateBegin || (path.kind == Sort::String && lexer.peek().is(".."));
        guessAt(script, name.span.begin, isCall && goesOn ? path.text : "");
    }
}

/// `start` is as much of a require's path as is written out.
void Usage::guessAt(const luawe::Chunk& script, u32 at, const std::string& start) {
    // It stands for the rest of the path.
    constexpr std::string_view rest = "x.luau";
    std::vector<std::string> files;
    const bool isWild = errorOf([&] {
        files = luawe::moduleFiles(script.source.name, start + 'x', content_.aliases);
    }) || (start.starts_with('@') && start.find('/') == std::string::npos);
    for (const std::string& file : files) {
        if (file.ends_with(rest)) guessedStarts_.push_back(file.substr(0, file.size() - rest.size()));
    }
    if (!isWild) return;
    guessedStarts_.emplace_back();
    wildRequires.push_back(script.source.problem(at,
        R"(this may require any script, so all are shipped; begin its path with a string, as in "./levels/" .. name)"));
}

} // namespace clew
