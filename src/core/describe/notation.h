#pragma once

#include "core/describe/type.h"

namespace clew {

/// Whether a value of `type` can be written as one piece of text, as in an MWL attribute.
bool hasNotation(const Type& type);

/// Reads a boolean, number, string, choice, short record or comma-separated list of them. Refuses the rest.
void parseNotation(const Type& type, void* object, std::string_view text);

/// The other way, for a boolean, a number, a string, a choice or a colour. Anything else is left empty.
std::string writeNotation(const Type& type, const void* object);

/// Reads "name:value", "name=value" or a name alone into an entry of a map.
void parseKeyed(const Type& entry, void* object, std::string_view text);

/// Reads one field of `record`, within the field's range.
void parseField(const Field& field, void* record, std::string_view text);

} // namespace clew
