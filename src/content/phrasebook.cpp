#include "content/phrasebook.h"

#include "core/describe.h"

#include <algorithm>

namespace clew {

std::string Phrasebook::keyOf(std::string_view context, std::string_view source) {
    return context.empty() ? std::string(source) : fmt::format("{}\4{}", context, source);
}

const Phrasebook::Phrase* Phrasebook::find(std::string_view key) const {
    const auto found = std::ranges::lower_bound(phrases, key, {}, &Phrase::key);
    return found != phrases.end() && found->key == key ? &*found : nullptr;
}

const Type& Phrasebook::Phrase::describe() {
    static const Type type = record<Phrase>(
        "Phrase", "", {internal("key", &Phrase::key), internal("forms", &Phrase::forms)});
    return type;
}

const Type& Phrasebook::describe() {
    using P = Phrasebook;
    static const Type type = record<P>("Phrasebook", "",
        {internal("language", &P::language), internal("plural", &P::plural), internal("phrases", &P::phrases)});
    return type;
}

} // namespace clew
