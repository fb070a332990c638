// Widgets that play made.

#include "support/updating.h"

namespace clew::testing {
namespace {

/// `play` runs at one second, and makes the widget `hud`.
std::string childrenAfter(const std::string& boot, const std::string& play, const std::string& then = "") {
    return Updating(fmt::format(R"(local function show(widget)
            local parts = {{}}
            for i, child in widget.children do parts[i] = show(child) end
            return if #parts > 0 then "[" .. table.concat(parts, " ") .. "]" else widget.text
        end
        {}
        wait(1) {}
        wait(2) print(show(hud)) {})",
                        boot, play, then))
        .next();
}

TEST(WidgetsOfPlay, ARowGainsLosesAndReordersItsButtons) {
    const auto rowOf = [](const char* buttons) {
        return childrenAfter(
            fmt::format("local function build(n) return ui.row({{ x = 8, {} }}) end", buttons), "local hud = build(2)");
    };
    EXPECT_EQ(rowOf("ui.label(`Day {n}`), <<|ui.button('Shop'),>> ui.button('Map')"), "[Day 2 Shop Map]\n");
    EXPECT_EQ(rowOf("ui.button('Bag'), <<ui.button('Cheat'),|>> ui.button('Map')"), "[Bag Map]\n");
    EXPECT_EQ(rowOf("<<ui.button('Bag'), ui.button('Map')|ui.button('Map'), ui.button('Bag')>>"), "[Map Bag]\n");
}

TEST(WidgetsOfPlay, ARewordedButtonIsTheSameButton) {
    EXPECT_EQ(
        childrenAfter("local function ask() return ui.row({ ui.label('Ready?'), ui.button('<<OK|Continue>>') }) end",
            "local hud = ask() local button = hud.children[2] button.enabled = false",
            "print(hud.children[2] == button, button.enabled)"),
        "[Ready? Continue]\ntrue\tfalse\n");
}

TEST(WidgetsOfPlay, ASwitchNeverTakesTheWordsOfAnother) {
    EXPECT_EQ(childrenAfter(
                  "local function ask() return ui.row({ ui.toggle('Music'), ui.toggle('<<Blood|Permadeath>>') }) end",
                  "local hud = ask()"),
        "[Music Blood]\n");
    EXPECT_EQ(childrenAfter(R"(local function build() return ui.row({
            ui.column({ ui.label("Audio"), ui.label("Music"), <<ui.toggle({ "Subtitles", name = "subs" })|>> }),
            ui.column({ ui.label("Video"), ui.label("Bloom"), <<|ui.toggle({ "Subtitles", name = "subs" })>> }) }) end)",
                  "local hud = build()"),
        "[[Audio Music Subtitles] [Video Bloom]]\n");
}

TEST(WidgetsOfPlay, OneThatIsMovedOrWrappedIsNeitherLostNorMadeAgain) {
    for (const char* body :
        {"local row = ui.row({ ui.label('Name'), <<ui.entry('You')|ui.panel({ ui.entry('You') })>> })",
            "local row = ui.row({ ui.label('Name')<<, ui.entry('You') })| }) row:add(ui.entry('You'))>>"}) {
        EXPECT_EQ(childrenAfter(fmt::format("local function build() {} return row end", body),
                      "local hud = build() hud.children[2].value = 'Zed'", "print(hud.children[2].value)"),
            "[Name You]\nZed\n")
            << body;
    }
}

TEST(WidgetsOfPlay, ANewChildHasTheLocalsOfTheCallThatMadeItsParent) {
    EXPECT_EQ(
        childrenAfter(R"(local function card(unit)
            return ui.column({
                ui.label({ update = function(it) it.text = unit.name end }),
                ui.row({ ui.label("HP"), <<|ui.label({ update = function(it) it.text = unit.hp end })>> }),
            })
        end)",
            "local hud = ui.row({}) hud:add(card({ name = 'Ann', hp = 3 })) hud:add(card({ name = 'Bo', hp = 5 }))"),
        "[[Ann [HP 3]] [Bo [HP 5]]]\n");
}

TEST(WidgetsOfPlay, WhatPlayChangedOrAddedStaysAndAHelperMakesTheNewChild) {
    EXPECT_EQ(childrenAfter(R"(local function button(text) return ui.button({ text, name = text }) end
        local function build()
            local gold = ui.label({ "0", update = function() end })
            return ui.row({ gold, <<|button("Shop"),>> button("Bag") })
        end)",
                  "local hud = build() hud.children[1].text = '7' hud:add(ui.label('Poisoned'))"),
        "[7 Shop Bag Poisoned]\n");
}

TEST(WidgetsOfPlay, ANewChildEndsWithItsParentsScope) {
    EXPECT_EQ(
        childrenAfter("local function build() return ui.row({ ui.label('A'), <<|ui.label({ 'B', name = 'b' })>> }) end",
            "local scope, hud = Scope.new() scope:spawn(function() hud = build() end)",
            "print(ui.find('b') ~= nil) scope:close() wait() print(ui.find('b'))"),
        "[A B]\ntrue\nnil\n");
}

TEST(WidgetsOfPlay, OneIsNotTakenForAnotherThatLooksTheSame) {
    EXPECT_EQ(
        childrenAfter(
            R"(local function ask() return ui.row({ ui.button("Yes"), ui.button("No"), <<|ui.button("Later")>> }) end
        local function quit() return ui.row({ ui.button("Yes"), ui.button("No") }) end)",
            "local hud = quit()"),
        "[Yes No]\n");
}

TEST(WidgetsOfPlay, WhatPlayWrappedItInIsNotTakenForIt) {
    EXPECT_EQ(
        childrenAfter(
            R"(local function build() return ui.row({ ui.label({ "A", update = function() end }), <<|ui.label("B")>> }) end)",
            "local hud = ui.panel({}) hud:add(build())"),
        "[[A B]]\n");
}

TEST(WidgetsOfPlay, OneThatWouldNeedALocalThatIsGoneStaysWhole) {
    EXPECT_EQ(childrenAfter(R"(local function build(who)
            return ui.row({ ui.label("Name"), ui.label("?"), <<|ui.label({ "Hi", name = "stray" }), ui.label(who)>> })
        end)",
                  "local hud = build('Ann')", "print(ui.find('stray'))"),
        "[Name ?]\nnil\n");
}

TEST(WidgetsOfPlay, OneThatTheBootMadeIsMergedOnlyOnce) {
    EXPECT_EQ(
        childrenAfter(
            R"(local function build() return ui.row({ ui.label({ "A", update = function() end }), <<|ui.label("B")>> }) end
        local hud = build())",
            ""),
        "[A B]\n");
}

} // namespace
} // namespace clew::testing
