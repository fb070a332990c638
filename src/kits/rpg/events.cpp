#include "kits/rpg/events.h"

#include "core/strings.h"
#include "kits/rpg/commands.h"
#include "kits/rpg/walking.h"
#include "rules/rule.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/maps/map.h"
#include "sim/saves/data.h"
#include "sim/tasks/event.h"
#include "sim/update/boot/boot_log.h"

namespace clew::rpg {
namespace {

const TileMap& mapOfArea(Tick& tick, const std::string& id) {
    const std::string& file = rules::definitionOf<Area>(tick, id).file.name;
    const TileMap* map = tick.game.content.findMap(file);
    if (!map) raise("{}", tick.game.content.missing(AssetKind::Map, file));
    return *map;
}

/// Those whose middles it covers, or else the one that its own middle is in.
std::optional<CellArea> cellsOfObject(const TileMap& map, std::string_view name) {
    for (const MapLayer& layer : map.layers) {
        const MapObject* object = rules::findBy(layer.objects, &MapObject::name, name);
        if (!object) continue;
        const Vec2 middle{object->x + object->w / 2, object->y + object->h / 2};
        const Vec2 reach{
            maths::max(object->w - map.grid.cell.x, 0) / 2, maths::max(object->h - map.grid.cell.y, 0) / 2};
        const Cell first = map.grid.cellAt(middle - reach);
        const Cell last = map.grid.cellAt(middle + reach);
        return CellArea{first.x, first.y, std::max(last.x - first.x, 0) + 1, std::max(last.y - first.y, 0) + 1};
    }
    return std::nullopt;
}

[[noreturn]] void raiseNoSuchObject(const TileMap& map, std::string_view name) {
    std::vector<std::string_view> names;
    for (const MapLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects) names.emplace_back(object.name);
    }
    raise("{} has no object '{:.64}'{}", map.name, name, suggestion(name, names));
}

CellArea cellsOfEventIn(Tick& tick, const MapEvent& event) {
    return event.area.empty() ? CellArea() : cellsOfEvent(mapOfArea(tick, event.area), event);
}

void showPage(Tick& tick, Walker& walker, u32 number) {
    endTask(tick, std::exchange(walker.parallel, {}));
    walker.page = number;
    walker.routeAt = 0;
    if (const Page* page = activePage(tick, walker); page && page->facing) walker.facing = *page->facing;
    dressWalker(tick, walker);
}

void announceQuest(Tick& tick, const std::string& id) {
    const rules::QuestStatus status = Rpg::of(tick).quests.in(tick).status(tick, id);
    fire(tick, Rpg::of(tick).progressed, {tick.name(id), toScript(tick, status)});
}

} // namespace

size_t eventCount(Tick& tick) {
    const Shared<Story>& added = Rpg::of(tick).added;
    return tick.game.contentOf<Story>().events.size() + (added ? added->events.size() : 0);
}

const MapEvent& eventAt(Tick& tick, size_t position) {
    const std::vector<MapEvent>& given = tick.game.contentOf<Story>().events;
    if (position >= eventCount(tick)) raise("the state of an event is corrupt");
    return position < given.size() ? given[position] : Rpg::of(tick).added->events[position - given.size()];
}

void addWalker(Tick& tick, u32 position) {
    Rpg& rpg = Rpg::of(tick);
    const MapEvent& event = eventAt(tick, position);
    const CellArea cells = cellsOfEventIn(tick, event);
    Walker walker{.id = event.id, .w = cells.columns, .h = cells.rows, .event = position};
    if (walker.w > 0) {
        const BootLog::Making byKit(tick, BootLog::Making::Kit);
        const Within within(tick, rpg.areaScope, {});
        walker.sprite = makeSprite(tick);
        showImage(tick, walker.sprite, "", 0);
    }
    placeWalker(tick, rpg.walkers.emplace_back(std::move(walker)), {cells.left, cells.top});
}

CellArea cellsOfEvent(const TileMap& map, const MapEvent& event) {
    if (event.x && event.y) return {*event.x, *event.y, 1, 1};
    return cellsOfObject(map, event.at.empty() ? event.id : event.at).value_or(CellArea());
}

void dressWalker(Tick& tick, Walker& walker) {
    const Page* page = activePage(tick, walker);
    walker.solid = page && page->isSolid();
    showImage(tick, walker.sprite, page ? page->image.name : "", page ? page->frame : 0);
    // What can be walked over lies under whoever does.
    if (Thing* sprite = tick.play.things.pool.find(walker.sprite)) sprite->depth = walker.solid ? 0 : -0.5;
    poseWalker(tick, walker);
}

const Page* activePage(Tick& tick, const Walker& walker) {
    if (walker.page == 0) return nullptr;
    const std::vector<Page>& pages = eventAt(tick, walker.event).pages;
    return walker.page <= pages.size() ? &pages[walker.page - 1] : nullptr;
}

bool answersTo(Tick& tick, const Walker& walker, Trigger trigger) {
    const Page* page = activePage(tick, walker);
    return page && page->trigger == trigger && page->doesAnything();
}

bool isBusy(Tick& tick) { return tick.play.state.holds > 0 || tick.play.tasks.isBusy() || Rpg::of(tick).speech.open; }

Cell Spot::in(Tick& tick, const std::string& area) const {
    const TileMap& map = mapOfArea(tick, area);
    if (object.empty()) {
        if (!map.area.holds(cell.x, cell.y)) raise("{}, {} is outside {}", cell.x, cell.y, map.name);
        return cell;
    }
    const std::optional<CellArea> cells = cellsOfObject(map, object);
    if (!cells) raiseNoSuchObject(map, object);
    return {cells->left, cells->top};
}

bool Spot::read(Tick& tick, void* object, Value value) {
    if (value.is(luawe::Tag::String)) return false;
    *static_cast<Spot*>(object) = {.cell = fromScript<Cell>(tick, value)};
    return true;
}

const Type& Spot::describe() {
    static const Type type = record<Spot>("Spot",
        "The name of an object in an area's map, or a cell. In MWL that is x, y.",
        {internal("object", &Spot::object), internal("cell", &Spot::cell)}, {},
        {.parse = [](void* self, std::string_view text) {
            Spot& spot = *static_cast<Spot*>(self) = {};
            const std::vector<std::string_view> parts = splitWords(text, ",");
            if (parts.size() != 2 || !parseNumber(parts[0])) return void(spot.object = text);
            for (size_t i = 0; i < parts.size(); ++i) parseField(Cell::describe().fields[i], &spot.cell, parts[i]);
        }});
    return type;
}

void checkEvent(Tick& tick, const MapEvent& event) {
    if (event.id == "player") raise("an event cannot be called 'player'");
    if (event.x.has_value() != event.y.has_value()) raise("an event needs both x and y, or neither");
    if (event.area.empty() && (event.x || !event.at.empty())) raise("an event with a place needs its 'area'");
    if (event.area.empty()) return;
    if (event.x) return static_cast<void>(Spot{.cell = {*event.x, *event.y}}.in(tick, event.area));
    const bool isMet = std::ranges::any_of(event.pages, [](const Page& page) {
        return !page.image.name.empty() || (page.trigger <= Trigger::Touch && page.doesAnything());
    });
    if ((isMet || !event.at.empty()) && cellsOfEventIn(tick, event).count() == 0)
        raiseNoSuchObject(mapOfArea(tick, event.area), event.at.empty() ? event.id : event.at);
}

void prepareWalkers(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    rpg.parallelScope = openScope(tick, false);
    rpg.player() = {.id = "player", .sprite = makeSprite(tick), .solid = true};
    tick.thing(rpg.player().sprite).visible = false;
    rpg.quests = Held<rules::QuestLog>::make(tick, {});
}

void enterArea(Tick& tick, const std::string& id, const Spot& spot, std::optional<Facing> facing) {
    Rpg& rpg = Rpg::of(tick);
    const Area area = rules::definitionOf<Area>(tick, id);
    const Cell cell = spot.in(tick, id);

    for (const Walker& walker : rpg.walkers) {
        if (walker.event != Walker::noEvent && !eventAt(tick, walker.event).area.empty())
            endTask(tick, walker.parallel);
    }
    std::erase_if(rpg.walkers,
        [&](const Walker& walker) { return &walker != &rpg.player() && !eventAt(tick, walker.event).area.empty(); });
    closeScope(tick, rpg.areaScope);
    const Within root(tick, rootScope, tick.task);
    rpg.areaScope = openScope(tick, false);
    setPlace(tick, rpg.area = id);
    tick.play.state.placeTitle = {area.name};
    {
        const Within within(tick, rpg.areaScope, {});
        rpg.map = makeThingAs(tick, tick.name("map"),
            [&](Id<Thing> map) { setMemberFromText(tick, tick.handleOf(map), "file", area.file.name); });
    }
    for (u32 i = 0; i < rpg.eventsKnown; ++i) {
        if (eventAt(tick, i).area == id) addWalker(tick, i);
    }

    Walker& player = rpg.player();
    player.w = player.h = 1;
    player.facing = facing.value_or(player.facing);
    player.orders = rpg.errand = {};
    rpg.acts = rpg.strolls = false;
    placeWalker(tick, player, cell);
    tick.play.screen.layers[tick.play.screen.findLayer("world")].sortByY = true;
    tick.play.camera.bounds = boundsOfMap(tick, rpg.map);
    if (Thing* sprite = tick.play.things.pool.find(player.sprite)) {
        sprite->visible = true;
        followWithCamera(tick, player.sprite, 0);
    }
    if (!area.music.name.empty()) keepMusic(tick, area.music.name);
    turnPages(tick);
    fire(tick, rpg.entered, {tick.name(id)});
}

void writeWhereabouts(const Rpg& rpg, DataWriter& out) {
    out.string("rpg");
    out.beginTable();
    out.string("quests");
    out.value(rpg.quests);
    if (rpg.ending) {
        out.string("ending");
        out.string(*rpg.ending);
    }
    if (const Walker& player = rpg.walkers[0]; player.w > 0) {
        out.string("x");
        out.number(player.x);
        out.string("y");
        out.number(player.y);
        out.string("facing");
        out.string(describe(player.facing).choices[static_cast<size_t>(player.facing)]);
    }
    out.endTable();
}

void readWhereabouts(Tick& tick, Value saved) {
    Rpg& rpg = Rpg::of(tick);
    if (const Ref log = tick.fieldOf(saved, "quests"); tick.objectOf(rules::QuestLog::describe(), log))
        rpg.quests = {log};
    rpg.ending = fromScript<std::optional<std::string>>(tick, tick.fieldOf(saved, "ending"));
    if (tick.fieldOf(saved, "x").isNil()) return;
    const std::string area = tick.play.state.place;
    if (!rules::findDefinition<Area>(tick, area))
        raise("it is in the area '{:.64}', which the game no longer has; a migration can give it another place", area);
    const auto cell = fromScript<Cell>(tick, saved);
    // Coming back is no new visit.
    const std::vector<Record> records = tick.play.state.records;
    enterArea(tick, area, {.cell = cell}, fromScript<std::optional<Facing>>(tick, tick.fieldOf(saved, "facing")));
    tick.play.state.records = records;
    tick.play.state.recordIndex.drop();
}

void addNewWalkers(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    for (; rpg.eventsKnown < eventCount(tick); ++rpg.eventsKnown) {
        const std::string& area = eventAt(tick, rpg.eventsKnown).area;
        if (area.empty() || area == rpg.area) addWalker(tick, rpg.eventsKnown);
    }
}

void turnPages(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    addNewWalkers(tick);
    // A condition is a script, which may change both the walkers and the definitions.
    for (size_t i = 1; i < rpg.walkers.size(); ++i) {
        const u32 event = rpg.walkers[i].event;
        auto number = static_cast<u32>(eventAt(tick, event).pages.size());
        while (number > 0 && !eventAt(tick, event).pages[number - 1].holds(tick)) --number;
        if (i < rpg.walkers.size() && rpg.walkers[i].event == event && rpg.walkers[i].page != number)
            showPage(tick, rpg.walkers[i], number);
    }
}

void startEvent(Tick& tick, size_t walker) {
    Rpg& rpg = Rpg::of(tick);
    Walker& met = rpg.walkers[walker];
    if (met.solid && answersTo(tick, met, Trigger::Action)) met.facing = facingFrom(met.cell(), rpg.player().cell());
    rpg.errand.clear();
    rpg.acts = false;
    rpg.calm = 0;
    const Page* page = activePage(tick, met);
    if (page && page->doesAnything()) enqueue(tick, stepOfPage(tick, *page, met.id));
}

void startDueEvents(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    for (size_t i = 1; i < rpg.walkers.size(); ++i) {
        if (!answersTo(tick, rpg.walkers[i], Trigger::Parallel) || tick.play.tasks.pool.find(rpg.walkers[i].parallel))
            continue;
        const u32 event = rpg.walkers[i].event;
        Step step = stepOfPage(tick, *activePage(tick, rpg.walkers[i]), rpg.walkers[i].id);
        const Id<Task> task = startTask(tick, {.step = std::move(step), .scope = rpg.parallelScope});
        if (i < rpg.walkers.size() && rpg.walkers[i].event == event)
            rpg.walkers[i].parallel = task;
        else
            endTask(tick, task);
    }
    for (size_t i = 1; i < rpg.walkers.size() && !isBusy(tick) && rpg.player().isIdle(); ++i) {
        if (answersTo(tick, rpg.walkers[i], Trigger::Autorun)) startEvent(tick, i);
    }
}

void startQuest(Tick& tick, const std::string& id) {
    Rpg::of(tick).quests.in(tick).start(tick, id);
    announceQuest(tick, id);
    updateQuests(tick);
}

bool advanceQuest(Tick& tick, const std::string& id) {
    if (!Rpg::of(tick).quests.in(tick).advanceStage(tick, id)) return false;
    announceQuest(tick, id);
    updateQuests(tick);
    return true;
}

void updateQuests(Tick& tick) {
    for (const std::string& id : Rpg::of(tick).quests.in(tick).update(tick)) announceQuest(tick, id);
}

} // namespace clew::rpg
