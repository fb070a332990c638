#include "kits/rpg/merge.h"

#include "core/serialise/serialiser.h"
#include "kits/rpg/commands.h"
#include "kits/rpg/events.h"
#include "kits/rpg/walking.h"
#include "rules/rule.h"
#include "sim/binding/access.h"
#include "sim/maps/map.h"
#include "sim/saves/edition.h"
#include "sim/update/boot/reenactment.h"
#include "sim/update/merge/merge.h"

namespace clew::rpg {
namespace {

/// The definitions of one kind by their ids: those of the content, and those that scripts added.
template <class T>
std::map<std::string_view, const T*> byIds(std::initializer_list<const Story*> stories, std::vector<T> Story::* list) {
    std::map<std::string_view, const T*> all;
    for (const Story* story : stories) {
        for (size_t i = 0; story && i < (story->*list).size(); ++i)
            all.emplace((story->*list)[i].id, &(story->*list)[i]);
    }
    return all;
}

class RpgMerge {
public:
    explicit RpgMerge(update::Merge& merge)
        : merge_(merge), tick_(merge.tick), rpg_(Rpg::of(tick_)), oldContent_(merge.edition.contentOf<Story>()),
          oldAdded_(rpg_.added) {}

    void run() {
        if (rpg_.added) rpg_.added.edit();
        merge_.mergeKitState(Rpg::describe());
        if (!rpg_.area.empty()) mergeArea();
        if (rpg_.eventsKnown > 0) mergeWalkers();
        if (isTelling(merge_)) reviseStory();
    }

private:
    template <class T> [[nodiscard]] std::map<std::string_view, const T*> old(std::vector<T> Story::* list) const {
        return byIds({oldContent_, oldAdded_ ? &*oldAdded_ : nullptr}, list);
    }

    void mergeArea() {
        const Area* is = rules::findDefinition<Area>(tick_, rpg_.area);
        if (!is) raise("it is in the area '{:.64}', which the game no longer has", rpg_.area);
        const Area* was = old(&Story::areas)[rpg_.area];
        newMap_ = tick_.game.content.findMap(is->file.name);
        if (!was || !newMap_ || !tick_.play.things.pool.find(rpg_.map)) return;
        oldMap_ = merge_.edition.findMap(was->file.name);

        if (tick_.game.content.findMap(tick_.memory.text(tick_.part<PlacedMap>(rpg_.map).file)) != newMap_ &&
            was->file.name != is->file.name)
            setMemberFromText(tick_, tick_.handleOf(rpg_.map), "file", is->file.name);
        if (!oldMap_ ||
            hashValue(CellArea::describe(), &oldMap_->area) != hashValue(CellArea::describe(), &newMap_->area))
            tick_.play.camera.bounds = boundsOfMap(tick_, rpg_.map);
        if (tick_.play.state.placeTitle.source == was->name) tick_.play.state.placeTitle.source = is->name;
        if (was->music.name != is->music.name && tick_.play.sounds.music.name == was->music.name)
            keepMusic(tick_, is->music.name);
    }

    [[nodiscard]] Alignment alignPages(const MapEvent& was, const MapEvent& is) const {
        // These may hold the saved World's values, which no sketch of the base's must look at.
        std::array<std::vector<Page>, 2> pages = {was.pages, is.pages};
        for (std::vector<Page>& list : pages) {
            for (Page& page : list) {
                page.run.function = {};
                page.when = {.flag = page.when.flag, .facts = page.when.facts, .var = page.when.var};
            }
        }
        return merge_.edits.alignItems(typeOf<std::vector<Page>>(), pages.data(), &pages[1]);
    }

    void mergeWalker(Walker& walker, const MapEvent& was, const MapEvent& is) {
        if (oldMap_ && newMap_ && !is.area.empty()) {
            const CellArea before = cellsOfEvent(*oldMap_, was);
            const CellArea after = cellsOfEvent(*newMap_, is);
            const bool isAtHome = walker.isIdle() && walker.cell() == Cell{before.left, before.top};
            walker.w = after.columns;
            walker.h = after.rows;
            if (isAtHome && walker.cell() != Cell{after.left, after.top})
                placeWalker(tick_, walker, {after.left, after.top});
        }
        if (walker.page == 0 || hashValue(MapEvent::describe(), &was) == hashValue(MapEvent::describe(), &is)) return;
        const Alignment found = alignPages(was, is);
        const u32 page = walker.page <= found.size() ? found[walker.page - 1] : unaligned;
        walker.page = page == unaligned ? 0 : page + 1;
        if (walker.page == 0) endTask(tick_, std::exchange(walker.parallel, {}));
        dressWalker(tick_, walker);
    }

    void mergeWalkers() {
        std::map<std::string_view, u32> present;
        for (u32 i = 0; i < eventCount(tick_); ++i) {
            const MapEvent& event = eventAt(tick_, i);
            if (event.area.empty() || event.area == rpg_.area) present.emplace(event.id, i);
        }
        auto oldEvents = old(&Story::events);
        for (size_t i = 1; i < rpg_.walkers.size();) {
            Walker& walker = rpg_.walkers[i];
            const auto found = present.find(walker.id);
            if (found == present.end()) {
                endTask(tick_, walker.parallel);
                removeThing(tick_, walker.sprite);
                rpg_.walkers.erase(rpg_.walkers.begin() + static_cast<ptrdiff_t>(i));
                continue;
            }
            walker.event = found->second;
            present.erase(found);
            if (const MapEvent* was = oldEvents[walker.id]) mergeWalker(walker, *was, eventAt(tick_, walker.event));
            ++i;
        }
        rpg_.eventsKnown = static_cast<u32>(eventCount(tick_));
        for (const auto& [id, position] : present) addWalker(tick_, position);
    }

    void reviseStory() {
        if (!oldContent_) return;
        const Story& content = tick_.game.contentOf<Story>();
        auto passages = byIds({&content}, &Story::passages);
        for (const Passage& was : oldContent_->passages) {
            const Passage* is = passages[was.id];
            reviseCommands(merge_, was.commands, (is ? *is : was).commands);
        }
        auto events = byIds({&content}, &Story::events);
        for (const MapEvent& was : oldContent_->events) {
            const MapEvent& is = events[was.id] ? *events[was.id] : was;
            const Alignment found = alignPages(was, is);
            for (size_t i = 0; i < found.size(); ++i)
                reviseCommands(merge_, was.pages[i].commands,
                    (found[i] == unaligned ? was.pages[i] : is.pages[found[i]]).commands);
        }
    }

    update::Merge& merge_;
    Tick& tick_;
    Rpg& rpg_;
    const Story* oldContent_;
    Shared<Story> oldAdded_;
    const TileMap* oldMap_ = nullptr;
    const TileMap* newMap_ = nullptr;
};

} // namespace

void reenactArea(update::Reenactment& again) {
    const Rpg& was = again.base.play().kit<Rpg>();
    const Rpg& is = again.fresh.play().kit<Rpg>();
    if (was.area != is.area) {
        // The game begins elsewhere now, which says nothing of either area.
        const update::Act leave = [](Tick& tick) { closeScope(tick, Rpg::of(tick).areaScope); };
        again.enact(leave, leave);
        return;
    }
    const Rpg& own = again.saved.play().kit<Rpg>();
    const Type& thing = Thing::describe();
    for (const Walker& walker : std::span(was.walkers).subspan(1)) {
        const Walker* twin = rules::findBy(is.walkers, &Walker::id, walker.id);
        const Walker* played = own.area == was.area ? rules::findBy(own.walkers, &Walker::id, walker.id) : nullptr;
        const Value sprite = again.base.handleOf(thing, walker.sprite);
        const Value newSprite = twin ? again.fresh.handleOf(thing, twin->sprite) : Value();
        const Value ownSprite = played ? again.saved.handleOf(thing, played->sprite) : Value();
        if (sprite.isNil() || newSprite.isNil()) continue;
        again.twins.emplace_back(sprite, newSprite);
        if (!ownSprite.isNil()) again.origins.emplace_back(sprite, ownSprite);
    }
}

void mergeRpg(update::Merge& merge) { RpgMerge(merge).run(); }

} // namespace clew::rpg
