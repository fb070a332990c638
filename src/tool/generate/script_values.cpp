#include "tool/generate/script_values.h"

namespace clew {
namespace {

struct HandRead {
    std::string_view owner; ///< Empty for every type that has such a member.
    std::string_view member;
    std::string_view parameter;
    std::string_view type;
};

constexpr std::string_view anyAction = "StepLike | thread";
constexpr std::string_view anyRoutine = "AnyFunction | thread";
constexpr std::string_view anySlot = "(string | number)?";
constexpr std::string_view anyItem = "Item | string";
constexpr std::string_view anyPath = "{ read number } | { read PointLike }";

// T makes a function generic. The member [number] is the items of a table that is also a list.
constexpr HandRead handRead[] = {
    {"things", "define", "properties", "ThingProperties"},
    {"things", "burst", "properties", "EmitterProperties"},
    {"things", "burst", "", "EmitterThing"},
    {"screen", "layer", "properties", "LayerProperties?"},
    {"sound", "bus", "properties", "BusProperties?"},
    {"", "spawn", "action", anyAction},
    {"task", "foreground", "action", anyAction},
    {"task", "defer", "action", anyRoutine},
    {"task", "delay", "action", anyRoutine},
    {"task", "cancel", "task", "(Task | thread)?"},
    {"Random", "new", "seed", "(string | number)?"},
    {"Random", "pick", "list", "{ T }"},
    {"Random", "pick", "", "T?"},
    {"Random", "shuffle", "list", "{ T }"},
    {"Random", "shuffle", "", "{ T }"},
    {"state", "define", "value", "T"},
    {"state", "define", "", "T"},
    {"stages", "push", "stage", "string | AnyFunction"},
    {"game", "save", "slot", anySlot},
    {"game", "load", "slot", anySlot},
    {"game", "erase", "slot", anySlot},
    {"game", "copy", "slot", anySlot},
    {"game", "paste", "slot", anySlot},
    {"i18n", "t", "", "Text"},
    {"i18n", "verbatim", "", "Text"},
    {"i18n", "map", "", "Text"},
    {"Ladder", "at", "", "TextLike"},
    {"Ladder", "next", "", "TextLike"},
    {"canvas", "path", "points", anyPath},
    {"canvas", "polygon", "points", anyPath},
    {"map", "tiles", "", "TilesThing"},
    {"characterBody", "walkTo", "goal", "PointLike"},
    {"Sound", "at", "", "PointLike?"},
    {"SoundOptions", "at", "", "PointLike?"},
    {"ui", "find", "", "Widget?"},
    {"ui", "say", "", "number?"},
    {"Widget", "children", "", "{ Widget }"},
    {"Widget", "add", "child", "Widget"},
    {"Tabs", "pages", "", "{ Widget }"},
    {"Menu", "under", "", "Widget?"},
    {"Menu", "items", "", "{ read MenuItemOptions } | AnyFunction | nil"},
    {"MenuItem", "[number]", "", "TextLike"},
    {"MenuItem", "enabled", "", "ConditionLike"},
    {"MenuItem", "when", "", "ConditionLike"},
    {"MenuItem", "run", "", "StepLike"},
    {"rpg", "boxStyle", "", "{ [any]: any }?"},
    {"Inventory", "add", "item", anyItem},
    {"Inventory", "remove", "item", anyItem},
    {"Inventory", "take", "item", anyItem},
    {"Shop", "sell", "item", anyItem},
    {"rpg", "map", "", "MapThing"},
    {"", "face", "way", "string | Character"},
};

} // namespace

std::string_view handReadType(const Type& owner, std::string_view member, std::string_view parameter) {
    for (const HandRead& each : handRead) {
        if (each.member == member && each.parameter == parameter && (each.owner.empty() || each.owner == owner.name))
            return each.type;
    }
    return {};
}

bool isNilByItsDoc(const Type& type, std::string_view doc) {
    const bool isHandle = type.form == Form::Id || type.form == Form::Record || type.held;
    return isHandle && doc.find(", or nil") != std::string_view::npos;
}

} // namespace clew
