#include "tool/analysis/against.h"
#include "tool/commands.h"

#include "audio/mixer.h"
#include "desktop/system_window.h"
#include "import/usage.h"
#include "player/view.h"
#include "render/shader_check.h"
#include "tool/analysis/script_check.h"
#include "tool/analysis/translations.h"
#include "tool/analysis/unread_tags.h"
#include "tool/testing/test_kit.h"

#include <algorithm>

namespace clew {
namespace {

void report(Console& console, Diagnostic problem, bool isUsed) {
    if (isUsed)
        console.error(problem);
    else
        console.warnings({std::move(problem)});
}

/// Decodes every image and opens every sound, which playing would do only when it came to them.
void checkMedia(const Content& content, const Usage& usage, Console& console) {
    std::set<std::string_view> sources;
    for (const auto& [name, asset] : content.assets) sources.insert(asset.sources.begin(), asset.sources.end());
    for (const auto& entry : content.assets) {
        const std::string& path = entry.first;
        const AssetKind kind = entry.second.kind;
        std::optional<std::string> why = errorOf([&] {
            if (kind == AssetKind::Image && entry.second.sources.empty()) Bitmap::decode(content.read(path));
            if (kind == AssetKind::Sound) checkSoundFile(content.read(path));
        });
        if (why)
            report(console, {.file = path, .message = std::move(*why)}, usage.names(path) || sources.contains(path));
    }
}

void checkShaders(const Content& content, const Usage& usage, Console& console) {
    const auto isShader = [](const auto& entry) { return entry.second.kind == AssetKind::Shader; };
    if (std::ranges::none_of(content.assets, isShader)) return;
    const std::optional<std::string> why = errorOf([&] {
        const SystemWindow unseen(16, 16);
        View view(content);
        for (const auto& entry : content.assets) {
            if (isShader(entry)) view.renderer.prepare(entry.first);
        }
        for (const Diagnostic& each : view.renderer.errors) report(console, each, usage.names(each.file));
        for (const auto& entry : content.assets) {
            if (!isShader(entry) || !view.renderer.errors.empty()) continue;
            Result<Source> source = Source::fromBytes(entry.first, content.read(entry.first));
            if (const std::optional<Diagnostic> problem = source ? checkShaderForPages(*source) : source.problem())
                report(console, *problem, usage.names(entry.first));
        }
    });
    if (why) console.warnings({{.message = "the shaders were not checked: " + *why}});
}

} // namespace

void checkProject(Project& project, const std::shared_ptr<const Game>& game) {
    Diagnostics warnings;
    project.console.errors(checkScripts(game, warnings));
    project.console.warnings(warnings);
    const Usage usage(game->content, game->content.kitTags);
    checkMedia(game->content, usage, project.console);
    checkShaders(game->content, usage, project.console);
    const TranslationReport translations = checkTranslations(*game, *project.files);
    project.console.errors(translations.wrong);
    if (const size_t count = translations.missing.size(); count > 0)
        project.console.warnings(
            {{.message = fmt::format("{} translations are missing; 'clew i18n check' lists them", count)}});
}

Exit checkGame(const Tool& tool, const Path& game, const Path& against) {
    Project project(tool, game);
    const std::shared_ptr<const Game> tested = project.import({.game = {.extraKits = {&testKit()}}, .withTests = true});
    if (!tested) return Fault;
    checkProject(project, tested);
    project.console.errors(findUnreadTags(*tested));
    if (!against.empty()) {
        Project old(tool, against);
        const std::shared_ptr<const Game> before = old.import();
        const std::shared_ptr<const Game> after = project.import();
        if (!before || !after) return Fault;
        checkAgainst(old, before, project, after);
    }
    return project.console.status();
}

} // namespace clew
