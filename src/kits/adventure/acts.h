#pragma once // Public.

// The adventure's actions, as steps. Wherever one takes a character, nobody means the player.

#include "kits/adventure/definitions/definitions.h"

namespace clew::adventure {

// acts.cpp

Step say(const Handle<Character>& who, const Text& text);
inline Step say(const std::string& words) { return say({}, {words}); }
Step mutter(const Handle<Character>& who, const Text& text);
Step walk(const Handle<Character>& who, Vec2 to, std::optional<Heading> face = {});
Step stroll(const Handle<Character>& who, Vec2 to, std::optional<Heading> face = {});
Step face(const Handle<Character>& who, Heading heading);
Step faceToward(const Handle<Character>& who, const Handle<Character>& other);
Step pose(const Handle<Character>& who, const std::string& clip);
Step play(const Handle<Character>& who, const std::string& clip);
Step place(const Handle<Character>& who, const Handle<Scene>& scene, std::optional<Vec2> at = {});
Step animate(const std::string& prop, const std::string& clip);

Step give(const Handle<Item>& item, const Handle<Character>& to = {});
Step takeAway(const Handle<Item>& item, const Handle<Character>& from = {});
/// Ends the sequence that it is in, with a flash, unless the player has the item.
Step needItem(const Handle<Item>& item);
Step flash(const Text& text);

/// With no scene, it goes back to the last.
Step goTo(const Handle<Scene>& scene, std::optional<Vec2> arrival = {});
Step switchTo(const Handle<Character>& who);
Step runScript(const Handle<Script>& script);
Step finish(const Handle<Ending>& ending);

// dialog.cpp

Step runDialog(const Handle<Dialog>& dialog, const std::optional<std::string>& node = {});
Step goToNode(const std::string& node);
Step endDialog();

struct Minigame {
    Step play;
    std::vector<Keyed<Step>> outcomes;

    static const Type& describe();
};
Step minigame(const Minigame& game);
void reportOutcome(Tick& tick, const std::string& outcome);

} // namespace clew::adventure
