#include "tool/analysis/script_check.h"

#include "core/strings.h"
#include "import/usage.h"
#include "luawe/compiler/lexer.h"
#include "sim/tick.h"
#include "tool/analysis/guards.h"
#include "tool/analysis/untagged.h"
#include "tool/story/findings.h"

#include <algorithm>

namespace clew {
namespace {

constexpr int ticksToStart = 10;

/// Nothing unless it can hardly be meant as anything but the name of an asset.
std::optional<AssetKind> assetMeantBy(const Literal& literal) {
    const std::string& text = literal.text;
    if (text.empty() || text.ends_with('#') || text.find('%') != std::string::npos) return std::nullopt;
    if (literal.isGivenTo("sound", "play music")) return AssetKind::Sound;
    if (literal.isUnder("text title subtitle label tooltip body description") || literal.before[0] == "==" ||
        literal.before[0] == "~=" || literal.isGivenTo("", "print error say t text label find match gsub"))
        return std::nullopt;
    if (text.starts_with('@')) {
        std::vector<std::string_view> names;
        for (const SoundSpec& sound : SoundSpec::builtIn()) names.push_back(sound.id);
        if (!nearestName(text, names).empty()) return AssetKind::Sound;
    }
    const bool isGivenAsFile = literal.isUnder("image file shader font music");
    if (const ForeignFormat* format = ForeignFormat::ofFile(text); format && isGivenAsFile) return format->kind;
    // These endings are also those of words and of web addresses.
    if ((hasEnding(text, ".it") || hasEnding(text, ".mod")) && !isGivenAsFile) return std::nullopt;
    const std::optional<AssetKind> kind = kindOfFile(text);
    const bool isSentence = text.find(' ') != std::string::npos && !isGivenAsFile;
    return kind == AssetKind::Script || text.rfind('.') == 0 || isSentence ? std::nullopt : kind;
}

void checkLiterals(const Content& content, std::span<const Literal> literals, Diagnostics& problems) {
    // Looking for the name that was meant takes long among many assets.
    constexpr size_t suggestionLimit = 20;
    std::optional<Locator> locator;
    const Source* source = nullptr;
    for (const Literal& literal : literals) {
        if (literal.isPiece() || literal.after == "==" || literal.after == "~=") continue;
        if (std::exchange(source, literal.source) != literal.source) locator.emplace(*literal.source);
        const std::string& text = literal.text;
        if (const std::optional<AssetKind> kind = assetMeantBy(literal);
            kind && !content.has(*kind, text) && !content.has(AssetKind::Font, text)) {
            problems.push_back(locator->problem(literal.at,
                problems.size() < suggestionLimit ? content.missing(*kind, text)
                                                  : fmt::format("there is no {} '{}'", nameOf(*kind), text)));
        }
        if (literal.isGivenTo("input", "down pressed released claim amount") && !content.findAction(text))
            problems.push_back(locator->problem(literal.at, content.missingAction(text)));
    }
}

/// A name that a script tests for is no mistake that must stop it.
void checkNames(const Game& game, Diagnostics& problems, Diagnostics& warnings) {
    const auto membersOf = [](const void* context, Value handle) {
        const Game& owner = *static_cast<const Game*>(context);
        return owner.api.classOf(handle).names(owner.program.start);
    };
    std::map<std::string, std::set<std::string, std::less<>>> guarded;
    for (auto& [path, problem] : game.program.unknownNames(membersOf, &game)) {
        const auto [names, isNew] = guarded.try_emplace(problem.file);
        if (isNew) names->second = guardedNamesIn(game.program.scripts[*game.program.findScript(problem.file)].source);
        if (!names->second.contains(path) && !names->second.contains(path.substr(0, path.find('.'))))
            problems.push_back(std::move(problem));
        else if (!isOfAnotherLua(path))
            warnings.push_back(std::move(problem));
    }
}

void checkModules(const Game& game, Diagnostics& problems) {
    for (const luawe::Chunk& script : game.content.scripts) {
        for (const luawe::Mention& module : script.modules) {
            if (std::optional<std::string> why = errorOf([&] {
                    static_cast<void>(game.program.resolve(script.source.name, module.text, game.otherModules));
                }))
                problems.push_back(script.source.problem(module.at, std::move(*why)));
        }
    }
}

/// Finds the names in a started game's stages and conditions that nothing has.
class MentionChecker {
public:
    MentionChecker(Tick& tick, std::span<const Literal> literals, Diagnostics& problems)
        : tick_(tick), literals_(literals), problems_(problems) {}

    void run() {
        const Play& play = tick_.play;
        walk(Play::describe(), &play);
        for (const Stage& stage : play.stages.defined) {
            // An overlay's hold ends the overlay, and that of the only stage leaves the main script's world.
            const bool endsByItself = mayBeGivenTo("push", stage.name) ||
                                      (play.stages.defined.size() == 1 && mayBeGivenTo("go", stage.name));
            if (stage.hold > 0 && stage.next.empty() && !endsByItself)
                report(stage.name, fmt::format("the stage '{}' has a hold, but no `next` to go on to", stage.name));
        }
        for (const Achievement& each : play.achievements.defined) {
            if (!each.when && !mayBeGivenTo("earn", each.name))
                report(each.name,
                    fmt::format(
                        "the achievement '{}' has no `when`, and no script gives it to achievements.earn", each.name));
        }
        for (u32 i = 0; i < play.objects.slots(); ++i)
            walk(Any::describe(), &play.objects.find(Value::handle({0, 0, i}))->value);
    }

private:
    void walk(const Type& type, const void* object) {
        if (const auto* fact = static_cast<const Condition::Fact*>(object); &type == &Condition::Fact::describe())
            return check(fact->kind, fact->name);
        if (const auto* stage = static_cast<const Stage*>(object); &type == &Stage::describe() && !stage->next.empty())
            check("stage", stage->next);
        if (const auto* any = static_cast<const Any*>(object); type.form == Form::Any && *any)
            walk(*any->type(), any->data());
        const bool mayHold = type.form == Form::List && type.element().form > Form::Choice;
        for (size_t i = 0; mayHold && i < type.list.size(object); ++i) walk(type.element(), type.elementOf(object, i));
        for (const Field& field : type.fields) {
            if (field.saved()) walk(field.type(), field.in(object));
        }
    }

    void check(std::string_view kindName, const std::string& name) {
        const auto kind = std::ranges::find(tick_.api.facts, kindName, &FactKind::name);
        if (kind == tick_.api.facts.end() || !kind->check) return;
        const std::optional<std::string> why = errorOf([&] { kind->check(tick_, name); });
        const auto definesIt = [&](const Literal& each) {
            return each.isUnder("name") && (each.isPiece() ? name.starts_with(each.text) : name == each.text);
        };
        // A script may be going to define it later.
        if (!why || std::ranges::any_of(literals_, definesIt) ||
            std::ranges::count(problems_, *why, &Diagnostic::message) > 0)
            return;
        report(name, *why);
    }

    void report(const std::string& name, const std::string& why) {
        const auto written = std::ranges::find(literals_, name, &Literal::text);
        problems_.push_back(written == literals_.end() ? Diagnostic{.message = why} : written->problem(why));
    }

    /// Whether a script uses a member of that name with anything but some other string.
    [[nodiscard]] bool mayBeGivenTo(std::string_view member, std::string_view name) const {
        for (const luawe::Chunk& script : tick_.game.content.scripts) {
            for (luawe::Lexer lexer(script.source.text); lexer.token().kind != luawe::Token::Kind::End;) {
                if (lexer.take().spelling != member) continue;
                const bool isWritten = lexer.accept("(") && lexer.token().kind == luawe::Token::Kind::String &&
                                       !lexer.peek().is("..");
                if (!isWritten || lexer.token().text == name) return true;
            }
        }
        return false;
    }

    Tick& tick_;
    std::span<const Literal> literals_;
    Diagnostics& problems_;
};

} // namespace

Diagnostics checkScripts(const std::shared_ptr<const Game>& game, Diagnostics& warnings) {
    Diagnostics problems;
    checkNames(*game, problems, warnings);
    const std::vector<Literal> literals = literalsIn(game->content);
    checkLiterals(game->content, literals, problems);
    checkModules(*game, problems);
    std::ranges::move(findUntaggedTemplates(game->content, literals), std::back_inserter(warnings));
    checkStoryNames(game->content, warnings);
    // A Lua library has parts for other hosts, which a game never calls.
    const Usage usage(game->content, game->content.kitTags);
    for (Diagnostic& each : std::exchange(problems, {}))
        (usage.mayRun(each.file) && !each.file.ends_with(".lua") ? problems : warnings).push_back(std::move(each));
    if (const Manifest& manifest = game->content.manifest; manifest.kit.empty() && manifest.main.name.empty())
        warnings.push_back({.file = "game.mwl", .message = "with no main.luau and no kit, the game is blank"});

    // As a player starts it, and then past any title screen.
    for (const Input& opening : {Input(), Input{{InputEvent::Kind::Place}}}) {
        World world(game, {});
        Requests requests;
        while (problems.empty() && !requests.quit && world.run.tick < ticksToStart) {
            requests = step(world, world.run.tick == 0 ? opening : Input());
            problems = std::move(requests.errors);
            std::ranges::move(requests.warnings, std::back_inserter(warnings));
        }
        Tick tick(world, requests);
        if (problems.empty()) MentionChecker(tick, literals, problems).run();
    }
    return problems;
}

} // namespace clew
