#include "content/tag.h"

#include "core/describe.h"

#include <algorithm>

namespace clew {

const Attribute* Tag::find(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &Attribute::key);
    return found == attributes.end() ? nullptr : &*found;
}

const Type& Place::describe() {
    // None of it is packed, so moving a tag within its file changes no fingerprint.
    static const Type type = record<Place>("Place", "", {});
    return type;
}

const Type& Attribute::describe() {
    static const Type type = record<Attribute>(
        "Attribute", "", {internal("key", &Attribute::key), internal("value", &Attribute::value)});
    return type;
}

const Type& Tag::describe() {
    static const Type type = record<Tag>("Tag", "",
        {internal("name", &Tag::name), internal("attributes", &Tag::attributes), internal("children", &Tag::children)});
    return type;
}

} // namespace clew
