// From a Yarn line to a Text.
#pragma once

#include "sim/tick.h"

namespace clew::story {

/// `context` is the line's id if it `hasId`, and otherwise its speaker. `copy` numbers an option that is worded as
/// an earlier one of its group is.
Ref textOfLine(Tick& tick, const std::string& source, const std::string& context, bool hasId,
    std::optional<TableRef> values, std::optional<u32> copy);
/// A table of the line's `text`, as plainWords gives it, and the `attributes` of its markup in that language.
TableRef markupOfLine(
    Tick& tick, const std::string& source, const std::string& context, bool hasId, std::optional<TableRef> values);
/// In the player's language, with no markup.
std::string plainWords(Tick& tick, const Text& text);
/// As Yarn shows a value.
std::string wordsOfValue(Tick& tick, Ref value);

} // namespace clew::story
