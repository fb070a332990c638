// The recipes of docs/architecture.md, which quotes this file.

#include "draw/atlas.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "sim/text/i18n.h"
#include "support/outside.h"
#include "tool/analysis/texts.h"
#include "ui/widget.h"

namespace clew::recipes {
namespace {

/// All of the kit's state.
struct Harbour {
    u32 ships = 0;

    static u32 dock(Tick& tick, Harbour& harbour, const Text& greeting) {
        if (harbour.ships == 3) raise("the harbour is full");
        tick.print(wordsOf(tick, greeting).text);
        return ++harbour.ships;
    }

    static const Type& describe() {
        static const Type type = record<Harbour>("harbour", "Where ships come in.",
            {field("ships", &Harbour::ships, "How many have docked.").with(ReadOnly)},
            {function<&dock>("dock", "greeting", "Takes in a ship, and gives their number.")},
            {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<Harbour>(); }});
        return type;
    }
};

struct Buoy {
    double swell = 4;

    static void draw(DrawContext& context, const Thing& thing) {
        const Vec2 bob{0, context.partOf<Buoy>(thing).swell * maths::sin(context.now())};
        context.painter.ellipse(thing.box().centre() + bob, Vec2{thing.w, thing.h} / 2, colors::white, 0);
    }

    static const Type& describe() {
        static const Type type = record<Buoy>(
            "buoy", "It bobs.", {field("swell", &Buoy::swell, "How far, in pixels.").range(0)});
        return type;
    }
};

struct Pennant : ui::Widget {
    double size = 24;

    Vec2 measure(Tick& /*tick*/, const ui::Look& /*look*/, double /*room*/) const { return {2 * size, size}; }
    void draw(DrawContext& context, const ui::Look& look) const {
        context.painter.rectangle(box, color.value_or(look.theme.accent));
    }

    static const Type& describe() {
        static const Type type = ui::widgetType<Pennant>(
            "Pennant", "A small flag.", {field("size", &Pennant::size, "Its height.").range(1)});
        return type;
    }
};

class HarbourKit final : public Kit {
public:
    HarbourKit() : Kit({.name = "harbour", .state = &Harbour::describe(), .joins = true}) {}

    void declare(Api& api) const override {
        api.singleton("@clew/harbour", Harbour::describe());
        api.kind({.type = &Buoy::describe(), .draw = Buoy::draw, .round = true});
        api.object(Pennant::describe());
        api.function(ui::maker<&Pennant::describe>("pennant"));
    }
};

std::shared_ptr<const Game> harbourGame(const std::string& script) {
    static const HarbourKit kit;
    return testing::gameOf({{"game.mwl", testing::manifest("")}, {"main.luau", script}}, {.extraKits = {&kit}});
}

TEST(Recipes, MakeAKitThatPlaysAndSaves) {
    testing::Playing playing(World(harbourGame(R"(
        local harbour = require("@clew/harbour")
        local buoy = things.new("buoy", { swell = 9 })
        local flag = pennant({ size = 10 })
        while true do
            wait()
            print(harbour.dock("Ahoy"), buoy.swell, flag.box.w)
        end)"),
        {}));
    playing.run(2);
    playing.world = load(playing.world.game, save(playing.world)).world;
    playing.run(3);
    EXPECT_EQ(playing.printed, "Ahoy\n1\t9\t20\nAhoy\n2\t9\t20\nAhoy\n3\t9\t20\n");
    EXPECT_THAT(playing.errors, ::testing::HasSubstr("the harbour is full"));
}

TEST(Recipes, HaveTheirTextsFoundForTranslation) {
    std::vector<std::string> found;
    for (const FoundText& each : findTexts(*harbourGame(R"(
            local port = require("@clew/harbour")
            local greeting = "Welcome home"
            port.dock(if port.ships == 0 then "Ahoy" else greeting)
            pennant({ "Fair winds", name = "not a text" })
            print("not a text either"))")))
        found.push_back(each.text.source);
    EXPECT_THAT(found, ::testing::ElementsAre("Welcome home", "Ahoy", "Fair winds"));
}

} // namespace
} // namespace clew::recipes
