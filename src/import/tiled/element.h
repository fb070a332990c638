#pragma once

// Tiled's XML and JSON files both become Tags in the shape of the XML, so that one reader serves both.

#include "import/imported.h"

namespace clew::tiled {

/// The attribute that holds an element's own text.
constexpr std::string_view ownText = "#";

/// The outermost element, which must be called `wanted`.
Tag readElement(const GameFiles& files, const std::string& path, std::string_view wanted);
/// json.cpp has it.
Tag elementFromJson(const Source& source, std::string_view wanted);

// These refuse an attribute that is malformed.
double numberIn(const Tag& element, std::string_view key, double otherwise = 0);
i32 integerIn(const Tag& element, std::string_view key, i32 otherwise = 0);
inline bool flagIn(const Tag& element, std::string_view key, bool otherwise = false) {
    return numberIn(element, key, otherwise ? 1 : 0) != 0;
}
/// Tiled puts the alpha first.
std::optional<Color> colorIn(const Tag& element, std::string_view key);
/// From the game's folder.
std::string pathIn(const Tag& element, std::string_view key);

/// Sets the element's custom properties in `table`, over any that are there.
void addProperties(const Tag& element, Datum& table);

} // namespace clew::tiled
