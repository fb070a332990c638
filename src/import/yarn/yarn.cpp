#include "import/yarn/yarn.h"

#include "import/imported.h"

#include <algorithm>

namespace clew::yarn {
namespace {

void addScript(Content& content, luawe::Chunk script) {
    content.assets[script.source.name] = {AssetKind::Script};
    content.scripts.push_back(std::move(script));
}

std::vector<Source> sourcesOf(const Content& content) {
    std::vector<Source> sources;
    for (const luawe::Chunk& script : content.scripts) {
        const std::string& name = script.source.name;
        if (!isStoryFile(name)) continue;
        if (Result<Source> source = Source::fromBytes(name, content.read(name))) sources.push_back(std::move(*source));
    }
    return sources;
}

Story readWhole(std::span<const Source> sources) {
    Diagnostics problems;
    Story story = read(sources, problems);
    if (!problems.empty()) raise("{} has changed since it was imported", problems[0].file);
    return story;
}

} // namespace

Story read(std::span<const Source> sources, Diagnostics& problems) {
    Story story;
    Diagnostics found;
    for (const Source& source : sources) story.files.push_back(parse(source, found));
    // What a line that was given up would have defined is missing, and would be reported again and again.
    if (found.empty()) {
        checkNames(story, found);
        checkTypes(story, found);
    }
    if (found.empty()) giveKeys(story);
    std::ranges::stable_sort(found, {}, [](const Diagnostic& each) { return std::tie(each.file, each.line); });
    problems.insert(problems.end(), found.begin(), found.end());
    return story;
}

std::vector<luawe::Chunk> compile(std::span<const Source> sources, Diagnostics& problems, luawe::Coverage coverage) {
    const size_t before = problems.size();
    const Story story = read(sources, problems);
    std::vector<luawe::Chunk> scripts;
    for (size_t i = 0; i < story.files.size() && problems.size() == before; ++i) {
        // It fails only at one of Luawe's own limits.
        Result<luawe::Chunk> script = luawe::compile(generate(story, story.files[i]), coverage);
        if (script)
            scripts.push_back(std::move(*script));
        else
            problems.push_back(script.problem());
    }
    if (problems.size() > before) scripts.clear();
    return scripts;
}

void addStory(const GameFiles& files, Content& content, Diagnostics& problems, luawe::Coverage coverage) {
    std::vector<std::string> paths;
    std::ranges::copy_if(files.paths, std::back_inserter(paths),
        [](const std::string& path) { return isStoryFile(path) && !path.starts_with("tests/"); });
    std::string& main = content.manifest.main.name;
    const std::string& kit = content.manifest.kit;
    const bool isAll = isStoryFile(main) || (main.empty() && (kit.empty() || kit == "story"));
    if (paths.empty() || (!isAll && !content.isRequired(storyModule) && !content.isRequired(novelModule))) return;

    std::vector<Source> sources;
    const size_t before = problems.size();
    for (const std::string& path : paths) {
        try {
            sources.push_back(placed({path}, [&] { return sourceOf(files, path); }));
        } catch (const Misread& misread) {
            problems.push_back(misread.problem);
        }
    }
    if (problems.size() > before) return;
    for (luawe::Chunk& script : compile(sources, problems, coverage)) addScript(content, std::move(script));
    if (!isAll) return;
    main = "@clew/story-main.luau";
    addScript(content, std::move(*luawe::compile({main, fmt::format("require('{}').run()", storyModule)})));
}

Manuscript::Manuscript(const Content& content) : sources(sourcesOf(content)), story(readWhole(sources)) {}

} // namespace clew::yarn
