#pragma once

#include "content/maps/tile_map.h"
#include "content/mwl/datum.h"
#include "core/describe/any.h"
#include "core/source.h"

namespace clew {

class Game;

/// The scripts and content of the version of a game that made a save, as far as an update needs them.
struct Edition {
    std::vector<Source> scripts; ///< With no comments.
    std::vector<Datum> definitions;
    std::vector<TileMap> maps;
    std::vector<Any> kitContent;

    static std::string serialise(const Game& game);
    /// Leaves out the content of kits that `game` does not have.
    static Edition deserialise(std::string_view bytes, const Game& game);

    [[nodiscard]] const TileMap* findMap(std::string_view name) const;
    /// Null if that version did not have the kit.
    template <class T> [[nodiscard]] const T* contentOf() const {
        const auto found = std::ranges::find(kitContent, &T::describe(), &Any::type);
        return found == kitContent.end() ? nullptr : found->template as<T>();
    }
};

std::string serialiseSources(std::span<const Source* const> sources);
std::vector<Source> deserialiseSources(std::string_view bytes);

} // namespace clew
