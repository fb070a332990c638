#include "kits/rpg/stage.h"

#include "kits/rpg/walking.h"
#include "rules/rule.h"
#include "sim/kinds/sprite.h"

namespace clew::rpg {
namespace {

// As shares of the screen.
constexpr std::array slotCentres = {0.12, 0.28, 0.5, 0.72, 0.88};
constexpr double figureHeight = 0.7;
constexpr double feet = 0.92;

constexpr double dimming = 0.45;
constexpr double backdropFade = 0.4;
constexpr double figureFade = 0.25;

Thing& addFigure(Tick& tick, const std::string& character, std::string_view image) {
    std::vector<Layer>& layers = tick.play.screen.layers;
    if (!rules::findBy(layers, &Layer::name, "stage") && layers.size() < Screen::layerLimit)
        layers.push_back({.name = "stage", .depth = 50, .onScreen = true});
    const u8 layer = tick.play.screen.findLayer("stage");
    const Within within(tick, rootScope, {});
    const Id<Thing> sprite = makeSprite(tick);
    Rpg::of(tick).figures.push_back({character, sprite});
    showImage(tick, sprite, image, 0);
    Thing& thing = tick.thing(sprite);
    thing.layer = layer;
    thing.alpha = 0;
    thing.x = tick.game.screenSize().x / 2;
    return thing;
}

} // namespace

void setBackdrop(Tick& tick, const std::string& image) {
    for (Figure& figure : Rpg::of(tick).figures) figure.leaving |= figure.character.empty();
    if (image.empty()) return;
    Thing& thing = addFigure(tick, "", image);
    const Vec2 screen = tick.game.screenSize();
    thing.scaleX = thing.scaleY = maths::max(screen.x / thing.w, screen.y / thing.h);
    thing.originY = 0.5;
    thing.y = screen.y / 2;
    thing.depth = -1;
}

void showFigure(Tick& tick, const std::string& character, std::optional<Slot> slot, const std::string& expression) {
    const Vec2 screen = tick.game.screenSize();
    if (!figureOf(tick, character)) {
        const std::string& image = rules::definitionOf<Character>(tick, character).image.name;
        if (image.empty()) raise("'{}' has no image to show", character);
        Thing& thing = addFigure(tick, character, image);
        thing.scaleX = thing.scaleY = screen.y * figureHeight / thing.h;
        thing.y = screen.y * feet;
    }
    if (slot) tick.thing(figureOf(tick, character)).x = screen.x * slotCentres[static_cast<size_t>(*slot)];
    setExpression(tick, character, expression);
}

void hideFigure(Tick& tick, const std::string& character) {
    if (!character.empty()) rules::definitionOf<Character>(tick, character);
    for (Figure& figure : Rpg::of(tick).figures)
        figure.leaving |= !figure.character.empty() && (character.empty() || figure.character == character);
}

Id<Thing> figureOf(Tick& tick, const std::string& character) {
    for (const Figure& figure : Rpg::of(tick).figures) {
        if (!character.empty() && figure.character == character && !figure.leaving &&
            tick.play.things.pool.find(figure.sprite))
            return figure.sprite;
    }
    return {};
}

void setExpression(Tick& tick, const std::string& character, const std::string& expression) {
    if (expression.empty()) return;
    const u32 frame = rules::definitionOf<Character>(tick, character).frameOf(expression);
    if (const Id<Thing> sprite = figureOf(tick, character))
        showFrame(
            tick, sprite, tick.game.content.find(AssetKind::Image, tick.memory.text(tick.thing(sprite).image)), frame);
}

void spotlight(Tick& tick, const std::string& character) {
    const Id<Thing> lit = figureOf(tick, character);
    for (const Figure& figure : Rpg::of(tick).figures) {
        if (Thing* thing = tick.play.things.pool.find(figure.sprite); thing && !figure.character.empty())
            thing->color = colors::white.mixed(colors::black, lit && figure.sprite != lit ? dimming : 0);
    }
}

bool fadeStage(Tick& tick, double seconds) {
    std::vector<Figure>& figures = Rpg::of(tick).figures;
    // The cover of the backdrops that are later, and so in front. An old one stays whole until a new one hides it.
    std::optional<double> cover;
    bool over = true;
    for (size_t i = figures.size(); i-- > 0;) {
        const bool isBackdrop = figures[i].character.empty();
        const bool leaving = figures[i].leaving;
        Thing* thing = tick.play.things.pool.find(figures[i].sprite);
        if (thing) {
            const double change = seconds / (isBackdrop ? backdropFade : figureFade) * (1 + 1e-9);
            if (isBackdrop && leaving && cover)
                thing->alpha = *cover < 1 ? thing->alpha : 0;
            else
                thing->alpha = maths::clamp(thing->alpha + (leaving ? -change : change), 0, 1);
            if (isBackdrop && !leaving) cover = thing->alpha;
            over &= thing->alpha == (leaving ? 0 : 1);
        }
        if (thing && (!leaving || thing->alpha > 0)) continue;
        removeThing(tick, figures[i].sprite);
        figures.erase(figures.begin() + static_cast<ptrdiff_t>(i));
    }
    return over;
}

const Type& describe(Slot /*tag*/) {
    static const Type type = choice<Slot>(
        "StageSlot", "Where a figure stands.", {"farLeft", "left", "center", "right", "farRight"});
    return type;
}

const Type& Figure::describe() {
    static const Type type = record<Figure>("Figure", "",
        {internal("character", &Figure::character), internal("sprite", &Figure::sprite),
            internal("leaving", &Figure::leaving)});
    return type;
}

} // namespace clew::rpg
