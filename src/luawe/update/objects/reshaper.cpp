#include "luawe/update/objects/reshaper.h"

#include "luawe/update/succession.h"

namespace clew::luawe {
namespace {

std::vector<const Constructor::Field*> agreedBy(std::span<const Constructor* const> makers) {
    std::vector<const Constructor::Field*> fields;
    for (const Constructor::Field& field : makers.empty() ? std::span<const Constructor::Field>() : makers[0]->fields) {
        const auto agrees = [&](const Constructor* each) {
            return std::ranges::any_of(each->fields, [&](const Constructor::Field& other) {
                return other.key == field.key && other.value == field.value && other.former == field.former;
            });
        };
        if (std::ranges::all_of(makers.subspan(1), agrees)) fields.push_back(&field);
    }
    return fields;
}

/// Whether they rename something, and all in the same way.
bool agreeOnNames(const Makers& makers) {
    return !makers.empty() && makers[0]->keys != makers[0]->newKeys &&
           std::ranges::all_of(makers, [&](const Constructor* each) {
               return each->keys == makers[0]->keys && each->newKeys == makers[0]->newKeys;
           });
}

} // namespace

Reshaper::Reshaper(const Program& program, const Constructors& constructors, Memory& memory)
    : program_(program), constructors_(constructors), memory_(memory), makers_(program, constructors, memory),
      hasRenames_((program.succession && !program.succession->fields.empty()) ||
                  std::ranges::any_of(constructors.all, [](const auto& each) { return each.keys != each.newKeys; })) {}

void Reshaper::renameFields(Value table) {
    if (!hasRenames_) return;
    const Makers own = makers_.ofTable(table);
    const Makers* originals = makers_.ofOriginal(table, own);
    if (originals && !agreeOnNames_.contains(originals)) agreeOnNames_[originals] = agreeOnNames(*originals);
    const Makers& makers = originals ? *originals : own;
    const bool isAgreed = originals ? agreeOnNames_[originals] : agreeOnNames(own);
    const auto newNameOf = [&](std::string_view key) -> std::string_view {
        const Renames& everywhere = program_.succession->fields;
        if (const auto found = everywhere.find(key); found != everywhere.end()) return found->second;
        if (!isAgreed) return key;
        const auto found = std::ranges::find(makers[0]->keys, key);
        return found == makers[0]->keys.end() ? key : makers[0]->newKeys[found - makers[0]->keys.begin()];
    };

    std::vector<Entry> pairs;
    bool isRenamed = false;
    memory_.forEach(table, [&](Value key, Value value) {
        const Value newKey = key.is(Tag::String) ? Value(memory_.string(newNameOf(memory_.text(key)))) : key;
        const bool takes = newKey != key && memory_.get(table, newKey).isNil();
        pairs.push_back({takes ? newKey : key, value});
        isRenamed |= takes;
    });
    if (!isRenamed) return;
    const bool wasFrozen = memory_.setFrozen(table, false);
    memory_.clear(table);
    for (const Entry& pair : pairs) memory_.set(table, pair.key, pair.value);
    memory_.setFrozen(table, wasFrozen);
}

const Reshaper::Fields& Reshaper::fieldsOfOriginal(
    Vm& vm, const Makers& makers, Value metatable, const GameReader& old) {
    const auto [found, isNew] = agreed_.try_emplace({&makers, metatable.bits});
    if (!isNew) return found->second;
    // From the least sure: those that set no metatable, one that cannot be worked out, and the table's own.
    std::array<Makers, 3> fitting;
    for (const Constructor* each : makers) {
        if (!each->hasMetatable) fitting[0].push_back(each);
        if (!each->hasMetatable || metatable.isNil()) continue;
        const std::optional<Value> given = each->metatable
                                               ? Evaluation{vm, old, &constructors_, metatable}.of(*each->metatable)
                                               : std::nullopt;
        if (!given || !given->is(Tag::Table))
            fitting[1].push_back(each);
        else if (std::ranges::count(makers_.classOf(metatable).tables, *given) > 0)
            fitting[2].push_back(each);
    }
    for (const Makers& each : fitting) {
        if (!each.empty()) found->second = agreedBy(each);
    }
    return found->second;
}

void Reshaper::noteFields(Vm& vm, Value table, const GameReader& old, bool takesNewValues) {
    if (memory_.object<Table>(table).frozen) return;
    const Value metatable = memory_.metatableOf(table);
    const Makers own = makers_.ofTable(table);

    // In the order in which they ran.
    struct Layer {
        Fields fields;
        std::span<const std::string> keys;
    };
    std::vector<Layer> layers;
    if (const Makers* originals = makers_.ofOriginal(table, own))
        layers.push_back({fieldsOfOriginal(vm, *originals, metatable, old)});
    const auto first = std::ssize(layers);
    const Makers none;
    const Makers& initialisers = metatable.isNil() ? none : makers_.classOf(metatable).initialisers;
    for (auto each = initialisers.rbegin(); each != initialisers.rend(); ++each) {
        if (std::ranges::all_of((*each)->newKeys, [&](const std::string& key) { return makers_.hasKey(table, key); }))
            layers.push_back({agreedBy({&*each, 1}), (*each)->newKeys});
    }
    if (!own.empty()) {
        // A constructor whose keys are not the table's first called an initialiser before it gave them.
        const std::span<const Entry> entries = memory_.entries(memory_.object<Table>(table));
        const bool goesLast = !own[0]->newKeys.empty() && !entries.empty() &&
                              entries[0].key != memory_.findString(own[0]->newKeys[0]);
        layers.insert(goesLast ? layers.end() : layers.begin() + first, {agreedBy(own), own[0]->newKeys});
    }

    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        for (const Constructor::Field* field : layer->fields) {
            const auto overrides = [&](const Layer& later) { return std::ranges::count(later.keys, field->key) > 0; };
            if (!field->former || std::none_of(layer + 1, layers.end(), overrides))
                note(vm, table, *field, old, takesNewValues);
        }
    }
}

void Reshaper::renewOrigin(Value table) {
    const Makers own = makers_.ofTable(table);
    if (own.empty()) return;
    const auto isLikeFirst = [&](const Constructor* each) { return each->newOrigin == own[0]->newOrigin; };
    const bool isSure = std::ranges::all_of(own, isLikeFirst);
    memory_.object<Table>(table).origin = isSure ? own[0]->newOrigin : 0;
}

void Reshaper::note(Vm& vm, Value table, const Constructor::Field& field, const GameReader& old, bool takesNewValues) {
    // One that play has set to nil still has its entry.
    const Entry* entry = memory_.findEntry(memory_.object<Table>(table), memory_.findString(field.key));
    if (!field.value || (entry != nullptr) != field.former.has_value()) return;
    const Value own = entry ? entry->value : Value();
    const Value definition = field.copied ? old.definitions->find(table, *field.copied) : Value();
    CapturedLocals captured;
    if (field.former) {
        // Play cannot have come back to a text that the new game does not have.
        const bool mayHaveComeBack = constructors_.changing.contains(field.key) && isRestingValue(own) &&
                                     !(own.is(Tag::String) && old.isGone(memory_.text(own)));
        // A table stays the one that it is, wherever the expression would now lead.
        const bool mayBeUntouched = takesNewValues && !own.isNil() && !own.is(Tag::Table) && !mayHaveComeBack;
        if (!mayBeUntouched) return;
        if (anyPartOf(*field.former, [](const Initial& part, bool) { return part.sort == Initial::Sort::Captured; })) {
            memory_.forEach(table, [&](Value, Value each) {
                if (each.is(Tag::Closure)) captured.addUpvalues(memory_, program_, each);
            });
        }
        if (Evaluation{vm, old, &constructors_, table, definition, &captured}.of(*field.former) != own) return;
    }
    noted_.push_back({table, &field, definition, std::move(captured)});
}

void Reshaper::reviseFields(Vm& vm, const GameReader& now) {
    // As when they ran, a base class's constructor goes first and a subclass's has the last word.
    for (const auto& [table, field, definition, captured] : std::exchange(noted_, {})) {
        const std::optional<Value> value = Evaluation{vm, now, &constructors_, table, definition, &captured}.of(
            *field->value);
        if (!value || value->isNil()) noted_.push_back({table, field, definition, captured});
        const bool isOpen = field->former || memory_.get(table, field->key).isNil() ||
                            added_.contains({table.bits, field->key});
        if (!value || value->isNil() || !isOpen) continue;
        memory_.set(table, field->key, *value);
        if (!field->former) added_.emplace(table.bits, field->key);
    }
}

} // namespace clew::luawe
