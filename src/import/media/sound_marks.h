#pragma once

// What sound files say of their loops, and of the silence that their encoders added.

#include "content/assets/asset.h"

namespace clew::media {

/// From LOOPSTART with LOOPLENGTH or LOOPEND, in sample frames or as a time such as 1:02.5.
SoundMarks marksInComments(std::span<const std::string> comments, double rate);
std::vector<std::string> commentsOfFlac(std::string_view bytes);
SoundMarks marksOfWav(std::string_view bytes);
/// None for a file of another format.
SoundMarks marksOfMp3(std::string_view bytes);

} // namespace clew::media
