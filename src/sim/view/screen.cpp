#include "sim/view/screen.h"

#include "sim/actions/tween.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"
#include "sim/view/effects.h"

#include <algorithm>

namespace clew {
namespace {

double screenWidth(Tick& tick) { return tick.game.screenSize().x; }
double screenHeight(Tick& tick) { return tick.game.screenSize().y; }
std::optional<Name> screenShader(Screen& screen) { return screen.shader; }
void setScreenShader(Tick& tick, Screen& screen, std::optional<Name> shader) {
    screen.shader = checkedShader(tick, shader);
}
void setScreenUniforms(Screen& screen, TableRef uniforms) { screen.uniforms = uniforms; }

TableRef screenUniforms(Tick& tick, Screen& screen) {
    if (screen.uniforms.isNil()) screen.uniforms = {tick.memory.table()};
    return screen.uniforms;
}

Id<Layer> layerNamed(Tick& tick, const std::string& name, std::optional<TableRef> properties) {
    std::vector<Layer>& layers = tick.play.screen.layers;
    const auto index = static_cast<u32>(std::ranges::find(layers, name, &Layer::name) - layers.begin());
    if (index == Screen::layerLimit) raise("there are {} layers, which is the limit", index);
    Layer layer = index < layers.size() ? layers[index] : Layer();
    if (properties) fromScript(tick, Layer::describe(), &layer, *properties);
    checkEffects(tick.play, layer.effects);
    layer.name = name;
    layers.resize(std::max<size_t>(layers.size(), index + 1));
    layers[index] = layer;
    return {{index, 1}};
}

Id<Task> fadeTo(Tick& tick, double fade, std::optional<double> seconds) {
    const TableRef goals{tick.memory.table()};
    tick.memory.set(goals, "fade", Value::number(fade));
    return startTween(tick, tick.api.handleOf(Screen::describe()), goals, seconds.value_or(0.5), {}, {});
}

Id<Task> fadeOut(Tick& tick, std::optional<double> seconds, std::optional<Color> color) {
    tick.play.screen.fadeColor = color.value_or(colors::black);
    return fadeTo(tick, 1, seconds);
}

Id<Task> fadeIn(Tick& tick, std::optional<double> seconds) {
    if (tick.play.screen.fade == 0) tick.play.screen.fade = 1;
    return fadeTo(tick, 0, seconds);
}

} // namespace

u64 Screen::visibleLayers(bool inWorld, bool onScreen) const {
    u64 bits = 0;
    for (size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].visible && (layers[i].onScreen ? onScreen : inWorld)) bits |= u64{1} << i;
    }
    return bits;
}

u8 Screen::findLayer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &Layer::name);
    if (found != layers.end()) return static_cast<u8>(found - layers.begin());
    std::vector<std::string_view> names;
    names.reserve(layers.size());
    for (const Layer& layer : layers) names.push_back(layer.name);
    raise("there is no layer '{:.64}' until screen.layer makes it{}", name, suggestion(name, names));
}

Name checkedShader(const Tick& tick, std::optional<Name> shader) {
    const Content& content = tick.game.content;
    if (shader && !content.has(AssetKind::Shader, tick.memory.text(*shader)))
        raise("{}", content.missing(AssetKind::Shader, tick.memory.text(*shader)));
    return shader.value_or(Name());
}

const Type& describe(CursorMode /*tag*/) {
    static const Type type = choice<CursorMode>("CursorMode",
        "A captured cursor is hidden, cannot leave the window, and gives input.motion without end.",
        {"visible", "hidden", "captured"});
    return type;
}

const Type& Layer::describe() {
    static const Type type = record<Layer>("Layer",
        "A sheet of things that is drawn wholly behind or in front of another.",
        {
            field("name", &Layer::name, "What a thing's `layer` calls it.").with(ReadOnly),
            field("depth", &Layer::depth, "Higher is in front. The world is at 0 and the HUD at 100."),
            field("parallax", &Layer::parallax, "The share of the camera's movement that it follows."),
            field("sortByY", &Layer::sortByY, "Whether, among things of one depth, the lower is in front."),
            field("onScreen", &Layer::onScreen,
                "Whether it ignores the camera and is measured from the screen's top left corner."),
            field("visible", &Layer::visible, "Whether it is drawn. A viewport that names it draws it regardless."),
            field("lit", &Layer::lit, "Whether lights and `screen.ambient` fall on it. On the screen they never do."),
            effectsField<Layer>(),
        },
        {tweenMethod()}, {.locate = [](void* context, RawId id) -> void* {
            std::vector<Layer>& layers = Tick::from(context).play.screen.layers;
            return id.index < layers.size() ? &layers[id.index] : nullptr;
        }});
    return type;
}

const Type& Screen::describe() {
    static const Type type = record<Screen>("screen",
        "The picture as a whole. It is measured in the world's units, from its top left corner.",
        {
            computed<&screenWidth>("width", "From the manifest."),
            computed<&screenHeight>("height", "From the manifest."),
            field("background", &Screen::background, "The colour behind everything."),
            field("tint", &Screen::tint, "Multiplies everything."),
            field("fade", &Screen::fade, "How fully `fadeColor` covers everything but the widgets.").range(0, 1),
            field("fadeColor", &Screen::fadeColor, "Default: black."),
            computed<&screenShader>("shader", "A .frag file that works out the final pixels.")
                .setBy(function<&setScreenShader>("shader", "value")),
            computed<&screenUniforms>("uniforms", "Values for that shader, by name.")
                .setBy(function<&setScreenUniforms>("uniforms", "value")),
            effectsField<Screen>(),
            field("ambient", &Screen::ambient, "The light on the world where no other falls; white by default."),
            field("cursor", &Screen::cursor, "What the mouse's cursor does."),
            internal("shaderName", &Screen::shader),
            internal("uniformTable", &Screen::uniforms),
            internal("layers", &Screen::layers, Unmerged),
        },
        {
            function<&layerNamed>("layer", "name, properties",
                "The layer of that name, which is made if need be and given the properties."),
            function<&fadeOut>("fadeOut", "seconds, color", "Tweens `fade` to 1, in half a second by default."),
            function<&fadeIn>("fadeIn", "seconds", "Tweens `fade` to 0, from 1 if it is at 0."),
            tweenMethod(),
        },
        {.check =
                [](const void* self) {
                    if (static_cast<const Screen*>(self)->layers.size() > layerLimit) raise("it has too many layers");
                },
            .locate = locateInPlay<&Play::screen>});
    return type;
}

} // namespace clew
