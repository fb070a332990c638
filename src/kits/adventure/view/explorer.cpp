#include "kits/adventure/view/explorer.h"

#include "sim/text/i18n.h"
#include "ui/interface.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

struct Part {
    std::string name;
    const Type* type = nullptr;
    const void* object = nullptr;
    Value value; ///< Of a script's, for which `type` is that of a Ref.

    template <class T> [[nodiscard]] const T* as() const {
        return type == &typeOf<T>() ? static_cast<const T*>(object) : nullptr;
    }
};

/// All that can be explored. These are copies, since a condition that is shown runs scripts.
struct Sources {
    Tick& tick;
    Shared<Definitions> definitions = Adventure::of(tick).definitions;
    std::vector<Stage> stages = tick.play.stages.defined;
    std::vector<Achievement> achievements = tick.play.achievements.defined;
    std::vector<Ref> widgets = tick.play.kit<ui::Interface>().roots;
    std::vector<ui::Theme> themes;
    State state = tick.play.state;
};

template <class T> Part partOf(const char* name, const T& object) { return {name, &typeOf<T>(), &object}; }

/// Looks through whatever only wraps something else, and follows a handle. Its type is null for nothing.
Part unwrapped(const Sources& sources, Part part) {
    while (part.type) {
        const Part outer = part;
        forEachKind([&]<class T>() {
            if (const auto* handle = outer.as<Handle<T>>()) {
                part.object = sources.definitions->find<T>(handle->name);
                part.type = part.object ? &T::describe() : nullptr;
            }
        });
        if (outer.type->form == Form::Ref && outer.object)
            part = {part.name, &typeOf<Ref>(), nullptr, *static_cast<const Ref*>(outer.object)};
        if (const Objects::Object* object = part.type && part.type->form == Form::Ref
                                                ? sources.tick.play.objects.find(part.value)
                                                : nullptr)
            part = {part.name, object->value.type(), object->value.data()};
        else if (const Step* step = outer.as<Step>())
            part = {part.name, step->any.type(), step->any.data()};
        else if (outer.type->form == Form::List && outer.type->list.optional &&
                 outer.type->list.size(outer.object) == 0)
            part.type = nullptr;
        else if (outer.type->form == Form::List && outer.type->list.optional)
            part = {part.name, &outer.type->element(), outer.type->elementOf(outer.object, 0)};
        if (part.type == outer.type) break;
    }
    return part;
}

const std::string* nameOfRecord(const Part& part) {
    const Field* name = part.type ? part.type->findField(part.as<ui::Theme>() ? "id" : "name") : nullptr;
    return name && name->saved() && name->type().form == Form::String
               ? static_cast<const std::string*>(name->in(part.object))
               : nullptr;
}

std::string wordsFor(Tick& tick, Value value) {
    if (value.isHandle() || (value.isObject() && !value.is(luawe::Tag::String)) || value.isFunction())
        return std::string(tick.vm.fullTypeName(value));
    std::string words;
    tick.vm.appendText(words, value);
    return words;
}

/// Only those that say something.
std::vector<Part> partsOf(const Sources& sources, const Part& whole) {
    std::vector<Part> parts;
    const Part inner = unwrapped(sources, whole);
    if (!inner.type || inner.as<Vec2>() || inner.as<Color>()) return parts;
    if (inner.value.is(luawe::Tag::Table)) {
        sources.tick.memory.forEach(inner.value, [&](Value key, Value item) {
            parts.push_back({wordsFor(sources.tick, key), &typeOf<Ref>(), nullptr, item});
        });
    }
    for (size_t i = 0; inner.type->form == Form::List && i < inner.type->list.size(inner.object); ++i) {
        Part& item = parts.emplace_back(
            Part{fmt::format("{}", i + 1), &inner.type->element(), inner.type->elementOf(inner.object, i)});
        if (const std::string* name = nameOfRecord(unwrapped(sources, item)); name && !name->empty()) item.name = *name;
        if (item.type->keyed) item = {item.name, &item.type->fields[1].type(), item.type->fields[1].in(item.object)};
    }
    for (const Field& field : inner.type->fields) {
        if (!field.saved()) continue;
        const Part part{std::string(field.name), &field.type(), field.in(inner.object)};
        const bool isEmpty = !unwrapped(sources, part).type ||
                             (part.type->form == Form::List && part.type->list.size(part.object) == 0) ||
                             (part.as<std::string>() && part.as<std::string>()->empty()) ||
                             (part.as<Text>() && part.as<Text>()->empty()) ||
                             (part.as<Condition>() && part.as<Condition>()->isEmpty()) ||
                             (part.type->form == Form::Ref && static_cast<const Ref*>(part.object)->isNil());
        if (!isEmpty) parts.push_back(part);
    }
    return parts;
}

std::string valueOf(Tick& tick, const Part& part) {
    if (!part.type) return "";
    if (const auto* text = part.as<Text>()) return wordsOf(tick, *text).text;
    if (const auto* color = part.as<Color>()) return color->text();
    if (const auto* point = part.as<Vec2>()) return fmt::format("{}, {}", point->x, point->y);
    switch (part.type->form) {
    case Form::Bool: return part.type->readNumber(part.object) != 0 ? "true" : "false";
    case Form::Integer:
    case Form::Number: return fmt::format("{}", part.type->readNumber(part.object));
    case Form::String: return *part.as<std::string>();
    case Form::Choice: return std::string(part.type->choices[*static_cast<const u8*>(part.object)]);
    case Form::List: return fmt::format("{}", part.type->list.size(part.object));
    case Form::Ref: return wordsFor(tick, part.value);
    default:
        return nameOfRecord(part) && *nameOfRecord(part) != part.name ? *nameOfRecord(part)
                                                                      : std::string(part.type->name);
    }
}

} // namespace

std::vector<Finding> explore(Tick& tick, const std::vector<u32>& path) {
    Sources sources{tick};
    for (const ui::Theme* each : ui::themesOf(tick.world)) sources.themes.push_back(*each);
    std::vector<Part> parts = partsOf(sources, partOf("", *sources.definitions));
    parts.insert(parts.end(),
        {partOf("stages", sources.stages), partOf("achievements", sources.achievements),
            partOf("widgets", sources.widgets), partOf("themes", sources.themes), partOf("state", sources.state)});
    for (const u32 number : path) {
        if (number < 1 || number > parts.size()) raise("there is no part {}", number);
        parts = partsOf(sources, Part(parts[number - 1]));
    }
    std::vector<Finding> findings;
    std::vector<std::pair<size_t, Condition>> conditions;
    for (const Part& part : parts) {
        const Part inner = unwrapped(sources, part);
        if (const auto* condition = inner.as<Condition>()) conditions.emplace_back(findings.size(), *condition);
        findings.push_back({part.name, valueOf(tick, inner), !partsOf(sources, part).empty(),
            part.as<Step>() ? std::optional(*part.as<Step>()) : std::nullopt});
    }
    // A script may change the widgets and the tables that the parts point into, so these come last.
    for (const auto& [at, condition] : conditions) findings[at].value = condition.holds(tick) ? "true" : "false";
    return findings;
}

const Type& Finding::describe() {
    static const Type type = record<Finding>("Finding", "One part of what an adventure declares.",
        {
            field("name", &Finding::name, "Of a field, or of an item in a list."),
            field("value", &Finding::value, "What it is now, in a few words."),
            field("opens", &Finding::opens, "Whether it has parts."),
            field("action", &Finding::action, "If it is one."),
        });
    return type;
}

} // namespace clew::adventure
