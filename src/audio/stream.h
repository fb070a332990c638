#pragma once

#include "audio/synthesiser.h"

#include <miniaudio.h>

#include <memory>

namespace clew {

/// One sound on its way to the mixer, decoded or synthesised as it is needed.
class Stream {
public:
    /// Refuses what it cannot decode.
    Stream(std::shared_ptr<const std::string> bytes, const SoundMarks& marks, const SoundSpec* spec);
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
    std::shared_ptr<const std::string> bytes_;
    ma_decoder decoder_{};
    SoundMarks marks_;
    std::optional<u64> length_; ///< Kept, since an MP3 has to be read through for it.
};

} // namespace clew
