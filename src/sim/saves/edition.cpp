#include "sim/saves/edition.h"

#include "core/describe.h"
#include "core/serialise/stored_reader.h"
#include "luawe/compiler/compile.h"
#include "sim/game.h"
#include "sim/saves/vocabulary.h"

namespace clew {
namespace {

class ContentReader final : public StoredReader {
public:
    ContentReader(ByteReader& reader, const TypeTable& types, const Api& api)
        : StoredReader(reader, &types), api_(api) {}

private:
    const Type* findType(std::string_view name) override { return api_.findObjectType(name); }

    const Api& api_;
};

std::string nameOfContent(const Any& content) { return fmt::format("@content:{}", content.type()->name); }

} // namespace

std::string serialiseSources(std::span<const Source* const> sources) {
    ByteWriter out;
    out.count(sources.size());
    for (const Source* source : sources) {
        out.string(source->name);
        out.string(luawe::withoutComments(source->text));
    }
    return std::string(out.bytes());
}

std::vector<Source> deserialiseSources(std::string_view bytes) {
    ByteReader in(bytes);
    std::vector<Source> sources(in.length());
    for (Source& source : sources) {
        source.name = in.string();
        source.text = in.string();
    }
    return sources;
}

std::string Edition::serialise(const Game& game) {
    TypeTable types = typesOfObjects(game.api);
    types.add("@definitions", typeOf<std::vector<Datum>>());
    types.add("@maps", typeOf<std::vector<TileMap>>());
    for (const Any& content : game.kitContent()) types.add(nameOfContent(content), *content.type());
    std::vector<const Source*> sources;
    for (const luawe::Program::Script& script : game.program.scripts) {
        if (!script.source.name.empty()) sources.push_back(&script.source);
    }

    ByteWriter out;
    out.string(types.text());
    out.string(serialiseSources(sources));
    Serialiser serialiser(out);
    serialiser.serialise(typeOf<std::vector<Datum>>(), &game.definitions.roots);
    serialiser.serialise(typeOf<std::vector<TileMap>>(), &game.content.maps);
    out.count(game.kitContent().size());
    for (const Any& content : game.kitContent()) {
        out.string(nameOfContent(content));
        serialiser.serialise(*content.type(), content.data());
    }
    return std::string(out.bytes());
}

Edition Edition::deserialise(std::string_view bytes, const Game& game) {
    ByteReader in(bytes);
    const TypeTable types(Row::allIn(in.string()));
    Edition edition{deserialiseSources(in.string())};
    ContentReader reader(in, types, game.api);
    reader.read("@definitions", &typeOf<std::vector<Datum>>(), &edition.definitions);
    reader.read("@maps", &typeOf<std::vector<TileMap>>(), &edition.maps);
    for (const TileMap& map : edition.maps) {
        for (const MapLayer& layer : map.layers) {
            layer.area.checkSize();
            for (const auto* cells : {&layer.cells, &layer.values}) {
                if (*cells && (*cells)->size() != layer.area.count()) raise("it has a map with too few cells");
            }
        }
    }
    for (u32 count = in.length(); count > 0; --count) {
        const std::string_view name = in.string();
        const auto own = std::ranges::find(game.kitContent(), name, nameOfContent);
        if (own == game.kitContent().end())
            reader.read(name, nullptr, nullptr);
        else
            reader.read(name, own->type(), edition.kitContent.emplace_back(*own->type()).data());
    }
    return edition;
}

const TileMap* Edition::findMap(std::string_view name) const {
    const auto found = std::ranges::find(maps, name, &TileMap::name);
    return found == maps.end() ? nullptr : &*found;
}

} // namespace clew
