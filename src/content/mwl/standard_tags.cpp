// The tags of mwg's schema 0.1, so that its content works as it is. docs/reference/mwl.md lists them.

#include "content/mwl/schema.h"
#include "core/strings.h"

namespace clew {
namespace {

struct StandardTag {
    std::string_view path;       ///< With a slash, a tag that is found only inside another.
    std::string_view attributes; ///< Groups of "names: rule".
    std::string_view children;
};

constexpr std::string_view commands =
    "condition filter filter_condition message say dialogue set_variable if while foreach switch spawn move attack "
    "kill gold end_turn win lose endlevel hook fire_event store_unit unstore_unit recall modify_unit heal_unit "
    "set_terrain capture_village clear_shroud role";

constexpr std::string_view terrain = "id string aliasof mvt_alias default_base map_code: string; name description: "
                                     "text; base_tile overlay_tile image: image; heals healing defense cost: value; "
                                     "gives_income: value";

constexpr std::array standardTags = std::to_array<StandardTag>({
    {"unit_type",
        "id movement_type alignment race usage: string; name description: text; image image_icon profile: image; "
        "sound: list of sound; hitpoints movement experience level cost: integer; movetype: movetype; "
        "advances_to: list of unit_type",
        "trait ability"},
    {"unit_type/attack",
        "name description: text; type range: string; damage number strikes: integer; icon: image; sound: list of "
        "sound; specials: list of string"},
    {"trait", "id: id; name description: text", "effect"},
    {"ability", "id: id; name description: text; hook: hook", "effect"},
    {"effect", "apply_to range: string; add sub multiply divide set increase increase_total increase_damage: value"},
    {"unit", "id: id; type: unit_type; side hp x y: integer; name: text; role: string; can_recruit: boolean"},
    {"terrain", terrain},
    {"terrain_type", terrain},
    {"movetype", "id: id; name: text"},
    {"movetype/movement_costs", "*: number"},
    {"movetype/defense", "*: number"},
    {"movetype/resistance", "*: number"},
    {"weapon_special", "id: id; name description: text; hook: hook"},
    {"side",
        "id controller team color team_name flag: string; user_team_name: text; gold income income_base "
        "income_per_village village_gold heal: integer; leader: unit_type; recruit: list of unit_type; share_vision: "
        "value; fog shroud hidden: boolean",
        "unit"},
    {"map", "id: id; name: text; file: file; terrain: string"},
    {"map/start", "side x y: integer"},
    {"schedule", "id: id"},
    {"schedule/time", "id: id; name: text; lawful_bonus: number"},
    {"objectives", ""},
    {"objectives/victory", "*: value; hook: hook"},
    {"objectives/defeat", "*: value; hook: hook"},
    {"campaign", "id: id; name title description: text; start_scene first_scenario: string", "*"},
    {"item",
        "id: id; name description: text; slot: string; stackable: boolean; weight: number; image icon: image; hook: "
        "hook",
        "effect"},
    {"monster",
        "id: id; name description: text; types: list of string; hp attack defense speed accuracy evasion damage_min "
        "damage_max armor_min armor_max experience max_level: number; image: image; hook: hook",
        "ability"},
    {"monster/loot", "item: item; chance weight: number; quantity: integer"},
    {"status", "id: id; name: text; duration: integer; tick modifiers: string"},
    {"ai", "id: id"},
    {"ai/behavior", "*: value; hook: hook"},
    {"battle_move", "id: id; name: text; type target: string; power cost: number"},
    {"type_matchup", "attacker defender: string; multiplier: number"},
    {"evolution", "from into: string; level: integer"},
    {"table", "id: required id; columns list_delimiter map_delimiter: string"},
    {"dialogue", "id: id"},
    {"event", "id: id; on trigger unit: string; x y: coordinates; side: integer; once: boolean; hook: hook"},
});

/// A game may give a command a meaning of its own, so only its hooks, conditions and files are checked.
Schema commandSchema() {
    Schema command{.opaque = true};
    command.define("*", {"value"});
    for (const auto& [key, type] : {std::pair{"hook", "hook"}, {"test", "expression"}, {"text", "text"},
             {"message", "text"}, {"image", "image"}, {"portrait", "image"}, {"sound", "sound"}, {"music", "sound"}})
        command.define(key, {type});
    return command;
}

Schemas makeStandardSchemas() {
    Schemas schemas;
    for (const StandardTag& tag : standardTags) {
        const std::vector<std::string_view> path = splitWords(tag.path, "/");
        Schema& outer = schemas[std::string(path[0])];
        Schema& schema = path.size() == 1 ? outer : outer.own[std::string(path[1])];
        for (const std::string_view group : splitWords(tag.attributes, ";")) {
            for (const std::string_view name : splitWords(group.substr(0, group.find(':'))))
                schema.define(name, Rule::parse(group.substr(group.find(':') + 1)));
        }
        for (const std::string_view child : splitWords(tag.children)) schema.children.emplace_back(child);
    }
    for (const std::string_view name : splitWords(commands)) schemas["event"].own[std::string(name)] = commandSchema();
    for (const char* name : {"say", "message", "choice"}) schemas["dialogue"].own[name] = commandSchema();
    for (const char* name : {"story", "object", "role", "inventory", "turn_clock", "save"})
        schemas[name] = commandSchema();
    schemas["event"].own["hook"].define("name", {"hook"});
    // What is inside a command is read in the same way.
    schemas["*"] = commandSchema();
    return schemas;
}

} // namespace

const Schemas& standardSchemas() {
    static const Schemas schemas = makeStandardSchemas();
    return schemas;
}

} // namespace clew
