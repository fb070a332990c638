#include "sim/progress/settings.h"

#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

const Action& actionNamed(const Tick& tick, std::string_view id) {
    const std::optional<size_t> index = tick.game.content.findAction(id);
    if (!index) raise("{}", tick.game.content.missingAction(id));
    return tick.game.content.actions[*index];
}

Ref extraSetting(Tick& tick, const std::string& key) { return tick.run.settings.extras.get(tick, key); }
void setExtraSetting(Tick& tick, const std::string& key, Ref value) {
    tick.requests.storeSettings |= tick.run.settings.extras.set(tick, key, value);
}

std::vector<std::string> boundKeys(Tick& tick, const std::string& action) {
    std::vector<std::string> names;
    for (const Control& control : tick.run.settings.keysOf(actionNamed(tick, action))) names.push_back(control.name);
    return names;
}

void bindKeys(Tick& tick, const std::string& action, std::optional<std::vector<Control>> keys) {
    std::vector<Action>& bindings = tick.run.settings.bindings;
    const std::string& id = actionNamed(tick, action).id;
    std::erase_if(bindings, [&](const Action& binding) { return binding.id == id; });
    if (keys) bindings.push_back({id, std::move(*keys)});
    tick.requests.storeSettings = true;
}

} // namespace

const std::vector<Control>& Settings::keysOf(const Action& action) const {
    const auto found = std::ranges::find(bindings, action.id, &Action::id);
    return found == bindings.end() ? action.keys : found->keys;
}

const Type& Settings::describe() {
    using S = Settings;
    static const Type type = record<S>("settings",
        "The player's choices. A change is stored at once, and no load, restore or rewind takes it back.",
        {
            field("theme", &S::theme, "The name of the player's theme.").with(Notifies),
            field("fullscreen", &S::fullscreen, "Alt+Enter changes it too.").with(Notifies),
            field("volume", &S::volume, "Of everything.").range(0, 1).with(Notifies),
            field("musicVolume", &S::musicVolume, "Of music alone.").range(0, 1).with(Notifies),
            field("soundVolume", &S::soundVolume, "Of all but music.").range(0, 1).with(Notifies),
            field("soundLatency", &S::soundLatency,
                "Seconds that the player's speakers lag. Music is played that much early, to be heard on the beat.")
                .range(0, 1)
                .with(Notifies),
            field("textSpeed", &S::textSpeed, "Characters that appear in a second. 0 is all at once.")
                .range(0, 1000)
                .with(Notifies),
            field("textSize", &S::textSize, "Multiplies the size of the widgets' text.").range(0.5, 3).with(Notifies),
            field("voices", &S::voices, "Whether recorded lines play.").with(Notifies),
            field("subtitles", &S::subtitles, "Whether a line that is heard is also shown.").with(Notifies),
            field("captions", &S::captions, "Whether the captions of sounds are shown.").with(Notifies),
            field("selfVoicing", &S::selfVoicing, "Whether the game reads itself aloud. F4 changes it too.")
                .with(Notifies),
            field("reducedMotion", &S::reducedMotion, "Whether the camera's shakes, pulses and flashes are left out.")
                .with(Notifies),
            field("showFrameRate", &S::showFrameRate, "Whether the window shows its frames a second in a corner.")
                .with(Notifies),
            internal("language", &S::language),
            internal("windowWidth", &S::windowWidth).range(0, 32768),
            internal("windowHeight", &S::windowHeight).range(0, 32768),
            internal("bindings", &S::bindings),
            internal("extras", &S::extras),
        },
        {
            function<&extraSetting>("get", "key", "One of the game's own settings, or nil."),
            function<&setExtraSetting>("set", "key, value", "Stores one. Nil removes it."),
            function<&boundKeys>("keys", "action", "The names of the keys and buttons that do an action."),
            function<&bindKeys>("bind", "action, keys", "Changes them. Nil brings the game's own back."),
        },
        {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).run.settings; },
            .changed = [](void* context, RawId) { Tick::from(context).requests.storeSettings = true; }});
    return type;
}

} // namespace clew
