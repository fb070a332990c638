// Texts that a script put together in play.

#include "support/updating.h"

namespace clew::testing {
namespace {

/// `play` runs at one second, and makes the label `label`.
std::string labelAfter(const std::string& boot, const std::string& play) {
    return Updating(fmt::format("{}\nwait(1)\n{}\nwait(2)\nprint(label.text)", boot, play)).next();
}

TEST(Phrases, AShownPriceFollowsThePriceHoweverItWasWritten) {
    for (const char* text : {"'Relic ' .. item.price .. 'g'", "`Relic {item.price}g`", "`Relic {PRICES.relic}g`",
             "string.format('Relic %dg', item.price)", "('Relic %.0fg'):format(RELIC)",
             "'Relic ' .. tostring(RELIC + 0) .. 'g'", "i18n.t('Relic {price}g', { price = item.price })",
             "i18n.t('Relic {item.price}g', { item = item })"}) {
        EXPECT_EQ(labelAfter("local PRICES, RELIC = { relic = <<45|60>> }, <<45|60>>",
                      fmt::format("local function shop() local item = {{ price = PRICES.relic }}\n"
                                  "return ui.button({{ text = {}, pressed = function() print(item) end }}) end\n"
                                  "local label = shop() task.every(9, function() print(shop) end)",
                          text)),
            "Relic 60g\n")
            << text;
    }
}

TEST(Phrases, EditedWordsAreShownAroundTheValuesThatPlayGave) {
    EXPECT_EQ(labelAfter(R"(local waves = { 1, 2, <<|3>> }
        local function hud(lives, wave) return `<<Lifes|Lives:>> {lives}  Wave {wave}/{#waves}` end)",
                  "local label = things.new('text', { text = hud(7, 2) }) task.every(9, hud)"),
        "Lives: 7  Wave 2/3\n");
}

TEST(Phrases, AMenusRowsFollowTheirDefinitions) {
    EXPECT_EQ(
        Updating(R"(local crops = { { name = "<<Carot|Carrot>>", cost = <<5|8>> }, { name = "Big leek", cost = 5 } }
        local function rowsOf()
            local rows = {}
            for i, def in crops do
                rows[i] = { def.name .. " " .. def.cost, value = def.cost, body = `Buy {def.name}`, run = function() print(def) end }
            end
            return rows
        end
        wait(1) local rows = rowsOf() ui.menu({ items = rows })
        wait(2) for _, row in rows do print(row[1], row.value, row.body) end)")
            .next(),
        "Carrot 8\t8\tBuy Carrot\nBig leek 5\t5\tBuy Big leek\n");
}

TEST(Phrases, OneFollowsATagOfData) {
    Updating game({{"items.mwl", "[item]\nid=axe\nname=<<Ax|Axe>>\n[/item]"},
                      {"main.luau", R"(local function tag(item) return ui.label(`{item.name} for sale`) end
            wait(1) local label = tag(data.item.axe) wait(2) print(label.text))"}},
        150);
    EXPECT_EQ(game.next(), "Axe for sale\n");
}

TEST(Phrases, OneStaysIfItCouldHaveComeFromSomethingThatHasNotChanged) {
    const std::string boot = "local items = { { price = <<45|60>> }, { price = 45 } }\n";
    EXPECT_EQ(labelAfter(boot + "local function tag(item) return ui.label(`Cost {item.price}`) end",
                  "local label = tag(items[2]) task.every(9, function() print(items) end)"),
        "Cost 45\n");
    EXPECT_EQ(labelAfter("local PRICE = <<45|60>> local function tag() return `Cost {PRICE}` end",
                  "local function paid(sum) return `Cost {sum}` end local label = ui.label(paid(45))"),
        "Cost 45\n");
    EXPECT_EQ(labelAfter("local PRICE = <<45|60>>",
                  "local function tag() local price = PRICE return `Cost {price}` end local label = ui.label(tag())"),
        "Cost 45\n");
}

TEST(Phrases, OneThatTheMergeHasChangedIsNotChangedAgain) {
    EXPECT_EQ(labelAfter(R"(local a, b = { price = <<45|60>> }, { price = <<60|70>> }
        local function tag(item) return ui.label(`Cost {item.price}`) end
        local label = tag(a))",
                  "task.every(9, function() print(a, b) end)"),
        "Cost 60\n");
}

TEST(Phrases, ATextThatOnlyLooksLikeOneStays) {
    EXPECT_EQ(labelAfter("local function team(n) return `<<Team|Squad>> {n}` end",
                  "local label = ui.label(table.concat({ 'Team', 'Rocket' }, ' '))"),
        "Team Rocket\n");
    EXPECT_EQ(
        labelAfter("local player = { gold = <<50|80>> } local function loot(chest) return `Found {chest.gold}` end",
            "local label = ui.label(loot({ gold = 50 })) task.every(9, function() print(player) end)"),
        "Found 50\n");
}

TEST(Phrases, NewWordsAreNeverPutWithAValueThatTheyAreNotFor) {
    for (const char* text : {"<<`{lives} lives`|`{score} points`>>",
             "<<`{lives} lives`|if lives == 1 then `{lives} life` else `{lives} lives left`>>"}) {
        EXPECT_EQ(labelAfter(fmt::format("local function hud(lives, score) return {} end", text),
                      "local label = ui.label(hud(3, 1200))"),
            "3 lives\n");
    }
}

TEST(Phrases, APlayersOwnWordsStay) {
    EXPECT_EQ(labelAfter("local N = <<1|2>> local function tag() return `Hero {N}` end",
                  "local label = ui.label({ text = i18n.verbatim('He' .. string.rep('ro 1', 1)) })"),
        "Hero 1\n");
}

} // namespace
} // namespace clew::testing
