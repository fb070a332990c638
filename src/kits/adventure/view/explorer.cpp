#include "kits/adventure/view/explorer.h"

#include "sim/text/i18n.h"

namespace clew::adventure {

namespace {

struct Part {
    std::string name;
    const Type* type = nullptr;
    const void* object = nullptr;

    template <class T> [[nodiscard]] const T* as() const {
        return type == &typeOf<T>() ? static_cast<const T*>(object) : nullptr;
    }
};

/// Looks through whatever only wraps something else, and follows a handle. Its type is null for nothing.
Part unwrapped(const Definitions& definitions, Part part) {
    while (part.type) {
        const Part outer = part;
        forEachKind([&]<class T>() {
            if (const auto* handle = outer.as<Handle<T>>()) {
                part.object = definitions.find<T>(handle->name);
                part.type = part.object ? &T::describe() : nullptr;
            }
        });
        if (const Step* step = outer.as<Step>())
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
    const Field* name = part.type ? part.type->findField("name") : nullptr;
    return name && name->saved() && name->type().form == Form::String
               ? static_cast<const std::string*>(name->in(part.object))
               : nullptr;
}

/// Only those that say something.
std::vector<Part> partsOf(const Definitions& definitions, const Part& whole) {
    std::vector<Part> parts;
    const Part inner = unwrapped(definitions, whole);
    if (!inner.type || inner.as<Vec2>() || inner.as<Color>()) return parts;
    for (size_t i = 0; inner.type->form == Form::List && i < inner.type->list.size(inner.object); ++i) {
        Part& item = parts.emplace_back(
            Part{fmt::format("{}", i + 1), &inner.type->element(), inner.type->elementOf(inner.object, i)});
        if (const std::string* name = nameOfRecord(item); name && !name->empty()) item.name = *name;
        if (item.type->keyed) item = {item.name, &item.type->fields[1].type(), item.type->fields[1].in(item.object)};
    }
    for (const Field& field : inner.type->fields) {
        if (!field.saved()) continue;
        const Part part{std::string(field.name), &field.type(), field.in(inner.object)};
        const bool isEmpty = !unwrapped(definitions, part).type ||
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
    if (const auto* condition = part.as<Condition>()) return condition->holds(tick) ? "true" : "false";
    if (const auto* color = part.as<Color>()) return color->text();
    if (const auto* point = part.as<Vec2>()) return fmt::format("{}, {}", point->x, point->y);
    switch (part.type->form) {
    case Form::Bool: return part.type->readNumber(part.object) != 0 ? "true" : "false";
    case Form::Integer:
    case Form::Number: return fmt::format("{}", part.type->readNumber(part.object));
    case Form::String: return *part.as<std::string>();
    case Form::Choice: return std::string(part.type->choices[*static_cast<const u8*>(part.object)]);
    case Form::List: return fmt::format("{}", part.type->list.size(part.object));
    case Form::Ref: return std::string(tick.vm.fullTypeName(*static_cast<const Ref*>(part.object)));
    default:
        return nameOfRecord(part) && *nameOfRecord(part) != part.name ? *nameOfRecord(part)
                                                                      : std::string(part.type->name);
    }
}

} // namespace

std::vector<Finding> explore(Tick& tick, const std::vector<u32>& path) {
    const Shared<Definitions> definitions = Adventure::of(tick).definitions;
    std::vector<Part> parts = partsOf(*definitions, {"", &Definitions::describe(), &*definitions});
    for (const u32 number : path) {
        if (number < 1 || number > parts.size()) raise("there is no part {}", number);
        parts = partsOf(*definitions, Part(parts[number - 1]));
    }
    std::vector<Finding> findings;
    findings.reserve(parts.size());
    for (const Part& part : parts) {
        findings.push_back({part.name, valueOf(tick, unwrapped(*definitions, part)),
            !partsOf(*definitions, part).empty(), part.as<Step>() ? std::optional(*part.as<Step>()) : std::nullopt});
    }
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
