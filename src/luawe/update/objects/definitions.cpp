#include "luawe/update/objects/definitions.h"

namespace clew::luawe {
namespace {

/// A field that more candidates share than this tells too little to search by.
constexpr size_t candidateLimit = 256;

} // namespace

const std::vector<Value>& DefinitionFinder::candidatesWith(Value key, Value value) {
    const auto [found, isNew] = byField_.try_emplace(key.bits);
    for (const Value each : isNew ? std::span(candidates_) : std::span<Value>()) {
        if (const Value held = field_(each, key); !held.isNil()) found->second[held.bits].push_back(each);
    }
    return found->second[value.bits];
}

Value DefinitionFinder::find(Value object, std::span<const CopiedField> copied) {
    const auto agreementWith = [&](Value candidate) {
        int count = 0;
        bool hasText = false;
        for (const CopiedField& each : copied) {
            const Value own = memory_.get(object, each.key);
            const bool agrees = field_(candidate, memory_.string(each.from)) == own;
            if (!agrees && !constructors_.changing.contains(each.key)) return 0;
            count += agrees && !own.isNil() ? 1 : 0;
            hasText |= agrees && own.is(Tag::String);
        }
        return hasText || count > 1 ? count : 0;
    };

    Value best;
    int most = 0;
    bool isTied = false;
    for (const CopiedField& each : copied) {
        const std::vector<Value>& sharing = candidatesWith(memory_.string(each.from), memory_.get(object, each.key));
        for (const Value candidate : sharing.size() > candidateLimit ? std::span<const Value>() : sharing) {
            // One that the same constructor made at the boot is a sibling.
            const bool isSibling = memory_.object<Table>(candidate).origin == memory_.object<Table>(object).origin;
            const int count = candidate == best || isSibling ? 0 : agreementWith(candidate);
            if (count == 0 || count < most) continue;
            isTied = count == most;
            best = candidate;
            most = count;
        }
    }
    return isTied ? Value() : best;
}

} // namespace clew::luawe
