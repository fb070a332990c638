#include "sim/update/sketch.h"

#include "core/bytes/hash.h"
#include "core/serialise/layout.h"
#include "core/strings.h"

namespace clew::update {
namespace {

/// How many tables deep, and at how many script values, a sketch looks. It keeps an update's cost linear.
constexpr int sketchDepth = 3;
constexpr int sketchValueLimit = 96;
constexpr size_t factLimit = 256;
constexpr std::string_view namingKeys[] = {"id", "name", "title"};

class Sketcher {
public:
    Sketcher(const Side& side, std::vector<u64>* facts) : side_(side), facts_(facts) {}

    u64 run(const Subject& subject) {
        if (subject.type)
            addDescribed(0, *subject.type, subject.data, sketchDepth);
        else
            addValue(0, subject.value, sketchDepth);
        return digest_;
    }

private:
    void add(u64 where, u64 what) {
        digest_ = mixBits(digest_, mixBits(where, what));
        if (facts_ && facts_->size() < factLimit) facts_->push_back(mixBits(where, what));
    }

    void addText(u64 where, std::string_view text) {
        if (!text.empty()) add(where, hashBytes(text));
        if (!facts_ || text.find(' ') == std::string_view::npos) return;
        for (const std::string_view word : splitWords(text.substr(0, 4 * factLimit))) add(where, hashBytes(word));
    }

    void addValue(u64 where, Value value, int depth) {
        const luawe::Memory& memory = side_.memory();
        if (value.isNil()) return;
        if (value.is(luawe::Tag::String)) return addText(where, memory.text(value));
        if (!side_.hasIdentity(value)) return add(where, hashOfKey(memory, value));
        if (const luawe::FunctionCode* function = side_.functionOf(value)) return add(where, function->entry);
        if (const Side::Described contents = side_.contentsOf(value); contents.type) {
            add(where, value.asHandle().kind);
            if (depth > 0 && valuesLeft_-- > 0) addDescribed(where, *contents.type, contents.data, depth - 1);
        } else if (value.is(luawe::Tag::Table) && depth > 0) {
            luawe::Entry pair;
            for (luawe::Cursor at; valuesLeft_-- > 0 && memory.next(memory.object<luawe::Table>(value), at, pair);)
                addValue(mixBits(where, side_.hasIdentity(pair.key) ? 0 : hashOfKey(memory, pair.key)), pair.value,
                    depth - 1);
        }
    }

    void addRecord(u64 where, const Type& type, const void* object, int depth) {
        if (&type == &Tags::describe()) {
            const std::vector<Name>& names = side_.play().things.tagNames;
            for (size_t i = 0; i < std::min<size_t>(names.size(), 64); ++i) {
                if (static_cast<const Tags*>(object)->bits >> i & 1) addValue(where, names[i], 0);
            }
            return;
        }
        const Layout& layout = Layout::of(type);
        for (const Layout::Slot& slot : layout.slots) {
            const void* at = slot.field->in(object);
            const bool isDefault = slot.plainSize > 0 &&
                                   std::memcmp(at, slot.field->in(layout.defaults.data()), slot.plainSize) == 0;
            if (!isDefault && !slot.field->has(playsOwn))
                addDescribed(mixBits(where, slot.nameHash), *slot.type, at, depth);
        }
    }

    void addDescribed(u64 where, const Type& type, const void* object, int depth) {
        switch (type.form) {
        case Form::Record: return addRecord(where, type, object, depth);
        case Form::String: return addText(where, *static_cast<const std::string*>(object));
        case Form::Ref: return addValue(where, *static_cast<const Ref*>(object), depth);
        case Form::Id:
        case Form::Rest: return;
        case Form::List:
            for (size_t i = 0; i < type.list.size(object); ++i)
                addDescribed(where, type.element(), type.elementOf(object, i), depth);
            return;
        case Form::Any:
            if (const Any& any = *static_cast<const Any*>(object)) {
                add(where, hashBytes(any.type()->name));
                addDescribed(where, *any.type(), any.data(), depth);
            }
            return;
        default: return add(where, hashBytes({static_cast<const char*>(object), type.size}));
        }
    }

    const Side& side_;
    std::vector<u64>* facts_;
    u64 digest_ = 0;
    int valuesLeft_ = sketchValueLimit;
};

} // namespace

u64 digestOf(const Side& side, const Subject& subject) { return Sketcher(side, nullptr).run(subject); }

u64 nameOf(const Side& side, const Subject& subject) {
    if (const Field* field = subject.type ? nameFieldOf(*subject.type) : nullptr) {
        const auto& name = *static_cast<const std::string*>(field->in(subject.data));
        return name.empty() ? 0 : hashBytes(name);
    }
    if (!subject.value.is(luawe::Tag::Table)) return 0;
    for (const std::string_view key : namingKeys) {
        const Value name = side.memory().get(subject.value, key);
        if (name.is(luawe::Tag::String) || name.isNumber()) return hashOfKey(side.memory(), name);
    }
    return 0;
}

std::string_view nameTextOf(const Side& side, const Subject& subject) {
    if (!subject.value.is(luawe::Tag::Table)) return {};
    for (const std::string_view key : namingKeys) {
        if (const Value name = side.memory().get(subject.value, key); name.is(luawe::Tag::String))
            return side.memory().text(name);
    }
    return {};
}

Sketch::Sketch(const Side& side, const Subject& subject) {
    Sketcher(side, &facts_).run(subject);
    std::ranges::sort(facts_);
    if (!subject.value.is(luawe::Tag::Table)) return;
    for (const luawe::Entry& entry : side.memory().entries(side.memory().object<luawe::Table>(subject.value))) {
        if (keys_.size() == factLimit) break;
        if (entry.key.is(luawe::Tag::String)) keys_.push_back(hashOfKey(side.memory(), entry.key));
    }
    std::ranges::sort(keys_);
}

double Sketch::likenessOfKeysTo(const Sketch& other) const {
    std::vector<u64> common;
    std::ranges::set_intersection(keys_, other.keys_, std::back_inserter(common));
    return common.empty()
               ? 0
               : static_cast<double>(2 * common.size()) / static_cast<double>(keys_.size() + other.keys_.size());
}

void Sketch::addTo(Census& census) const {
    for (const u64 fact : facts_) ++census[fact];
}

void Sketch::weigh(const Census& census) {
    for (const u64 fact : facts_) weight_ += weights_.emplace_back(1.0 / std::max(census.at(fact), 2U));
}

double Sketch::likenessTo(const Sketch& other, bool byRarity) const {
    double common = 0;
    for (size_t i = 0, j = 0; i < facts_.size() && j < other.facts_.size();) {
        const u64 own = facts_[i];
        const u64 others = other.facts_[j];
        if (own == others) common += byRarity ? weights_[i] : 1;
        i += own <= others ? 1 : 0;
        j += others <= own ? 1 : 0;
    }
    const double all = byRarity ? weight_ + other.weight_ : static_cast<double>(facts_.size() + other.facts_.size());
    return all == 0 ? 1 : 2 * common / all;
}

u64 hashOfKey(const luawe::Memory& memory, Value key) {
    if (key.is(luawe::Tag::String)) return hashBytes(memory.text(key));
    if (!key.is(luawe::Tag::Vector)) return mixBits(key.bits, 1);
    return hashBytes({reinterpret_cast<const char*>(&memory.object<luawe::Vector>(key)), sizeof(luawe::Vector)});
}

const Field* nameFieldOf(const Type& record) {
    for (const std::string_view name : {"id", "name"}) {
        const auto found = std::ranges::find(record.fields, name, &Field::name);
        if (found != record.fields.end() && found->saved() && found->type().form == Form::String) return &*found;
    }
    return nullptr;
}

} // namespace clew::update
