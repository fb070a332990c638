#include "content/assets/sound_file.h"
#include "export/export.h"

#include <miniaudio.h>
#include <vorbis/vorbisenc.h>

namespace clew {
namespace {

class VorbisEncoder {
public:
    static constexpr int channels = 2;

    explicit VorbisEncoder(long rate) {
        // About 220 kbit/s for music.
        constexpr float quality = 0.7F;
        vorbis_info_init(&info_);
        if (vorbis_encode_init_vbr(&info_, channels, rate, quality) != 0)
            raise("Vorbis cannot hold a sound of {} samples a second", rate);
        vorbis_analysis_init(&state_, &info_);
        vorbis_block_init(&state_, &block_);
        ogg_stream_init(&stream_, 1);

        vorbis_comment comments;
        vorbis_comment_init(&comments);
        std::array<ogg_packet, 3> headers{};
        vorbis_analysis_headerout(&state_, &comments, headers.data(), &headers[1], &headers[2]);
        for (ogg_packet& each : headers) ogg_stream_packetin(&stream_, &each);
        vorbis_comment_clear(&comments);
        takePages(ogg_stream_flush);
    }
    VorbisEncoder(const VorbisEncoder&) = delete;
    VorbisEncoder& operator=(const VorbisEncoder&) = delete;
    ~VorbisEncoder() {
        ogg_stream_clear(&stream_);
        vorbis_block_clear(&block_);
        vorbis_dsp_clear(&state_);
        vorbis_info_clear(&info_);
    }

    std::string bytes;

    /// No samples end the file.
    void add(std::span<const float> samples) {
        const int frames = static_cast<int>(samples.size() / channels);
        float** planes = vorbis_analysis_buffer(&state_, frames);
        for (size_t i = 0; i < samples.size(); ++i) planes[i % channels][i / channels] = samples[i];
        vorbis_analysis_wrote(&state_, frames);
        while (vorbis_analysis_blockout(&state_, &block_) == 1) {
            vorbis_analysis(&block_, nullptr);
            vorbis_bitrate_addblock(&block_);
            for (ogg_packet packet; vorbis_bitrate_flushpacket(&state_, &packet) == 1;)
                ogg_stream_packetin(&stream_, &packet);
        }
        takePages(samples.empty() ? ogg_stream_flush : ogg_stream_pageout);
    }

private:
    void takePages(int (*take)(ogg_stream_state*, ogg_page*)) {
        for (ogg_page page; take(&stream_, &page) != 0;) {
            bytes.append(reinterpret_cast<const char*>(page.header), page.header_len);
            bytes.append(reinterpret_cast<const char*>(page.body), page.body_len);
        }
    }

    vorbis_info info_{};
    vorbis_dsp_state state_{};
    vorbis_block block_{};
    ogg_stream_state stream_{};
};

} // namespace

std::string encodeVorbis(std::string_view sound) {
    constexpr size_t blockFrames = 4096;
    ma_decoder decoder;
    openSoundFile(decoder, sound);
    const std::unique_ptr<ma_decoder, ma_result (*)(ma_decoder*)> closing(&decoder, ma_decoder_uninit);
    VorbisEncoder encoder(decoder.outputSampleRate);
    std::vector<float> block(blockFrames * VorbisEncoder::channels);
    for (ma_uint64 frames = 1; frames > 0;) {
        ma_decoder_read_pcm_frames(&decoder, block.data(), blockFrames, &frames);
        encoder.add(std::span(block).first(frames * VorbisEncoder::channels));
    }
    return std::move(encoder.bytes);
}

} // namespace clew
