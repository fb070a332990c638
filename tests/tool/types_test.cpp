// tools/lint/types has Luau itself read the definitions. These need no Luau.

#include "core/strings.h"
#include "kits/all/all.h"
#include "support/outside.h"
#include "tool/generate/types.h"
#include "tool/testing/test_kit.h"

namespace clew::testing {
namespace {

/// The rest of the line that has `mark`.
std::string restOfLine(const std::string& text, const std::string& mark) {
    const size_t at = text.find(mark);
    return at == std::string::npos ? "" : text.substr(at + mark.size(), text.find('\n', at) - at - mark.size());
}

/// The lines of a native type in the definitions, and those of the types that it extends.
std::string declarationOf(const std::string& definitions, std::string_view type) {
    const bool extends = definitions.find(fmt::format("export type {0} = Native{0} ", type)) != std::string::npos;
    const std::string opening = fmt::format("declare extern type {}{} ", extends ? "Native" : "", type);
    const size_t begin = definitions.find(opening);
    if (begin == std::string::npos) return "";
    return definitions.substr(begin, definitions.find("\nend\n", begin) + 1 - begin) +
           (extends ? declarationOf(definitions, splitWords(restOfLine(definitions, opening))[1]) : "");
}

std::set<std::string> membersDefined(const std::string& declaration) {
    std::set<std::string> names;
    for (const std::string_view line : splitWords(declaration, "\n")) {
        if (line.find("---") != std::string_view::npos || line.find("& (") != std::string_view::npos) continue;
        if (line.starts_with("declare ")) continue;
        const std::string_view name = splitWords(line.substr(0, line.find(':')), " ").back();
        if (isPlainName(name)) names.emplace(name);
        if (name.starts_with("[\"")) names.emplace(name.substr(2, name.size() - 4));
    }
    return names;
}

TEST(Types, AgreeWithTheRuntimeAndTheReference) {
    const std::string reference = TempFolder().shell("clew reference").out;
    size_t compared = 0;
    for (const std::string kit :
        {"level", "adventure", "platformer", "rpg", "roguelike", "actors", "battle", "overworld", "board"}) {
        const auto game = gameOf({{"game.mwl", manifest("kit=" + kit)}}, {.extraKits = {&testKit()}});
        const std::map<std::string, std::string> files = typeFiles(allKits(), kit);
        const std::string& definitions = files.at(".clew/clew.d.luau");
        for (const Class& each : game->api.classes) {
            const std::string name(each.name);
            std::string type = name;
            if (name.starts_with('@'))
                type = restOfLine(files.at(".clew/modules" + name.substr(5) + ".luau"), ":: any) :: ");
            else if (each.sort == Class::Sort::Singleton)
                type = restOfLine(definitions, fmt::format("declare {}: ", name));
            else if (each.part)
                type = toUpper(name[0]) + name.substr(1) + "Thing";
            else if (declarationOf(definitions, name).empty())
                continue;
            std::set<std::string> atRunTime;
            for (const Member& member : each.members) {
                const std::string key(game->program.start.text(member.key));
                if (key.find('.') != std::string::npos || key.starts_with('_')) continue;
                atRunTime.insert(key);
                const auto isListed = [&](const char* form) {
                    return reference.find(fmt::format(fmt::runtime(form), key)) != std::string::npos;
                };
                EXPECT_TRUE(member.field ? isListed(".{}: ") || isListed("`{}: ")
                                         : isListed(".{}(") || isListed(":{}(") || isListed(".{}`"))
                    << name << '.' << key;
            }
            EXPECT_EQ(membersDefined(declarationOf(definitions, type)), atRunTime) << kit << ": " << name;
            compared += atRunTime.size();
        }
        const luawe::Program language;
        for (const auto& [name, value] : game->program.builtins())
            EXPECT_EQ(definitions.find(fmt::format("declare {}: ", name)) == std::string::npos,
                language.builtins().contains(name))
                << name;
        // Luau's new solver loads no definitions that have a function of more than eight forms.
        EXPECT_THAT(definitions, Not(::testing::ContainsRegex("(\n +& [^\n]*){8}")));
    }
    EXPECT_GT(compared, 5000);
}

TEST(Types, NameNothingThatTheyDoNotDefine) {
    for (const char* kit : {"level", "adventure", "platformer", "rpg"}) {
        const std::string definitions = typeFiles(allKits(), kit).at(".clew/clew.d.luau");
        std::set<std::string_view> defined = {"K", "T", "KindName"};
        std::set<std::string_view> named;
        for (const std::string_view line : splitWords(definitions, "\n")) {
            const std::vector<std::string_view> words = splitWords(line, " |{}()<>?,&[]=");
            if (words.empty() || words[0].starts_with("--")) continue;
            const size_t nameAt = line.starts_with("export type ") ? 2 : line.starts_with("declare extern ") ? 3 : 0;
            EXPECT_TRUE(nameAt == 0 || defined.insert(words[nameAt]).second) << line;
            for (const std::string_view word : words) {
                if (isUpper(word[0]) && !word.ends_with(':')) named.insert(word);
            }
        }
        for (const std::string_view name : named) EXPECT_TRUE(defined.contains(name)) << kit << ": " << name;
    }
}

TEST(Types, AreExact) {
    const std::string definitions = typeFiles(allKits(), "adventure").at(".clew/clew.d.luau");
    const auto typeOfMember = [&](const char* type, const char* member) {
        return restOfLine(declarationOf(definitions, type), fmt::format("    {}: ", member));
    };
    EXPECT_EQ(typeOfMember("Thing", "read color"), "Color");
    EXPECT_EQ(typeOfMember("Thing", "write color"), "ColorLike");
    EXPECT_EQ(typeOfMember("Thing", "parent"), "Thing?");
    EXPECT_EQ(typeOfMember("Thing", "read teleport"), "((self: Thing, point: PointLike) -> ())");
    EXPECT_EQ(typeOfMember("TextThing", "read text"), "string");
    EXPECT_EQ(typeOfMember("TextThing", "write text"), "TextLike");
    EXPECT_EQ(typeOfMember("ThingsGlobal", "read find"), "(name: string) -> Thing?");
    EXPECT_EQ(typeOfMember("I18nGlobal", "read verbatim"), "(words: string) -> Text");
    EXPECT_EQ(typeOfMember("Inventory", "read find"), "(self: Inventory, id: string) -> Item?");
    EXPECT_EQ(typeOfMember("AdventureModule", "read held"), "InventoryItem?");
    EXPECT_EQ(typeOfMember("AdventureModule", "read player"), "Character");
    EXPECT_THAT(definitions, HasSubstr("    sprite: SpriteThing,\n"));
}

TEST(Types, WriteAnEditorsSettingsOnlyWhereThereAreNone) {
    const TempFolder scratch;
    scratch.shell("clew new g");
    EXPECT_THAT(scratch.read("g/.vscode/launch.json"), HasSubstr(R"("test": "${relativeFile}")"));
    EXPECT_EQ(scratch.shell("clew types g").err, "");
    scratch.write("g/.vscode/launch.json", "{}");
    scratch.write("g/.vscode/settings.json", "{}");
    EXPECT_THAT(scratch.shell("clew types g").err, HasSubstr("luau-lsp.fflags.enableNewSolver"));
    EXPECT_EQ(scratch.read("g/.vscode/launch.json"), "{}");
    EXPECT_EQ(scratch.read("g/.vscode/settings.json"), "{}");
}

} // namespace
} // namespace clew::testing
