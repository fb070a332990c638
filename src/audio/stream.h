#pragma once

#include "audio/synthesiser.h"

#include <miniaudio.h>

#include <memory>

namespace clew {

/// One sound on its way to the mixer, decoded or synthesised as it is needed.
class Stream {
public:
    /// `bytes` must outlive it. Refuses what it cannot decode.
    Stream(std::string_view bytes, const SoundMarks& marks, const SoundSpec* spec);
    /// `synthesiser` must outlive it.
    explicit Stream(const Synthesiser& synthesiser);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    ma_data_source* source() { return tones_.synthesiser ? static_cast<ma_data_source*>(&tones_) : &decoder_; }
    /// Goes to where it would be after playing that long. False if it would be over.
    bool skip(double seconds, bool loops);

private:
    struct Tones {
        ma_data_source_base base;
        const Synthesiser* synthesiser;
        u64 frame;
    } tones_{};
    ma_decoder decoder_{};
    SoundMarks marks_;
};

} // namespace clew
