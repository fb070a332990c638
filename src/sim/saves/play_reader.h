#pragma once

#include "luawe/serialise/serialiser.h"
#include "sim/saves/vocabulary.h"
#include "sim/world.h"

namespace clew {

/// Stands in for an object of a type that the game no longer has.
const Type& removedType();

class PlayReader final : public luawe::ValueDeserialiser {
public:
    /// For values that this build packed as a Copy. They go into `play`.
    PlayReader(ByteReader& reader, const Game& game, Play& play);
    /// For what any build stored.
    PlayReader(
        ByteReader& reader, const Game& game, Play& play, const Vocabulary& vocabulary, luawe::Dictionary& dictionary);

    /// Into a Play that has only its Program's starting Memory. What its values hold comes with `finish`.
    void readPlay();
    /// Last of all: fits the Play to the game's kits and kinds, and refuses one that is not safe to step and to draw.
    void settle();

private:
    Value deserialiseHandle() override;
    void deserialiseContents(Value handle) override;
    const Type* findType(std::string_view name) override { return game_.api.findObjectType(name); }
    void translate(const Type& type, void* object) override;
    void deserialiseMember(Value handle);

    const Game& game_;
    Play& play_;
    const Vocabulary* vocabulary_ = nullptr;
    std::vector<std::optional<u32>> classes_; ///< For each of the writer's.
    std::vector<Value> numbered_;
    std::unordered_map<u64, u32> storedClasses_; ///< Of the objects that are Removed.
};

} // namespace clew
