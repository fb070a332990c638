#include "core/bytes/base64.h"
#include "core/bytes/bytes.h"
#include "core/bytes/compression.h"
#include "core/strings.h"
#include "export/export.h"
#include "export/loader.js.h"
#include "export/page.html.h"
#include "export/storage.js.h"
#include "export/wasm/module.h"

#include <zlib.h>
#undef compress // zlib has one too.

#include <future>

namespace clew {

namespace {

constexpr u64 pageLimit = u64{1} << 30;
/// The browser shows its progress between two. Each is a whole number of digits.
constexpr size_t pieceSize = size_t{7} << 15;

/// `format` is zlib's windowBits.
std::string deflated(std::string_view bytes, int format) {
    z_stream stream{};
    deflateInit2(&stream, 9, Z_DEFLATED, format, 9, Z_DEFAULT_STRATEGY);
    std::string out(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

/// Seven bits to a byte of UTF-8, low ones first. A digit that a script's string cannot hold shares one character of
/// two bytes with the next: 128 times two more than its place among those, plus the next.
void appendDigits(std::string& out, std::string_view bytes) {
    constexpr std::string_view unfit("\0\n\r\"<\\", 6);
    const auto digitAt = [&](size_t bit) { return littleEndian(bytes, bit / 8, 2) >> bit % 8 & 0x7F; };
    for (size_t bit = 0; bit < bytes.size() * 8; bit += 7) {
        const auto digit = static_cast<char>(digitAt(bit));
        if (const size_t place = unfit.find(digit); place == std::string_view::npos)
            out += digit;
        else
            appendUtf8(out, 128 * (place + 2) + digitAt(bit += 7));
    }
}

/// And without indentation. Neither script has a string of several lines.
std::string withoutCommentLines(std::string_view script) {
    std::string bare;
    for (const std::string_view line : splitWords(script, "\n")) {
        if (!line.starts_with("//") && !(line.starts_with("/**") && line.ends_with("*/"))) bare.append(line) += '\n';
    }
    return bare;
}

struct PackedPlayer {
    std::string frames; ///< Of zstd: the script, and then the code.
    size_t script = 0;
    size_t code = 0;
    size_t room = 0; ///< For the module, if the code is its streams. Otherwise 0.

    explicit PackedPlayer(const WebPlayer& player) {
        std::vector<std::string> pieces = {player.wasm};
        if (hasParts(player.wasm)) {
            WasmModule module(player.wasm);
            leaveOut(module, player.unused);
            pieces = splitIntoStreams(module);
            room = module.bytes().size() + 4 * (module.bodies().size() + 1);
        }
        for (const std::string& piece : pieces) code += piece.size();
        pieces.insert(pieces.begin(), withoutCommentLines(storageScript) + player.script);
        script = pieces[0].size();

        std::vector<std::future<std::string>> compressed;
        for (const std::string& piece : pieces)
            compressed.push_back(std::async(std::launch::async, compress, std::string_view(piece), Effort::Most));
        for (std::future<std::string>& each : compressed) frames += each.get();
    }
};

} // namespace

std::string makePage(const Content& content, const WebPlayer& player, const PagePack& pack) {
    if (pack.rest.size() > pageLimit)
        raise("the game is {} MiB, and the limit for a page is {}", pack.rest.size() >> 20, pageLimit >> 20);
    constexpr int gzip = 31;
    const std::string unpacker = deflated(player.unpacker, gzip);
    const PackedPlayer packed(player);
    const std::string all = (unpacker + pack.fonts + packed.frames).append(pack.rest);
    std::string data = fmt::format("<script>clew.expect('{}', {{unpacker: {}, packed: {}, pack: {}, "
                                   "fonts: {}, script: {}, code: {}, room: {}}})</script>",
        escapeXml(content.manifest.id), unpacker.size(), pack.fonts.size() + packed.frames.size(), pack.rest.size(),
        pack.fontsSize, packed.script, packed.code, packed.room);
    for (size_t at = 0; at < all.size(); at += pieceSize) {
        data += "\n<script>clew.add(\"";
        appendDigits(data, std::string_view(all).substr(at, pieceSize));
        data += "\")</script>";
    }

    const std::map<std::string_view, std::string> parts = {{"language", escapeXml(content.manifest.language)},
        {"title", escapeXml(content.manifest.title)},
        {"icon", toBase64(iconOf(content, content.manifest.icon.name.empty() ? 32 : 64).png())},
        {"loader", withoutCommentLines(loaderScript)}, {"data", std::move(data)}};
    // A byte order mark prevails over a server that names another encoding.
    std::string page = "\xEF\xBB\xBF";
    std::string_view rest = pageScript;
    for (size_t at = 0; (at = rest.find("%%")) != std::string_view::npos;) {
        const size_t end = rest.find("%%", at + 2);
        page.append(rest.substr(0, at)).append(parts.at(rest.substr(at + 2, end - at - 2)));
        rest.remove_prefix(end + 2);
    }
    return page.append(rest);
}

std::string zipOf(std::string_view name, std::string_view bytes) {
    const std::string small = deflated(bytes, -15);
    ByteWriter out;
    const auto halves = [&](std::initializer_list<size_t> numbers) {
        for (const size_t each : numbers) out.fixed(static_cast<u16>(each));
    };
    const auto words = [&](std::initializer_list<size_t> numbers) {
        for (const size_t each : numbers) out.fixed(static_cast<u32>(each));
    };
    // Version 2.0, deflated, and always dated the first day of 1980.
    const auto describeFile = [&] {
        halves({20, 0, 8, 0, 0x21});
        words({crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), small.size(), bytes.size()});
        halves({name.size(), 0});
    };
    words({0x04034B50});
    describeFile();
    out.raw(name.data(), name.size());
    out.raw(small.data(), small.size());

    const size_t directory = out.size();
    words({0x02014B50});
    halves({20});
    describeFile();
    halves({0, 0, 0});
    words({0, 0});
    out.raw(name.data(), name.size());
    const size_t directorySize = out.size() - directory;
    words({0x06054B50});
    halves({0, 0, 1, 1});
    words({directorySize, directory});
    halves({0});
    return std::string(out.bytes());
}

} // namespace clew
