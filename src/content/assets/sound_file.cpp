#include "content/assets/sound_file.h"

#include <miniaudio_libvorbis.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

namespace clew {
namespace {

/// Null for any other format.
OggVorbis_File* vorbisOf(const ma_decoder& decoder) {
    if (decoder.pBackendVTable != ma_decoding_backend_libvorbis) return nullptr;
    return static_cast<OggVorbis_File*>(static_cast<ma_libvorbis*>(decoder.pBackend)->vf);
}

} // namespace

void openSoundFile(ma_decoder& decoder, std::string_view bytes) {
    ma_decoder_config config = ma_decoder_config_init(ma_format_f32, 2, 0);
    config.ppCustomBackendVTables = &ma_decoding_backend_libvorbis;
    config.customBackendCount = 1;
    if (ma_decoder_init_memory(bytes.data(), bytes.size(), &config, &decoder) != MA_SUCCESS)
        raise("this is not a WAV, Ogg Vorbis or MP3 file that can be read");

    // miniaudio takes each stream of a chain to be like the first.
    OggVorbis_File* chain = vorbisOf(decoder);
    for (int i = 1; chain && i < ov_streams(chain); ++i) {
        if (ov_info(chain, i)->channels == ov_info(chain, 0)->channels) continue;
        ma_decoder_uninit(&decoder);
        raise("this Ogg file is a chain of streams with different numbers of channels");
    }
}

u64 framesIn(ma_decoder& decoder) {
    if (OggVorbis_File* file = vorbisOf(decoder)) return std::max<i64>(ov_pcm_total(file, -1), 0);
    ma_uint64 frames = 0;
    ma_decoder_get_length_in_pcm_frames(&decoder, &frames);
    return frames;
}

} // namespace clew
