// An adventure in C++ alone. It takes the same flags as `clew run`.

#include "desktop/play.h"
#include "import/import.h"
#include "kits/adventure/adventure.h"
#include "kits/all/all.h"
#include "sim/tick.h"

namespace {

using namespace clew::adventure;
using clew::Step;
using clew::Tick;

struct Cellar {
    double kicks = 0;

    /// Any C++ function can be an action or a condition, once the kit has declared it.
    static void kick(Tick& tick) { ++tick.play.kit<Cellar>().kicks; }
    static void tally(Tick& tick) { tick.print(fmt::format("Out, after {} kicks.", tick.play.kit<Cellar>().kicks)); }

    static const clew::Type& describe() {
        static const clew::Type type = clew::record<Cellar>(
            "Cellar", "", {clew::internal("kicks", &Cellar::kicks, clew::Cosmetic)});
        return type;
    }
};

class CellarKit final : public clew::Kit {
public:
    CellarKit() : Kit({.name = "cellar", .state = &Cellar::describe()}) {}

    void declare(clew::Api& api) const override {
        api.function(clew::function<&Cellar::kick>("kick"));
        api.function(clew::function<&Cellar::tally>("tally"));
    }

    void prepare(Tick& tick) const override {
        const auto monk = define(tick, Character{.name = "monk", .speed = 140, .start = {320, 250}});
        const auto ladle = define(tick, Item{.name = "ladle", .description = {"Iron, and as long as my arm."}});
        const auto free = define(
            tick, Ending{.name = "free", .title = {"Out"}, .text = {"And only a little late for vespers."}});

        const Hotspot barrel{.name = "barrel",
            .area = Area::box(80, 130, 90, 90),
            .walkTo = {{190, 230}},
            .look = say("Something is floating in it."),
            .use = Step::when({"fished"}, say("Only brine."),
                Step::seq({Step::setFlag("fished", true), give(ladle), say("A ladle!")}))};
        const Hotspot door{.name = "door",
            .area = Area::box(460, 60, 90, 140),
            .walkTo = {{500, 215}},
            .look = say("The bar is on the other side. There is a gap under it."),
            .use = Step::seq({Step::call({tick.game.program.builtin("kick")}), say("Ow.")}),
            .useWith = {{ladle.name,
                Step::seq({say("Under, and up..."), Step::call({tick.game.program.builtin("tally")}), finish(free)})}}};
        const auto cellar = define(
            tick, Scene{.name = "cellar", .floors = {{{Area::box(0, 200, 640, 86)}}}, .hotspots = {barrel, door}});

        setUp(tick, {.scene = cellar, .player = monk, .start = say("Who shut that door?"), .walkOnClick = true});
    }
};

} // namespace

int main(int argc, char** argv) {
    const CellarKit kit;
    const auto files = clew::GameFiles::inMemory(
        {{"game.mwl", "[game]\nid=cellar\ntitle=The cellar\nkit=adventure\nwidth=640\nheight=360\n[/game]"}});
    clew::Diagnostics problems;
    const auto game = clew::importGame(files, clew::allKits(), problems, {.game = {.extraKits = {&kit}}});
    if (game) return clew::playGame(argc, argv, game);
    clew::Console().errors(problems);
    return 1;
}
