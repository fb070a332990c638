#include "content/language/catalog.h"

#include "core/describe.h"
#include "core/memory/scratch.h"

#include <algorithm>

namespace clew {
namespace {

ScratchString joinedKey(std::string_view context, std::string_view source) {
    ScratchString key(context);
    key.append(context.empty() ? "" : "\4").append(source);
    return key;
}

} // namespace

std::string Catalog::keyOf(std::string_view context, std::string_view source) {
    return std::string(std::string_view(joinedKey(context, source)));
}

const Catalog::Phrase* Catalog::find(std::string_view context, std::string_view source) const {
    return find(joinedKey(context, source));
}

const Catalog::Phrase* Catalog::find(std::string_view key) const {
    const auto found = std::ranges::lower_bound(phrases, key, {}, &Phrase::key);
    return found != phrases.end() && found->key == key ? &*found : nullptr;
}

const Type& Catalog::Phrase::describe() {
    static const Type type = record<Phrase>("Phrase", "",
        {internal("key", &Phrase::key), internal("forms", &Phrase::forms), internal("tests", &Phrase::tests)});
    return type;
}

const Type& Catalog::Test::describe() {
    static const Type type = record<Test>("FormTest", "",
        {internal("form", &Test::form), internal("name", &Test::name), internal("wanted", &Test::wanted)});
    return type;
}

const Type& Catalog::describe() {
    using P = Catalog;
    static const Type type = record<P>("Phrasebook", "",
        {internal("language", &P::language), internal("plural", &P::plural), internal("phrases", &P::phrases)});
    return type;
}

} // namespace clew
