#include "sim/game.h"

#include "content/read_tag.h"
#include "core/hash.h"
#include "core/packing.h"
#include "core/strings.h"
#include "sim/floor.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

/// Raise it with any change that gives the same World and input another future.
constexpr u64 simulationVersion = 1;

bool isCalledFor(const Kit& kit, const Content& content) {
    const std::string module = fmt::format("@clew/{}", kit.traits.name);
    return std::ranges::any_of(content.scripts, [&](const luawe::Chunk& script) {
        return std::ranges::find(script.modules, module, &luawe::Mention::text) != script.modules.end();
    });
}

void checkKitContent(const std::shared_ptr<const Game>& game, Diagnostics& problems) {
    World world(game, {});
    Requests requests;
    Tick tick(world, requests);
    for (const Kit* kit : game->kits) kit->check(tick, problems);
}

} // namespace

std::shared_ptr<const Game> Game::make(Content content, const Kits& available, Diagnostics& problems, Options options) {
    const auto game = std::make_shared<Game>();
    game->content = std::move(content);
    game->options = std::move(options);
    game->chooseKits(available, problems);
    game->readKitContent(problems);
    game->openFonts(problems);
    if (!problems.empty()) return nullptr;

    declareFloor(game->api);
    for (const Kit* kit : game->kits) {
        kit->declare(game->api);
        game->api.object(*kit->traits.state);
    }
    game->program.link(game->content.scripts);
    game->program.start.heap.setLimit(u64{game->content.manifest.memoryLimit} << 20);
    game->takeFingerprint();
    checkKitContent(game, problems);
    return problems.empty() ? game : nullptr;
}

void Game::chooseKits(const Kits& available, Diagnostics& problems) {
    const Manifest& manifest = content.manifest;
    std::vector<std::string_view> names;
    for (const Kit* kit : available) {
        names.push_back(kit->traits.name);
        if (kit->traits.name != manifest.kit) continue;
        kits.push_back(kit);
        pixelsPerUnit = kit->traits.pixelsPerUnit;
        thingSize = kit->traits.thingSize;
    }
    if (kits.empty() && !manifest.kit.empty()) {
        problems.push_back(manifest.place.problem(
            fmt::format("there is no kit '{}'{}", manifest.kit, suggestion(manifest.kit, names))));
        content.kitTags.clear();
    }
    for (const Kit* kit : available) {
        if (kit->traits.name != manifest.kit && kit->traits.joins && isCalledFor(*kit, content)) kits.push_back(kit);
    }
    kits.insert(kits.end(), options.extraKits.begin(), options.extraKits.end());
}

void Game::readKitContent(Diagnostics& problems) {
    std::vector<std::string_view> known = Content::describe().memberNames();
    for (const Kit* kit : kits) {
        const Type* type = kit->traits.content;
        if (!type) continue;
        Tag root;
        std::ranges::copy_if(content.kitTags, std::back_inserter(root.children),
            [&](const Tag& tag) { return type->findField(tag.name); });
        readTag(root, *type, kitContent_.emplace_back(*type).data(), content, problems);
        std::ranges::copy(type->memberNames(), std::back_inserter(known));
    }
    for (const Tag& tag : content.kitTags) {
        if (std::ranges::find(known, tag.name) == known.end())
            problems.push_back(
                tag.place.problem(fmt::format("there is no tag [{}]{}", tag.name, suggestion(tag.name, known))));
    }
}

void Game::openFonts(Diagnostics& problems) {
    for (const auto& entry : content.assets) {
        const std::string& path = entry.first;
        if (entry.second.kind != AssetKind::Font) continue;
        if (std::optional<std::string> why = refusalOf([&] { fonts_.try_emplace(path, content.read(path)); }))
            problems.push_back({.file = path, .message = std::move(*why)});
    }
}

void Game::takeFingerprint() {
    ByteWriter out;
    for (const u64 part :
        {simulationVersion, program.fingerprint(), hashLayout(Play::describe()), hashLayout(Run::describe())})
        out.fixed(part);
    for (const Class& each : api.classes) {
        out.fixed(hashLayout(*each.type));
        for (const std::string_view name : each.names(program.start)) out.string(name);
    }
    out.fixed(screenSize());
    for (const Action& action : content.actions) out.string(action.id);
    for (const Any& each : kitContent_) Packer(out).pack(*each.type(), each.data());
    fingerprint = hashBytes(out.bytes());
}

const Font& Game::font(std::string_view path, bool bold) const {
    const auto found = fonts_.find(path);
    return found != fonts_.end() ? found->second : bold ? Font::bold() : Font::regular();
}

const void* Game::findIn(std::span<const Any> objects, const Type& type) {
    const auto found = std::ranges::find(objects, &type, &Any::type);
    CLEW_ASSERT(found != objects.end(), "this game does not have that kit");
    return found->data();
}

Diagnostics check(const std::shared_ptr<const Game>& game) {
    const auto membersOf = [](const void* context, Value handle) {
        const Game& owner = *static_cast<const Game*>(context);
        return owner.api.classOf(handle).names(owner.program.start);
    };
    Diagnostics problems = game->program.unknownNames(membersOf, game.get());
    for (const luawe::Chunk& script : game->content.scripts) {
        for (const auto& [text, at] : script.strings) {
            const bool builtInSound = text.starts_with('@') && isPlainName(std::string_view(text).substr(1));
            const std::optional<AssetKind> kind = builtInSound ? AssetKind::Sound : kindOfFile(text);
            // A string that is only an ending is being joined to a name.
            if (!kind || kind == AssetKind::Script || text.rfind('.') == 0 || text.find('%') != std::string::npos)
                continue;
            if (!game->content.has(*kind, text))
                problems.push_back(script.source.problem(at, game->content.missing(*kind, text)));
        }
        for (const auto& [path, at] : script.modules) {
            const std::string_view required = path;
            if (std::optional<std::string> why = refusalOf(
                    [&] { static_cast<void>(game->program.resolve(script.source.name, required)); })) {
                problems.push_back(script.source.problem(at, std::move(*why)));
            }
        }
    }
    return problems;
}

} // namespace clew
