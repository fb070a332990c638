#include "content/assets/sound_file.h"

#include "content/assets/asset.h"

#include <miniaudio_libvorbis.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

namespace clew {
namespace {

/// miniaudio's own leaks a block whenever the file is of another format, or damaged.
ma_result openVorbis(void* /*user*/, ma_read_proc read, ma_seek_proc seek, ma_tell_proc tell, void* source,
    const ma_decoding_backend_config* config, const ma_allocation_callbacks* allocator, ma_data_source** opened) {
    auto* vorbis = static_cast<ma_libvorbis*>(ma_malloc(sizeof(ma_libvorbis), allocator));
    if (!vorbis) return MA_OUT_OF_MEMORY;
    const ma_result result = ma_libvorbis_init(read, seek, tell, source, config, allocator, vorbis);
    if (result == MA_SUCCESS) {
        *opened = vorbis;
    } else {
        ma_free(vorbis->vf, allocator);
        ma_free(vorbis, allocator);
    }
    return result;
}

/// Null in a page that has no such sound; see cmake/parts/parts.mjs.
ma_decoding_backend_vtable** vorbisBackend() {
    if (!ma_decoding_backend_libvorbis) return nullptr;
    static ma_decoding_backend_vtable table{.onInit = openVorbis, .onUninit = ma_decoding_backend_libvorbis->onUninit};
    static ma_decoding_backend_vtable* list = &table;
    return &list;
}

/// Null for any other format.
OggVorbis_File* vorbisOf(const ma_decoder& decoder) {
    if (!vorbisBackend() || decoder.pBackendVTable != *vorbisBackend()) return nullptr;
    return static_cast<OggVorbis_File*>(static_cast<ma_libvorbis*>(decoder.pBackend)->vf);
}

} // namespace

void openSoundFile(ma_decoder& decoder, std::string_view bytes) {
    ma_decoder_config config = ma_decoder_config_init(ma_format_f32, 2, 0);
    config.ppCustomBackendVTables = vorbisBackend();
    config.customBackendCount = vorbisBackend() ? 1 : 0;
    if (ma_decoder_init_memory(bytes.data(), bytes.size(), &config, &decoder) != MA_SUCCESS) {
        if (const ForeignFormat* format = ForeignFormat::ofBytes(bytes)) raise("this is {}", format->refusal());
        raise("this is not a WAV, Ogg Vorbis, MP3 or FLAC file that can be read");
    }

    // miniaudio takes each stream of a chain to be like the first.
    OggVorbis_File* chain = vorbisOf(decoder);
    for (int i = 1; chain && i < ov_streams(chain); ++i) {
        if (ov_info(chain, i)->channels == ov_info(chain, 0)->channels) continue;
        ma_decoder_uninit(&decoder);
        raise("this Ogg file is a chain of streams with different numbers of channels");
    }
}

std::vector<std::string> vorbisCommentsOf(const ma_decoder& decoder) {
    OggVorbis_File* file = vorbisOf(decoder);
    const vorbis_comment* all = file ? ov_comment(file, 0) : nullptr;
    return all ? std::vector<std::string>(all->user_comments, all->user_comments + all->comments)
               : std::vector<std::string>();
}

u64 framesIn(ma_decoder& decoder) {
    if (OggVorbis_File* file = vorbisOf(decoder)) return std::max<i64>(ov_pcm_total(file, -1), 0);
    ma_uint64 frames = 0;
    ma_decoder_get_length_in_pcm_frames(&decoder, &frames);
    return frames;
}

} // namespace clew
