#include "sim/saves/play_reader.h"

namespace clew {
namespace {

constexpr u8 removedKind = 255;

} // namespace

const Type& removedType() {
    struct Removed {};
    static const Type type = record<Removed>("Removed", "", {});
    return type;
}

PlayReader::PlayReader(ByteReader& reader, const Game& game, Play& play)
    : ValueDeserialiser(reader, play.memory, play.programIn(game)), game_(game), play_(play) {
    for (u32 i = 0; i < game.api.classes.size(); ++i) classes_.emplace_back(i);
}

PlayReader::PlayReader(
    ByteReader& reader, const Game& game, Play& play, const Vocabulary& vocabulary, luawe::Dictionary& dictionary)
    : ValueDeserialiser(reader, play.memory, play.programIn(game), &vocabulary.types, &dictionary), game_(game),
      play_(play), vocabulary_(&vocabulary) {
    const std::vector<Class>& own = game.api.classes;
    for (const Vocabulary::ClassName& stored : vocabulary.classes) {
        const auto found = std::ranges::find_if(
            own, [&](const Class& each) { return each.sort == stored.sort && each.name == stored.name; });
        classes_.push_back(found == own.end() ? std::nullopt : std::optional(static_cast<u32>(found - own.begin())));
    }
}

void PlayReader::readPlay() {
    // A record is given its defaults first, which would empty the Memory that is being read into.
    Play read;
    this->read("@Play", &Play::describe(), &read);
    for (const Field& field : Play::describe().fields) {
        if (field.saved()) field.type().assign(field.in(&play_), field.in(&read));
    }
    deserialiseRoots();
}

Value PlayReader::deserialiseHandle() {
    const u32 stored = in.below(classes_.size());
    const std::optional<u32> kind = classes_[stored];
    const Api& api = game_.api;
    if ((vocabulary_ ? vocabulary_->classes[stored].sort : api.classes[stored].sort) != Class::Sort::Object) {
        const u32 generation = in.below(1U << idGenerationBits);
        if (generation == 0) raise("it holds an impossible id");
        const u32 index = in.below(1U << idIndexBits);
        return kind ? Value::handle({*kind, generation, index}) : Value();
    }
    if (const u32 number = in.below(numbered_.size() + 1); number != 0) return numbered_[number - 1];
    const u32 own = kind ? *kind : *api.findClass(removedType(), Class::Sort::Object);
    const Value handle = numbered_.emplace_back(play_.objects.add(play_.memory, own, Any(*api.classes[own].type)));
    if (!kind) storedClasses_[handle.bits] = stored;
    defer(handle);
    return handle;
}

void PlayReader::deserialiseContents(Value handle) {
    // Reading may add objects, which moves their slots but not their contents.
    const Type* type = play_.objects.find(handle)->value.type();
    void* contents = play_.objects.find(handle)->value.data();
    if (const auto removed = storedClasses_.find(handle.bits); removed != storedClasses_.end())
        read(vocabulary_->classes[removed->second].name, nullptr, nullptr);
    else
        read(type->name, type, contents);
    deserialiseMember(handle);
}

void PlayReader::deserialiseMember(Value handle) {
    const bool hasOwner = !in.rest().starts_with('\0');
    const Value owner = deserialiseValue();
    if (!hasOwner) return;
    const bool isNumbered = vocabulary_ && !vocabulary_->classes.empty() && !vocabulary_->classes[0].members.empty();
    const u32 number = isNumbered ? in.below(1U << 16) : 0;
    std::string_view name = isNumbered ? "" : in.string();
    if (!owner.isHandle()) return;
    if (isNumbered) {
        const auto stored = std::ranges::find(classes_, std::optional(owner.asHandle().kind)) - classes_.begin();
        if (std::cmp_less(stored, classes_.size()) && number < vocabulary_->classes[stored].members.size())
            name = vocabulary_->classes[stored].members[number];
    }
    const Class& ownerClass = game_.api.classOf(owner);
    if (const Member* member = game_.api.findMember(ownerClass, play_.memory.findString(name))) {
        play_.objects.find(handle)->owner = owner;
        play_.objects.find(handle)->member = static_cast<u16>(member - ownerClass.members.data());
    }
}

void PlayReader::translate(const Type& /*type*/, void* object) {
    u8& kind = *static_cast<u8*>(object);
    if (kind >= vocabulary_->kinds.size()) raise("it holds an impossible thing");
    const std::vector<Kind>& own = game_.api.kinds;
    const auto found = std::ranges::find(
        own, vocabulary_->kinds[kind], [](const Kind& each) { return each.type->name; });
    kind = found == own.end() ? removedKind : static_cast<u8>(found - own.begin());
}

void PlayReader::settle() {
    std::vector<Any> stored = std::exchange(play_.kits, {});
    for (const Kit* kit : game_.kits) {
        const auto found = std::ranges::find(stored, kit->traits.state, &Any::type);
        play_.kits.push_back(found == stored.end() ? Any(*kit->traits.state) : std::exchange(*found, {}));
    }
    if (!play_.tasks.scopes.find(rootScope)) raise("it has no scope");
    play_.things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
        if (thing.kind == removedKind) return play_.things.pool.remove(id);
        if (thing.kind >= game_.api.kinds.size() || thing.layer >= play_.screen.layers.size())
            raise("it holds an impossible thing");
    });
    for (const Value handle : numbered_) {
        auto* original = play_.objects.get<Original>(handle);
        if (original && original->thing.kind >= game_.api.kinds.size()) original->thing.kind = 0;
    }
}

} // namespace clew
