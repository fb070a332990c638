// A game's names are those that its scripts spell out, and those that it has after its first tick. A save
// that holds all the old game's goes through the new game's migrations, and what is left must be the new game's.

#include "tool/analysis/saved_names.h"

#include "sim/saves/data.h"
#include "sim/saves/named.h"
#include "sim/tick.h"

#include <set>

namespace clew {
namespace {

constexpr std::array<std::string_view, 3> sections = {"flags", "vars", "things"};
constexpr std::array<std::string_view, 3> sectionNouns = {"flag", "var", "thing"};

struct SavedNames {
    /// For each section, a sample value for each name, as a DataWriter wrote it. It is empty if none is known.
    std::array<std::map<std::string, std::string>, sections.size()> samples;
    std::set<std::string> strings; ///< Every literal in the scripts, any of which may name a thing or a place.
    std::set<std::string> places;
};

SavedNames savedNamesOf(const std::shared_ptr<const Game>& game) {
    SavedNames names;
    for (const luawe::Chunk& script : game->content.scripts) {
        for (const luawe::Mention& text : script.strings) names.strings.insert(text.text);
        for (const luawe::Mention& path : script.members) {
            for (size_t i = 0; i < 2; ++i) {
                if (const std::string prefix = fmt::format("state.{}.", sections[i]); path.text.starts_with(prefix))
                    names.samples[i][path.text.substr(prefix.size())];
            }
        }
    }

    World world(game, {});
    step(world, {});
    for (const Updatable* kit : game->updatables) {
        for (std::string& place : kit->places(world)) names.places.insert(std::move(place));
    }
    const Play& play = world.play;
    const std::array<Value, sections.size()> tables = {play.state.flags, play.state.vars, play.state.originals};
    for (size_t i = 0; i < tables.size(); ++i) {
        play.memory.forEach(tables[i], [&](Value key, Value value) {
            DataWriter sample(world);
            if (i < 2) sample.value(value);
            // A kit with places of its own makes each one's things anew.
            if (key.is(luawe::Tag::String) && (i < 2 || names.places.empty()))
                names.samples[i][std::string(play.memory.text(key))] = sample.bytes();
        });
    }
    return names;
}

Value sampleSave(Tick& tick, const SavedNames& names, const std::string& place) {
    luawe::Memory& memory = tick.memory;
    const Value saved = memory.table();
    const Value cleared = memory.table();
    for (size_t i = 0; i < sections.size(); ++i) {
        const Value table = memory.table();
        for (const auto& [name, sample] : names.samples[i]) {
            const Value known = sample.empty() ? Value() : readData(tick, sample);
            memory.set(table, name,
                !known.isNil() ? known
                : i == 0       ? Value::boolean(true)
                : i == 1       ? Value::number(1)
                               : memory.table());
        }
        memory.set(saved, sections[i], table);
        if (i < 2) memory.set(cleared, sections[i], memory.table());
    }
    memory.set(saved, "cleared", cleared);
    memory.set(saved, "place", memory.string(place));
    return saved;
}

} // namespace

Diagnostics findLostNames(const std::shared_ptr<const Game>& before, const std::shared_ptr<const Game>& after) {
    const Manifest& old = before->content.manifest;
    const Manifest& now = after->content.manifest;
    if (old.id != now.id)
        return {now.place.problem(
            fmt::format("the id was '{}', so none of the old saves will be found or loaded", old.id))};
    if (old.version > now.version)
        return {now.place.problem(
            fmt::format("the version was {}, so the old saves will be refused as newer", old.version))};

    const SavedNames had = savedNamesOf(before);
    const SavedNames has = savedNamesOf(after);
    World world(after, {});
    Requests requests;
    Tick tick(world, requests);
    tick.guarded([&] { boot(tick); });
    std::set<std::string> lost;
    for (const std::string& place : had.places.empty() ? std::set<std::string>{""} : had.places) {
        const Value saved = sampleSave(tick, had, place);
        if (!tick.guarded([&] { migrate(tick, saved, old.version); })) break;
        for (size_t i = 0; i < sections.size(); ++i) {
            const Value table = tick.memory.get(saved, sections[i]);
            for (const auto& [name, sample] : had.samples[i]) {
                const bool remains = !table.is(luawe::Tag::Table) || !tick.memory.get(table, name).isNil();
                if (remains && !has.samples[i].contains(name) && (i < 2 || !has.strings.contains(name)))
                    lost.insert(fmt::format("the {} '{}'", sectionNouns[i], name));
            }
        }
        const Value moved = tick.memory.get(saved, "place");
        if (!place.empty() &&
            !(moved.is(luawe::Tag::String) && has.places.contains(std::string(tick.memory.text(moved)))))
            lost.insert(fmt::format("the place '{}'", place));
    }

    Diagnostics problems = std::move(requests.errors);
    for (const std::string& what : lost)
        problems.push_back(now.place.problem(
            fmt::format("old saves can hold {}, which this version does not use and no migration deals with", what)));
    if (!lost.empty())
        problems.back().notes.emplace_back(old.version == now.version
                                               ? "raise the version, and rename or remove each in a state.migrate"
                                               : "rename or remove each in a state.migrate");
    return problems;
}

} // namespace clew
