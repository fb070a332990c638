#include "audio/stream.h"

#include "content/assets/sound_file.h"

#include <algorithm>

namespace clew {

Stream::Stream(std::shared_ptr<const std::string> bytes, const SoundMarks& marks, const SoundSpec* spec)
    : bytes_(std::move(bytes)), marks_(marks) {
    openSoundFile(decoder_, *bytes_);
    if (marks.count > 0) ma_data_source_set_range_in_pcm_frames(&decoder_, marks.first, marks.first + marks.count);
    if (spec && (spec->loopStart > 0 || spec->loopEnd > 0)) {
        marks_.loopStart = std::llround(spec->loopStart * decoder_.outputSampleRate);
        marks_.loopEnd = std::llround(spec->loopEnd * decoder_.outputSampleRate);
    }
    ma_data_source_set_loop_point_in_pcm_frames(
        &decoder_, marks_.loopStart, marks_.loopEnd > 0 ? marks_.loopEnd : ~u64{0});
}

Stream::Stream(const Synthesiser& synthesiser) {
    static constexpr ma_data_source_vtable functions = {
        .onRead =
            [](ma_data_source* source, void* out, ma_uint64 wanted, ma_uint64* given) {
                Tones& tones = *static_cast<Tones*>(source);
                const bool loops = ma_data_source_is_looping(source) != MA_FALSE;
                const u64 length = tones.synthesiser->frames();
                *given = loops ? wanted : std::min<u64>(wanted, length - std::min(length, tones.frame));
                if (out) {
                    const std::span samples(static_cast<float*>(out), *given * 2);
                    std::ranges::fill(samples, 0);
                    tones.synthesiser->render(samples, tones.frame, loops);
                }
                tones.frame += *given;
                return *given == 0 ? MA_AT_END : MA_SUCCESS;
            },
        .onSeek =
            [](ma_data_source* source, ma_uint64 frame) {
                static_cast<Tones*>(source)->frame = frame;
                return MA_SUCCESS;
            },
        .onGetDataFormat =
            [](ma_data_source*, ma_format* format, ma_uint32* channels, ma_uint32* rate, ma_channel* map, size_t room) {
                *format = ma_format_f32;
                *channels = 2;
                *rate = sampleRate;
                ma_channel_map_init_standard(ma_standard_channel_map_default, map, room, 2);
                return MA_SUCCESS;
            },
    };
    const ma_data_source_config config{&functions};
    ma_data_source_init(&config, &tones_.base);
    tones_.synthesiser = &synthesiser;
}

Stream::~Stream() {
    if (tones_.synthesiser)
        ma_data_source_uninit(&tones_.base);
    else
        ma_decoder_uninit(&decoder_);
}

bool Stream::skip(double seconds, bool loops) {
    auto frame = static_cast<u64>(
        std::llround(maths::clamp(seconds, 0, 1e9) * (tones_.synthesiser ? sampleRate : decoder_.outputSampleRate)));
    if (frame == 0) return true;
    if (tones_.synthesiser) {
        tones_.frame = frame;
        return loops || frame < tones_.synthesiser->frames();
    }
    if (!length_) length_ = marks_.count > 0 ? marks_.count : framesIn(decoder_);
    const u64 length = *length_;
    const u64 end = loops && marks_.loopEnd > 0 ? std::min<u64>(marks_.loopEnd, length) : length;
    if (frame >= end && (!loops || end <= marks_.loopStart)) return false;
    if (frame >= end) frame = marks_.loopStart + (frame - marks_.loopStart) % (end - marks_.loopStart);
    return ma_data_source_seek_to_pcm_frame(&decoder_, frame) == MA_SUCCESS;
}

} // namespace clew
