#include "content/mwl/read_tag.h"

#include "core/describe.h"
#include "core/describe/notation.h"

#include <algorithm>

namespace clew {
namespace {

template <class T> T* fieldOfType(const Type& type, void* object) {
    const auto found = std::ranges::find(type.fields, &typeOf<T>, &Field::type);
    return found == type.fields.end() ? nullptr : static_cast<T*>(found->in(object));
}

/// The names that may be written as attributes, or else those that may be written as tags.
std::vector<std::string_view> writableNames(const Type& type, bool attributes) {
    std::vector<std::string_view> names;
    for (const Field& field : type.fields) {
        if (!field.has(Internal | ReadOnly) && hasNotation(field.type()) == attributes) names.push_back(field.name);
    }
    return names;
}

void checkAssets(const Type& type, const void* object, const Content& content) {
    if (type.form == Form::List) {
        for (size_t i = 0; i < type.list.size(object); ++i)
            checkAssets(type.element(), type.elementOf(object, i), content);
    } else if (const std::optional<AssetKind> kind = kindNamedBy(type)) {
        const auto& name = *static_cast<const std::string*>(type.fields[0].in(object));
        if (!name.empty() && content.checksAssets && !content.has(*kind, name))
            raise("{}", content.missing(*kind, name));
    }
}

void readAttribute(const Tag& tag, const Attribute& attribute, const Type& type, void* object, const Content& content) {
    const Field* field = type.findField(attribute.key);
    if (!field || field->has(ReadOnly) || !hasNotation(field->type())) {
        if (auto* others = fieldOfType<std::vector<Attribute>>(type, object)) return others->push_back(attribute);
        raise("[{}] has no attribute '{}'{}", tag.name, attribute.key,
            suggestion(attribute.key, writableNames(type, true)));
    }
    parseField(*field, object, attribute.value);
    checkAssets(field->type(), field->in(object), content);
}

bool isKeyed(const Field* field) { return field && field->type().form == Form::List && field->type().element().keyed; }

void readChild(
    const Tag& tag, const Tag& child, const Type& type, void* object, const Content& content, Diagnostics& problems) {
    const Field* field = type.findField(child.name);
    if (isKeyed(field)) {
        std::string pairs;
        for (const Attribute& attribute : child.attributes)
            pairs += fmt::format("{}={},", attribute.key, attribute.value);
        return parseField(*field, object, pairs);
    }
    if (!field || hasNotation(field->type())) {
        if (auto* others = fieldOfType<std::vector<Tag>>(type, object)) return others->push_back(child);
        raise("there is no tag [{}]{}{}", child.name, tag.name.empty() ? "" : fmt::format(" inside [{}]", tag.name),
            suggestion(child.name, writableNames(type, false)));
    }
    const Type& held = field->type();
    void* at = field->in(object);
    if ((held.form != Form::List || held.list.optional) &&
        &*std::ranges::find(tag.children, child.name, &Tag::name) != &child) {
        raise("there can be only one [{}] here", child.name);
    }
    if (held.form != Form::List) return readTag(child, held, at, content, problems);
    const size_t count = held.list.size(at);
    held.list.resize(at, count + 1);
    readTag(child, held.element(), held.elementOf(at, count), content, problems);
}

} // namespace

Tag partKnownTo(const Tag& tag, const Type& type) {
    const auto keepsOthers = [&](const Type& list) {
        return std::ranges::any_of(type.fields, [&](const Field& f) { return &f.type() == &list; });
    };
    Tag part{.name = tag.name, .place = tag.place};
    for (const Attribute& attribute : tag.attributes) {
        const Field* field = type.findField(attribute.key);
        if ((field && hasNotation(field->type())) || keepsOthers(typeOf<std::vector<Attribute>>()))
            part.attributes.push_back(attribute);
    }
    for (const Tag& child : tag.children) {
        if (const Field* field = type.findField(child.name); field && !hasNotation(field->type()))
            part.children.push_back(
                partKnownTo(child, field->type().form == Form::List ? field->type().element() : field->type()));
        else if (isKeyed(field) || keepsOthers(typeOf<std::vector<Tag>>()))
            part.children.push_back(child);
    }
    return part;
}

void readTag(const Tag& tag, const Type& type, void* object, const Content& content, Diagnostics& problems) {
    const size_t before = problems.size();
    if (auto* place = fieldOfType<Place>(type, object)) *place = tag.place;
    for (const Attribute& attribute : tag.attributes)
        attribute.place.attempt(problems, [&] { readAttribute(tag, attribute, type, object, content); });
    for (const Tag& child : tag.children)
        child.place.attempt(problems, [&] { readChild(tag, child, type, object, content, problems); });
    for (const Field& field : type.fields) {
        if (field.has(Required) && !tag.find(field.name))
            problems.push_back(tag.place.problem(fmt::format("[{}] needs {}=", tag.name, field.name)));
    }
    if (type.check && problems.size() == before) tag.place.attempt(problems, [&] { type.check(object); });
}

} // namespace clew
