#pragma once

#include "session/recording.h"

namespace clew {

/// A recording expects only whole flags, vars and entries of the profile. A person may name a field of one.
bool isWrittenByHand(const Recording::Expectation& expectation);
/// The text of a recording, with the hashes and the outcome of `anew`. All that a person wrote stays where it is.
std::string rerecorded(std::string_view old, const Recording& anew, const Content& content);

} // namespace clew
