#include "kits/adventure/saves/merge.h"

#include "core/strings.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/state.h"
#include "sim/update/merge/merge.h"

namespace clew::adventure {
namespace {

/// A choice that has less than this in common with a spent one is another choice.
constexpr double leastLikenessOfChoices = 0.35;

const Role* roleIn(const Scene* scene, std::string_view character) {
    if (!scene || !scene->actors) return nullptr;
    const auto found = std::ranges::find(
        *scene->actors, character, [](const Role& role) { return role.character.name; });
    return found == scene->actors->end() ? nullptr : &*found;
}

const Node* findNode(const Definitions& definitions, std::string_view dialog, std::string_view node) {
    const Dialog* found = definitions.find<Dialog>(dialog);
    if (!found) return nullptr;
    const auto inside = std::ranges::find(found->nodes, node, &Node::name);
    return inside == found->nodes.end() ? nullptr : &*inside;
}

class AdventureMerge {
public:
    explicit AdventureMerge(update::Merge& merge)
        : merge_(merge), tick_(merge.tick), state_(Adventure::of(tick_)), base_(merge.base.play().kit<Adventure>()),
          fresh_(merge.fresh.play().kit<Adventure>()), old_(state_.definitions) {}

    void run() {
        const Handle<Scene> previous = sceneNumbered(state_, peekCount(tick_.play.state.records, "previous:scene"));
        state_.definitions.edit();
        merge_.mergeKitState(Adventure::describe());
        if (state_.scene && !state_.here())
            raise("it is in the scene '{:.64}', which the game no longer has", state_.scene.name);
        if (!definitions().find<Character>(state_.player.name)) state_.player = fresh_.player;
        if (!definitions().find<Verb>(state_.verb)) state_.verb = fresh_.verb;
        if (previous) setPreviousScene(tick_, previous);

        mergeCast();
        mergeHoldings();
        if (const Scene* was = old_->find<Scene>(state_.scene.name)) mergeScene(*was, *state_.here());
        renameSpentChoices();
        mergeTalk();
    }

private:
    [[nodiscard]] const Definitions& definitions() const { return *state_.definitions; }

    void mergeCast() {
        const std::vector<Actor> before = std::exchange(state_.cast, {});
        for (const Character& character : definitions().characters) {
            const Character* was = old_->find<Character>(character.name);
            const size_t position = was ? was - old_->characters.data() : before.size();
            Actor& actor = state_.cast.emplace_back(position < before.size()
                                                        ? before[position]
                                                        : Actor{.at = character.start, .previous = character.start});

            const Role* oldRole = was ? roleIn(old_->find<Scene>(state_.scene.name), character.name) : nullptr;
            const Role* role = roleIn(state_.here(), character.name);
            if (actor.scene || !role) continue;
            if (!oldRole || (oldRole->at == actor.at && oldRole->at != role->at)) putAt(actor, role->at);
            if (role->facing && (!oldRole || oldRole->facing != role->facing)) turn(actor, *role->facing);
        }
    }

    void mergeHoldings() {
        std::vector<Holding>& holdings = state_.holdings;
        const auto hasItem = [](const std::vector<Holding>& among, const Holding& one) {
            return std::ranges::count(among, one.item, &Holding::item) > 0;
        };
        std::erase_if(holdings, [&](const Holding& each) {
            return !definitions().find<Item>(each.item) ||
                   (hasItem(base_.holdings, each) && !hasItem(fresh_.holdings, each));
        });
        for (const Holding& each : fresh_.holdings) {
            if (!hasItem(base_.holdings, each) && !hasItem(holdings, each))
                holdings.push_back({each.carrier, each.item, ++state_.serial});
        }
        for (Holding& each : holdings) {
            if (!definitions().find<Character>(each.carrier)) each.carrier = state_.player.name;
        }
        std::ranges::stable_sort(holdings, {}, [](const Holding& each) { return std::tie(each.carrier, each.item); });
        if (!definitions().find<Item>(state_.held.name)) state_.held = {};
    }

    /// A trigger that was given no name has its number for one, which says nothing of which it is.
    [[nodiscard]] Alignment alignTriggers(const Scene& was, const Scene& is) const {
        const Scene* inBase = base_.definitions->find<Scene>(was.name);
        const Scene* inFresh = fresh_.definitions->find<Scene>(is.name);
        std::array<std::vector<Trigger>, 2> lists = {
            (inBase ? *inBase : was).triggers, (inFresh ? *inFresh : is).triggers};
        if (!inBase || !inFresh) return unchanged(std::min(was.triggers.size(), is.triggers.size()));
        for (std::vector<Trigger>& list : lists) {
            for (Trigger& each : list) each.name = parseNumber(each.name) ? "" : each.name;
        }
        return merge_.edits.alignItems(typeOf<std::vector<Trigger>>(), lists.data(), &lists[1], leastLikenessOfChoices);
    }

    void mergeScene(const Scene& was, const Scene& is) {
        const std::vector<u8> triggers = std::exchange(state_.triggers, std::vector<u8>(is.triggers.size()));
        const Alignment found = alignTriggers(was, is);
        for (size_t i = 0; i < std::min(found.size(), triggers.size()); ++i) {
            if (found[i] < state_.triggers.size()) state_.triggers[found[i]] = triggers[i];
        }

        state_.layers.resize(is.layers.size());
        const std::vector<Showing> props = std::exchange(state_.props, {});
        for (const Prop& prop : is.props) {
            const auto same = std::ranges::find_if(was.props, [&](const Prop& each) {
                return each.name == prop.name &&
                       (!prop.name.empty() || (each.image == prop.image && each.at == prop.at));
            });
            const size_t position = same - was.props.begin();
            Showing& shown = state_.props.emplace_back(
                same != was.props.end() && position < props.size() ? props[position] : Showing{.clip = prop.clip});
            if (same != was.props.end() && shown.clip == same->clip) shown.clip = prop.clip;
        }

        Text& title = tick_.play.state.placeTitle;
        if (title.source == was.title.source) title = is.title;
        if (was.music != is.music && tick_.play.sounds.music.name == was.music) keepMusic(tick_, is.music);
    }

    [[nodiscard]] Alignment alignChoices(const Node& was, const Node& is) const {
        return merge_.edits.alignItems(
            typeOf<std::vector<Choice>>(), &was.choices, &is.choices, leastLikenessOfChoices);
    }

    /// A choice with no name is counted under its words.
    void renameSpentChoices() {
        std::map<std::string, Record*, std::less<>> spent;
        tick_.play.state.recordIndex.drop();
        for (Record& each : tick_.play.state.records) {
            if (each.key.starts_with("chose:")) spent.emplace(each.key.substr(6), &each);
        }
        for (const Dialog& dialog : base_.definitions->dialogs) {
            const auto first = spent.lower_bound(dialog.name + '/');
            if (first == spent.end() || !first->first.starts_with(dialog.name + '/')) continue;
            for (const Node& was : dialog.nodes) {
                const Node* is = findNode(*fresh_.definitions, dialog.name, was.name);
                const Alignment found = is ? alignChoices(was, *is) : Alignment();
                for (size_t i = 0; i < found.size(); ++i) {
                    const auto record = spent.find(recordOfChoice(dialog, was, was.choices[i]));
                    if (record != spent.end() && found[i] != unaligned)
                        record->second->key = "chose:" + recordOfChoice(dialog, *is, is->choices[found[i]]);
                }
            }
        }
    }

    void mergeTalk() {
        Talk& talk = state_.talk;
        if (!findNode(definitions(), talk.dialog, talk.next)) talk.next.clear();
        if (!talk.dialog.empty() && talk.next.empty() && !findNode(definitions(), talk.dialog, talk.node)) talk = {};
        const Node* was = findNode(*base_.definitions, talk.dialog, talk.node);
        const Node* is = findNode(*fresh_.definitions, talk.dialog, talk.node);
        if (!was || !is) return;
        const Alignment found = alignChoices(*was, *is);
        for (std::vector<u32>* positions : {&talk.offered, &talk.lastWords}) {
            for (u32& each : *positions) each = each < found.size() ? found[each] : unaligned;
            std::erase(*positions, unaligned);
        }
        const u32 answer = talk.answer && *talk.answer < found.size() ? found[*talk.answer] : unaligned;
        talk.answer = answer == unaligned ? std::nullopt : std::optional(answer);
    }

    update::Merge& merge_;
    Tick& tick_;
    Adventure& state_;
    const Adventure& base_;
    const Adventure& fresh_;
    Shared<Definitions> old_;
};

} // namespace

void mergeAdventure(update::Merge& merge) { AdventureMerge(merge).run(); }

} // namespace clew::adventure
