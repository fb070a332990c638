#include "sim/saves/play_serialiser.h"

namespace clew {

using luawe::Purpose;

PlaySerialiser::PlaySerialiser(ByteWriter& writer, const Game& game, const Play& play, Purpose given)
    : ValueSerialiser(writer, play.memory, play.programIn(game), given), api_(game.api), play_(play),
      numbers_(play.objects.slots()) {}

void PlaySerialiser::serialisePlay() {
    serialise(Play::describe(), &play_);
    serialiseRoots();
    finishWithRetired();
}

void PlaySerialiser::serialise(const Type& type, const void* object) {
    if (type.form == Form::Integer && type.role && purpose == Purpose::Hash)
        return out.fixed(api_.classes[api_.kinds[*static_cast<const u8*>(object)].classIndex].id);
    ValueSerialiser::serialise(type, object);
}

bool PlaySerialiser::serialiseHandle(Value handle) {
    const luawe::Handle parts = handle.asHandle();
    if (purpose == Purpose::Hash)
        out.fixed(api_.classes[parts.kind].id);
    else
        out.count(parts.kind);
    if (parts.generation != 0) {
        out.count(parts.generation);
        out.count(parts.index);
        return false;
    }
    u32& number = numbers_[parts.index];
    out.count(number);
    if (number != 0) return false;
    number = ++count_;
    return true;
}

void PlaySerialiser::serialiseContents(Value handle) {
    const Objects::Object& object = *play_.objects.find(handle);
    serialise(*object.value.type(), object.value.data());
    serialiseValue(object.owner);
    if (object.owner.isNil()) return;
    const std::vector<Member>& members = api_.classOf(object.owner).members;
    out.string(object.member < members.size() ? play_.memory.text(members[object.member].key) : "");
}

} // namespace clew
