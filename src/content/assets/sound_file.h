#pragma once

#include "core/base.h"

#include <vector>

struct ma_decoder;

namespace clew {

/// Opens a WAV, Ogg Vorbis or MP3 file, and in the tool a FLAC file, as stereo floats at its own rate. `bytes` must
/// outlive the decoder. Refuses what it cannot decode.
void openSoundFile(ma_decoder& decoder, std::string_view bytes);
u64 framesIn(ma_decoder& decoder);
/// Each is "NAME=value". Any other format has none.
std::vector<std::string> vorbisCommentsOf(const ma_decoder& decoder);

} // namespace clew
