#include "content/mwl/tag.h"

#include "core/describe.h"

#include <algorithm>

namespace clew {

Diagnostic Place::problem(std::string message) const {
    constexpr size_t trailLimit = 8;
    Diagnostic made{file, line, column, std::move(message)};
    for (const Via* use = via.get(); use && made.notes.size() < trailLimit; use = use->place.via.get()) {
        made.notes.push_back(fmt::format("at {}:{}:{}, {}", use->place.file, use->place.line, use->place.column,
            use->macro.empty() ? "which includes it" : fmt::format("which uses {{{}}}", use->macro)));
    }
    return made;
}

Diagnostic Place::repeats(std::string_view what, const Place& first) const {
    const Place* outermost = &first;
    while (outermost->via && !outermost->via->macro.empty()) outermost = &outermost->via->place;
    return problem(fmt::format("{} is defined already, at {}:{}", what, outermost->file, outermost->line));
}

const Attribute* Tag::find(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &Attribute::key);
    return found == attributes.end() ? nullptr : &*found;
}

std::string_view Tag::operator[](std::string_view key) const {
    const Attribute* found = find(key);
    return found ? found->value : std::string_view();
}

const Tag* Tag::child(std::string_view childName) const {
    const auto found = std::ranges::find(children, childName, &Tag::name);
    return found == children.end() ? nullptr : &*found;
}

void Tag::set(Attribute attribute) {
    constexpr size_t attributeLimit = 1000;
    std::erase_if(attributes, [&](const Attribute& earlier) { return earlier.key == attribute.key; });
    if (attributes.size() == attributeLimit) raise("a tag can have {} attributes", attributeLimit);
    attributes.push_back(std::move(attribute));
}

const Type& Place::describe() {
    // None of it is packed, so moving a tag within its file changes no fingerprint.
    static const Type type = record<Place>("Place", "", {});
    return type;
}

const Type& describe(Attribute::Origin /*tag*/) {
    static const Type type = choice<Attribute::Origin>("Origin", "", {"mwl", "csv", "semicolonCsv"});
    return type;
}

const Type& Attribute::describe() {
    static const Type type = record<Attribute>("Attribute", "",
        {internal("key", &Attribute::key), internal("value", &Attribute::value),
            internal("origin", &Attribute::origin)});
    return type;
}

const Type& Tag::describe() {
    static const Type type = record<Tag>("Tag", "",
        {internal("name", &Tag::name), internal("attributes", &Tag::attributes), internal("children", &Tag::children)});
    return type;
}

} // namespace clew
