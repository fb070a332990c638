#include "import/media/sound_marks.h"

#include "core/bytes/bytes.h"
#include "core/maths.h"
#include "core/strings.h"

#include <algorithm>

namespace clew::media {
namespace {

std::string_view bytesFrom(std::string_view bytes, u64 at) { return bytes.substr(std::min<u64>(at, bytes.size())); }

u64 frameNamed(std::string_view text, double rate) {
    double number = 0;
    for (const std::string_view part : splitWords(text, ":")) number = 60 * number + parseNumber(part).value_or(0);
    const bool isTime = text.find_first_of(":.") != std::string_view::npos;
    return static_cast<u64>(maths::clamp(std::round(isTime ? number * rate : number), 0, 1e15));
}

/// iTunes writes " 00000000 DELAY PADDING LENGTH" in hexadecimal, and counts the decoder's delay in the first.
SoundMarks marksOfITunes(std::string_view tag) {
    const size_t name = tag.find("iTunSMPB");
    if (name == std::string_view::npos) return {};
    const std::vector<std::string_view> words = splitWords(bytesFrom(tag, name + 9).substr(0, 48), " ");
    const auto numberAt = [&](size_t i) {
        u64 number = 0;
        for (const char digit : i < words.size() ? words[i] : "") number = number * 16 + digitValue(digit) % 16;
        return number;
    };
    return {.first = numberAt(1), .count = numberAt(3)};
}

} // namespace

SoundMarks marksInComments(std::span<const std::string> comments, double rate) {
    SoundMarks marks;
    u64 length = 0;
    for (const std::string_view comment : comments) {
        std::string name;
        for (const char c : comment.substr(0, comment.find('='))) {
            if (isLetter(c)) name += toUpper(c);
        }
        const std::string_view value = comment.substr(comment.find('=') + 1);
        if (name == "LOOPSTART") marks.loopStart = frameNamed(value, rate);
        if (name == "LOOPEND") marks.loopEnd = frameNamed(value, rate);
        if (name == "LOOPLENGTH") length = frameNamed(value, rate);
    }
    if (length > 0) marks.loopEnd = marks.loopStart + length;
    return marks;
}

std::vector<std::string> commentsOfFlac(std::string_view bytes) {
    constexpr u32 commentBlock = 4;
    constexpr u32 isLast = 0x80;
    bytes = bytesFrom(bytes, 4);
    while ((bigEndian(bytes, 0, 1) & ~isLast) != commentBlock) {
        if (bytes.empty() || (bigEndian(bytes, 0, 1) & isLast) != 0) return {};
        bytes = bytesFrom(bytes, 4 + bigEndian(bytes, 1, 3));
    }
    bytes = bytesFrom(bytes, 4).substr(0, bigEndian(bytes, 1, 3));
    // Past the encoder's name and the count.
    bytes = bytesFrom(bytes, u64{8} + littleEndian(bytes, 0, 4));
    std::vector<std::string> comments;
    for (; bytes.size() > 4; bytes = bytesFrom(bytes, 4 + comments.back().size()))
        comments.emplace_back(bytes.substr(4, littleEndian(bytes, 0, 4)));
    return comments;
}

SoundMarks marksOfWav(std::string_view bytes) {
    for (bytes = bytesFrom(bytes, 12); bytes.size() > 8;) {
        const u64 size = littleEndian(bytes, 4, 4);
        // Its first loop, whose end is the last frame that is played.
        if (bytes.starts_with("smpl") && size >= 60 && littleEndian(bytes, 36, 4) > 0)
            return {.loopStart = littleEndian(bytes, 52, 4), .loopEnd = u64{littleEndian(bytes, 56, 4)} + 1};
        bytes = bytesFrom(bytes, 8 + size + size % 2);
    }
    return {};
}

SoundMarks marksOfMp3(std::string_view bytes) {
    constexpr u64 decoderDelay = 529;
    SoundMarks tagged;
    while (bytes.starts_with("ID3")) {
        u64 size = 0;
        for (size_t i = 6; i < 10; ++i) size = size << 7 | bigEndian(bytes, i, 1);
        tagged = marksOfITunes(bytes.substr(0, 10 + size));
        bytes = bytesFrom(bytes, 10 + size);
    }
    const u32 header = bigEndian(bytes, 0, 4);
    if (header >> 21 != 0x7FF) return {};
    const bool isMpeg1 = (header >> 19 & 3) == 3;
    const bool isMono = (header >> 6 & 3) == 3;
    const u64 frameLength = isMpeg1 ? 1152 : 576;

    // An encoder's summary takes the place of the first frame's sound, and is decoded as silence.
    const std::string_view summary = bytesFrom(bytes, 4 + (isMpeg1 ? (isMono ? 17 : 32) : (isMono ? 9 : 17)));
    const u32 parts = bigEndian(summary, 4, 4);
    if ((!summary.starts_with("Xing") && !summary.starts_with("Info")) || (parts & 1) == 0) return tagged;
    const u64 length = bigEndian(summary, 8, 4) * frameLength;
    const std::string_view encoder = bytesFrom(
        summary, 12 + (parts & 2 ? 4 : 0) + (parts & 4 ? 100 : 0) + (parts & 8 ? 4 : 0));
    if (encoder.empty() || !isLetter(encoder[0])) return {.first = frameLength, .count = length};
    const u64 delay = bigEndian(encoder, 21, 3) >> 12;
    const u64 padding = bigEndian(encoder, 21, 3) & 0xFFF;
    return {.first = frameLength + delay + decoderDelay, .count = length - std::min(length, delay + padding)};
}

} // namespace clew::media
