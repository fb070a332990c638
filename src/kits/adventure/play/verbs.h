#pragma once

// From "the player picked a verb and a target" to an action on the queue.

#include "kits/adventure/state.h"

namespace clew::adventure {

/// All that verbs can reach now, in the order in which they take a click.
class Targets {
public:
    struct Target {
        const Hotspot* hotspot = nullptr;
        const Exit* exit = nullptr;
        const Character* character = nullptr;
        const Prop* prop = nullptr;
        const HotspotPanel* panel = nullptr;
    };

    using Wanted = std::function<bool(const Hotspot&)>;
    enum class Conditions : u8 { Asked, Ignored };

    /// With `wanted`, it has only those, and asks no other's conditions.
    explicit Targets(Tick& tick, const Wanted& wanted = {}, Conditions conditions = Conditions::Asked);
    static Wanted named(std::string_view name);

    ScratchList<Target> all;
    ScratchList<const HotspotPanel*> panels;

    [[nodiscard]] const Target* find(std::string_view name) const;
    /// In the scene or, for a panel's, on the screen.
    [[nodiscard]] Area areaOf(const Target& target) const;
    /// The same, in the storage that `area` has already.
    void writeArea(Area& area, const Target& target) const;
    [[nodiscard]] const Text& labelOf(const Target& target) const;
    /// An empty step if nothing answers. With an item, the verb does not matter.
    [[nodiscard]] Step answerTo(const Target& target, const std::string& verb, const Handle<Item>& item) const;
    /// The same, but null for none, and for leaving by an exit.
    [[nodiscard]] const Step* ownAnswer(const Target& target, const std::string& verb, const Handle<Item>& item) const;
    /// Whether that verb, with no item, leaves by it.
    [[nodiscard]] bool leavesBy(const Target& target, const std::string& verb) const {
        return target.exit && verb != "look" && !ownAnswer(target, verb, {});
    }
    /// The selected one, but that a click on an exit goes through it unless the player has only now chosen to look.
    [[nodiscard]] std::string verbOfClick(const Target& target) const;

private:
    Tick& tick_;
    Shared<Definitions> definitions_;
    const Scene* scene_;
};

/// As the status line and the log put it.
Text sentenceFor(const Definitions& definitions, const Command& command, bool leaves);
/// The same, in the storage that `out` has already.
void writeSentence(Text& out, const Definitions& definitions, const std::string& verb, const Handle<Item>& item,
    const Text& label, bool leaves);

/// The player walks to the hotspot if need be, and its answer is then queued. Refuses one that is not there.
void invoke(Tick& tick, const std::string& verb, const std::string& target, const Handle<Item>& item);
/// Queues the answer that was waiting, once the player has got there.
void runErrand(Tick& tick);

/// What two items do together, or one by itself. Null if they are not paired.
const Step* pairingOf(const Definitions& definitions, const std::string& item, const std::string& other);
void inspectItem(Tick& tick, const Handle<Item>& item);
void combineItems(Tick& tick, const Handle<Item>& item, const Handle<Item>& other);
/// Those whom the player can become now.
std::vector<Handle<Character>> otherPlayers(Tick& tick);

} // namespace clew::adventure
