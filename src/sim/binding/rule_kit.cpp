#include "sim/binding/rule_kit.h"

#include "core/describe/footprint.h"
#include "sim/binding/convert.h"

namespace clew {
namespace {

/// `value` is an id, a list of them, or a map that has them as its keys.
void checkIds(Tick& tick, const Type& wanted, const Type& type, const void* value) {
    if (type.form == Form::List) {
        for (size_t i = 0; i < type.list.size(value); ++i)
            checkIds(tick, wanted, type.element(), type.elementOf(value, i));
    } else if (const auto& id = *static_cast<const std::string*>(type.keyed ? type.fields[0].in(value) : value);
        !id.empty()) {
        tick.definition(wanted, id);
    }
}

Place placeOfTag(const Content& content, std::string_view name, size_t position) {
    for (const Tag& tag : content.kitTags) {
        if (tag.name == name && position-- == 0) return tag.place;
    }
    return content.manifest.place;
}

[[noreturn]] void raiseRepeated(const Type& type, std::string_view id) {
    raise("the {} '{:.64}' is defined already", type.name, id);
}

} // namespace

void checkMentions(Tick& tick, const Type& type, const void* object) {
    if (type.form == Form::List) {
        for (size_t i = 0; i < type.list.size(object); ++i)
            checkMentions(tick, type.element(), type.elementOf(object, i));
    }
    for (const Field& field : type.fields) {
        if (!field.saved()) continue;
        const void* at = field.in(object);
        if (field.names) checkIds(tick, field.names(), field.type(), at);
        if (field.type().form != Form::String) {
            checkMentions(tick, field.type(), at);
            continue;
        }
        const auto& text = *static_cast<const std::string*>(at);
        if (text.empty() && field.has(Required)) raise("a {} needs its '{}'", type.name, field.name);
        if (!text.empty() && field.has(NamesImage) && !tick.game.content.has(AssetKind::Image, text))
            raise("{}", tick.game.content.missing(AssetKind::Image, text));
    }
    if (type.checkIn) type.checkIn(tick, object);
}

void checkDefinitions(Tick& tick, const Type& type, const void* content, Diagnostics& problems) {
    for (const Field& field : type.fields) {
        const Type& list = field.type();
        if (list.form != Form::List) continue;
        const Type& element = list.element();
        for (size_t i = 0; i < list.list.size(field.in(content)); ++i) {
            const void* each = list.elementOf(field.in(content), i);
            std::optional<std::string> why = errorOf([&] {
                const std::optional<std::string_view> id = idOfDefinition(element, each);
                if (id && tick.findDefinition(element, *id) != each) raiseRepeated(element, *id);
                checkMentions(tick, element, each);
            });
            if (why) problems.push_back(placeOfTag(tick.game.content, field.name, i).problem(std::move(*why)));
        }
    }
}

void addDefinitions(Tick& tick, const Type& type, void* added, const void* more) {
    std::vector<std::pair<const Field*, size_t>> before;
    try {
        for (const Field& field : type.fields) {
            const Type& list = field.type();
            if (list.form != Form::List) continue;
            const Type& element = list.element();
            const size_t first = before.emplace_back(&field, list.list.size(field.in(added))).second;
            for (size_t i = 0; i < list.list.size(field.in(more)); ++i) {
                const void* each = list.elementOf(field.in(more), i);
                const std::optional<std::string_view> id = idOfDefinition(element, each);
                if (id && id->empty()) raise("a {} needs its 'id'", element.name);
                if (id && tick.findDefinition(element, *id)) raiseRepeated(element, *id);
                // The collector never frees these, so they are paid for in work.
                tick.spend(element.size + ownedBytes(element, each) + first);
                list.list.resize(field.in(added), first + i + 1);
                element.assign(list.elementOf(field.in(added), first + i), each);
            }
        }
        checkMentions(tick, type, more);
    } catch (...) {
        for (const auto& [field, size] : before) field->type().list.resize(field->in(added), size);
        throw;
    }
}

} // namespace clew
