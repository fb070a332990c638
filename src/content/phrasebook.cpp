#include "content/phrasebook.h"

#include "core/borrowed.h"
#include "core/describe.h"

#include <algorithm>

namespace clew {
namespace {

BorrowedString joinedKey(std::string_view context, std::string_view source) {
    BorrowedString key(context);
    key.append(context.empty() ? "" : "\4").append(source);
    return key;
}

} // namespace

std::string Phrasebook::keyOf(std::string_view context, std::string_view source) {
    return std::string(std::string_view(joinedKey(context, source)));
}

const Phrasebook::Phrase* Phrasebook::find(std::string_view context, std::string_view source) const {
    return find(joinedKey(context, source));
}

const Phrasebook::Phrase* Phrasebook::find(std::string_view key) const {
    const auto found = std::ranges::lower_bound(phrases, key, {}, &Phrase::key);
    return found != phrases.end() && found->key == key ? &*found : nullptr;
}

const Type& Phrasebook::Phrase::describe() {
    static const Type type = record<Phrase>("Phrase", "",
        {internal("key", &Phrase::key), internal("forms", &Phrase::forms), internal("tests", &Phrase::tests)});
    return type;
}

const Type& Phrasebook::Test::describe() {
    static const Type type = record<Test>("FormTest", "",
        {internal("form", &Test::form), internal("name", &Test::name), internal("wanted", &Test::wanted)});
    return type;
}

const Type& Phrasebook::describe() {
    using P = Phrasebook;
    static const Type type = record<P>("Phrasebook", "",
        {internal("language", &P::language), internal("plural", &P::plural), internal("phrases", &P::phrases)});
    return type;
}

} // namespace clew
