#include "solver/tracing/roles.h"

#include "core/strings.h"
#include "sim/binding/access.h"
#include "sim/solving/steering.h"
#include "sim/things/thing.h"
#include "text/text.h"

namespace clew::solver {
namespace {

struct Listing {
    Role::Sort sort;
    std::string_view aspect;
    std::string_view names; ///< One that ends in a dot stands for all of a type's.
};

constexpr auto engineRoles = [] {
    using enum Role::Sort;
    return std::to_array<Listing>({
        {Changes, "", "assert error require coroutine. buffer. math.randomseed ui.blocks"},
        {Reads, "",
            "wait task.wait state.holds state.knows Task.wait screen.width screen.height time.delta game.title "
            "game.version "
            "Random.chance Random.pick Random.weighted Random.triangular Color."},
        {Computes, "",
            "math. print tostring string.format string.upper string.lower string.rep string.sub string.len Color.new "
            "vector.create"},
        {Passes, "",
            "type typeof pairs ipairs select rawequal getmetatable pcall xpcall task.spawn task.defer task.delay "
            "task.every "
            "task.foreground Scope.spawn"},
        {Reshapes, "",
            "table.insert table.remove table.sort table.clear table.move table.freeze rawset setmetatable "
            "Random.shuffle"},
        {Draws, "", "math.random Random.integer Random.number"},
        {Counts, "", "state.count state.visits"},
        {Speaks, "", "ui.say ui.messageBox ui.button ui.slider ui.toggle ui.entry ui.list ui.menu ui.key ui.custom"},
        {Restarts, "", "game.restart"},
        {Leaves, "", "game.restore game.load"},
        {Shows, aspects::things, "things. Thing."},
        {Shows, aspects::words, "i18n. Ladder. Text. state.placeTitle"},
        {Shows, aspects::widgets, "ui. Widget."},
        {Shows, aspects::tasks, "Task.done Task.finish"},
        {Shows, aspects::known, "state.known"},
        {Decorates, "the camera", "camera."},
        {Decorates, "the screen",
            "screen. effects. Bloom. Blur. Crt. Palette. Outline. Grade. ShaderEffect. ui.flash ui.log ui.lines "
            "ui.hint ui.color ui.theme ui.size"},
        {Decorates, "the sound", "sound. Voice. Bus."},
        {Decorates, "the clock", "time.now time.tick os.clock"},
        {Decorates, "the player's own input", "input."},
        {Decorates, "the player's profile", "profile. achievements."},
        {Decorates, "the player's settings", "settings. i18n.language i18n.rightToLeft"},
        {Decorates, "the player's saves and tries", "game."},
    });
}();

} // namespace

bool isGamesOwn(const luawe::Program& program, u32 site) {
    const luawe::FunctionCode* function = program.functionAt(site);
    return !function || !program.scripts[function->script].source.name.starts_with('@');
}

bool isWording(const Type& type) {
    return &type == &Text::describe() || (type.form == Form::List && isWording(type.element()));
}

Roles::Roles(const Game& game) : isPointAndClick_(solvableKitOf(game)->isPointAndClick()) {
    using enum Role::Sort;
    const Api& api = game.api;
    for (const Class& each : api.classes) {
        if (each.type->isRule) listed_[fmt::format("{}.", each.type->name)] = {Shows, each.type->name};
        if (each.type->base) listed_[fmt::format("{}.", each.type->name)] = {Shows, aspects::widgets};
        if (each.part) listed_[fmt::format("{}.", each.part->name)] = {Shows, aspects::things};
    }
    for (const Listing& each : engineRoles) {
        for (const std::string_view name : splitWords(each.names, " "))
            listed_[std::string(name)] = {each.sort, each.aspect};
    }
    for (const Kit* kit : game.kits) {
        const auto* solvable = kit->as<Solvable>();
        for (const Bearing& each : solvable ? solvable->bearings() : std::span<const Bearing>())
            listed_[std::string(each.member)] = {static_cast<Role::Sort>(each.sort), each.aspect};
    }

    for (const luawe::Native& native : game.program.natives) {
        Role& role = natives_.emplace_back(named(native.name, native.body == callBinding ? Changes : Reads));
        role.makes = native.name.ends_with(".new") || native.name == "things.burst" || native.name == "ui.color" ||
                     role.aspect == "the sound" ||
                     (native.name.starts_with("ui.") && role.aspect == aspects::widgets && native.name != "ui.find");
    }
    for (const Class& owner : api.classes) {
        for (const Member& member : owner.members) {
            Role& role = fields_[&member] = {Reads};
            if (!member.field || member.type == &EventSlot::describe()) continue;
            role = named(fmt::format("{}.{}", member.owner->name, game.program.start.text(member.key)), Reads);
            if (isWording(*member.type) && !role.hasAspect()) role = {Shows, aspects::words};
        }
    }
}

Role Roles::named(std::string_view name, Role::Sort otherwise) const {
    auto found = listed_.find(name);
    if (found == listed_.end()) found = listed_.find(name.substr(0, name.find('.') + 1));
    return found == listed_.end() ? Role{otherwise} : found->second;
}

} // namespace clew::solver
