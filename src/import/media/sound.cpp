#include "content/assets/sound_file.h"
#include "core/bytes/bytes.h"
#include "core/strings.h"
#include "import/media/media.h"
#include "import/media/sound_marks.h"

#include <miniaudio.h>
#include <opusfile.h>
#include <xmp.h>

#include <algorithm>

namespace clew::media {
namespace {

/// Opus and modules come out as 16-bit stereo at this rate.
constexpr u32 convertedRate = 48000;
constexpr u32 bytesPerFrame = 4;
constexpr u64 minuteLimit = 30;

struct Measures {
    u64 frames = 0;
    double rate = convertedRate;
    SoundMarks marks;
};

void checkLength(u64 frames) {
    if (frames > minuteLimit * 60 * convertedRate)
        raise("this is over {} minutes long, the limit for Opus and modules; save it as Ogg Vorbis", minuteLimit);
}

std::string wavOf(std::string_view samples) {
    ByteWriter out;
    out.raw("RIFF", 4);
    out.fixed(static_cast<u32>(36 + samples.size()));
    out.raw("WAVEfmt ", 8);
    out.fixed(u32{16});
    out.fixed(std::array<u16, 2>{1, 2});
    out.fixed(std::array<u32, 2>{convertedRate, convertedRate * bytesPerFrame});
    out.fixed(std::array<u16, 2>{bytesPerFrame, 16});
    out.raw("data", 4);
    out.fixed(static_cast<u32>(samples.size()));
    return std::string(out.bytes()).append(samples);
}

/// Whatever its name ends in.
bool isOpus(std::string_view bytes) {
    return bytes.starts_with("OggS") && bytes.size() > 36 && bytes.substr(28, 8) == "OpusHead";
}

using OpusFile = std::unique_ptr<OggOpusFile, void (*)(OggOpusFile*)>;

OpusFile openOpus(std::string_view bytes) {
    OpusFile file(op_open_memory(reinterpret_cast<const u8*>(bytes.data()), bytes.size(), nullptr), op_free);
    if (!file) raise("this Opus file is damaged");
    checkLength(op_pcm_total(file.get(), -1));
    return file;
}

Measures measureOpus(std::string_view bytes) {
    const OpusFile file = openOpus(bytes);
    const OpusTags& tags = *op_tags(file.get(), 0);
    const std::vector<std::string> comments(tags.user_comments, tags.user_comments + tags.comments);
    return {static_cast<u64>(op_pcm_total(file.get(), -1)), convertedRate, marksInComments(comments, convertedRate)};
}

std::string decodeOpus(std::string_view bytes) {
    const OpusFile file = openOpus(bytes);
    std::string samples;
    std::array<opus_int16, 2 * 5760> block{};
    for (int frames = 0; (frames = op_read_stereo(file.get(), block.data(), block.size())) != 0;) {
        if (frames < 0) raise("this Opus file is damaged");
        samples.append(reinterpret_cast<const char*>(block.data()), size_t{bytesPerFrame} * frames);
    }
    return samples;
}

/// Plays it until it comes back to a row, which is where it loops to.
std::string renderModule(std::string_view bytes, SoundMarks& marks) {
    const std::unique_ptr<char, void (*)(xmp_context)> player(xmp_create_context(), xmp_free_context);
    if (xmp_load_module_from_memory(player.get(), bytes.data(), static_cast<long>(bytes.size())) != 0 ||
        xmp_start_player(player.get(), convertedRate, 0) != 0)
        raise("this is not a MOD, S3M, XM or IT module that can be read");
    std::string samples;
    std::map<std::pair<int, int>, u64> rowStarts;
    for (xmp_frame_info info; xmp_play_frame(player.get()) == 0;) {
        xmp_get_frame_info(player.get(), &info);
        const auto [row, isNew] = rowStarts.try_emplace({info.pos, info.row}, samples.size() / bytesPerFrame);
        if (info.loop_count > 0) {
            marks.loopStart = isNew ? 0 : row->second;
            break;
        }
        samples.append(static_cast<const char*>(info.buffer), info.buffer_size);
        checkLength(samples.size() / bytesPerFrame);
    }
    return samples;
}

Measures measureDecodable(std::string_view bytes) {
    ma_decoder decoder;
    if (errorOf([&] { openSoundFile(decoder, bytes); })) return {};
    Measures found{framesIn(decoder), static_cast<double>(decoder.outputSampleRate)};
    found.marks = bytes.starts_with("OggS")   ? marksInComments(vorbisCommentsOf(decoder), found.rate)
                  : bytes.starts_with("fLaC") ? marksInComments(commentsOfFlac(bytes), found.rate)
                  : bytes.starts_with("RIFF") ? marksOfWav(bytes)
                                              : marksOfMp3(bytes);
    ma_decoder_uninit(&decoder);
    return found;
}

} // namespace

bool isModule(std::string_view path) {
    return std::ranges::any_of(
        std::array{".mod", ".s3m", ".xm", ".it"}, [&](const char* each) { return hasEnding(path, each); });
}

Asset measureSound(std::string_view path, std::string_view bytes) {
    Measures found;
    if (isModule(path))
        found.frames = renderModule(bytes, found.marks).size() / bytesPerFrame;
    else
        found = isOpus(bytes) ? measureOpus(bytes) : measureDecodable(bytes);

    // A file that was cut or joined since may still have the marks that it had.
    SoundMarks& marks = found.marks;
    const u64 slack = static_cast<u64>(found.rate / 10);
    if (marks.first >= found.frames || marks.first + marks.count + slack < found.frames) marks.first = marks.count = 0;
    marks.count = std::min(marks.count, found.frames - marks.first);
    const u64 frames = marks.count > 0 ? marks.count : found.frames;
    if (marks.loopEnd >= frames) marks.loopEnd = 0;
    if (marks.loopStart >= (marks.loopEnd > 0 ? marks.loopEnd : frames)) marks.loopStart = marks.loopEnd = 0;
    return {.kind = AssetKind::Sound,
        .seconds = std::ceil(static_cast<double>(frames) * 100 / found.rate) / 100,
        .marks = marks,
        .needsEncoding = isModule(path) || isOpus(bytes) || bytes.starts_with("fLaC")};
}

std::string convertSound(std::string_view path, std::string bytes) {
    if (SoundMarks unused; isModule(path)) return wavOf(renderModule(bytes, unused));
    return isOpus(bytes) ? wavOf(decodeOpus(bytes)) : std::move(bytes);
}

} // namespace clew::media
