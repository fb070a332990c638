// Two who say the same words may each have a translation and a recording, under a context that names them. Where one
// has none, those of the bare words serve.
#pragma once

#include "text/text.h"

namespace clew {

constexpr std::string_view speakerPrefix = "said by ";

inline bool namesSpeaker(std::string_view context) { return context.starts_with(speakerPrefix); }

/// A text that has a context or an id of its own stays as it is.
inline Text spokenBy(std::string_view speaker, Text text) {
    if (!speaker.empty() && !text.empty() && !text.literal && text.context.empty() && text.line.empty())
        text.context.append(speakerPrefix).append(speaker);
    return text;
}

} // namespace clew
