#include "core/bytes/base64.h"
#include "core/bytes/bytes.h"
#include "core/bytes/compression.h"
#include "core/bytes/hash.h"
#include "core/strings.h"
#include "export/devices.js.h"
#include "export/export.h"
#include "export/hosted.js.h"
#include "export/loader.js.h"
#include "export/offline.js.h"
#include "export/page.html.h"
#include "export/storage.js.h"
#include "export/wasm/module.h"
#include "export/zip.h"

#include <future>

namespace clew {

namespace {

constexpr u64 pageLimit = u64{1} << 30;
/// The browser shows its progress between two. Each is a whole number of digits.
constexpr size_t pieceSize = size_t{7} << 15;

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

/// And without indentation. No script has a string of several lines.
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

    PackedPlayer(const WebPlayer& player, bool isHosted) {
        std::vector<std::string> pieces = {player.wasm};
        if (hasParts(player.wasm)) {
            WasmModule module(player.wasm);
            leaveOut(module, player.unused);
            pieces = splitIntoStreams(module);
            room = module.bytes().size() + 4 * (module.bodies().size() + 1);
        }
        for (const std::string& piece : pieces) code += piece.size();
        pieces.insert(pieces.begin(),
            withoutCommentLines(fmt::format("{}{}{}", storageScript, devicesScript, isHosted ? hostedScript : "")) +
                player.script);
        script = pieces[0].size();

        std::vector<std::future<std::string>> compressed;
        for (const std::string& piece : pieces)
            compressed.push_back(std::async(std::launch::async, compress, std::string_view(piece), Effort::Most));
        for (std::future<std::string>& each : compressed) frames += each.get();
    }
};

std::string nameOfPart(std::string_view bytes) { return fmt::format("part-{:016x}.bin", hashBytes(bytes)); }

std::string webManifestOf(const Manifest& manifest) {
    std::string title;
    for (const char c : manifest.title)
        title += static_cast<u8>(c) < ' ' || c == '"' || c == '\\' ? fmt::format("\\u{:04x}", c) : std::string{c};
    return fmt::format(R"({{"name": "{}", "start_url": "index.html", "display": "fullscreen", )"
                       R"("background_color": "#101018", "theme_color": "#101018", "icons": [)"
                       R"({{"src": "icon-192.png", "sizes": "192x192", "type": "image/png"}}, )"
                       R"({{"src": "icon-512.png", "sizes": "512x512", "type": "image/png"}}]}})",
        title);
}

} // namespace

std::string makePage(const Content& content, const WebPlayer& player, const PagePack& pack, bool isHosted) {
    if (pack.rest.size() > pageLimit)
        raise("the game is {} MiB, and the limit for a page that is one file is {}; a .zip takes more",
            pack.rest.size() >> 20, pageLimit >> 20);
    const std::string unpacker = gzipped(player.unpacker);
    const PackedPlayer packed(player, isHosted);
    std::string listed;
    for (const std::string& part : pack.parts) listed += fmt::format("['{}', {}], ", nameOfPart(part), part.size());
    const std::string all = (unpacker + pack.fonts + packed.frames).append(pack.rest);
    std::string data = fmt::format("<script>clew.expect('{}', {{unpacker: {}, packed: {}, pack: {}, "
                                   "fonts: {}, script: {}, code: {}, room: {}, first: {}{}}})</script>",
        escapeXml(content.manifest.id), unpacker.size(), pack.fonts.size() + packed.frames.size(), pack.rest.size(),
        pack.fontsSize, packed.script, packed.code, packed.room, pack.firstParts,
        isHosted ? fmt::format(", parts: [{}], budget: {}", listed, u64{content.manifest.assetBudget} << 20) : "");
    for (size_t at = 0; at < all.size(); at += pieceSize) {
        data += "\n<script>clew.add(\"";
        appendDigits(data, std::string_view(all).substr(at, pieceSize));
        data += "\")</script>";
    }

    const std::map<std::string_view, std::string> parts = {{"language", escapeXml(content.manifest.language)},
        {"title", escapeXml(content.manifest.title)},
        {"icon", toBase64(iconOf(content, content.manifest.icon.name.empty() ? 32 : 64).png())},
        {"links",
            isHosted
                ? R"(<link rel="manifest" href="game.webmanifest"><link rel="apple-touch-icon" href="icon-192.png">)"
                : ""},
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

void writeHostedPage(const Content& content, const WebPlayer& player, const PagePack& pack, const Sink& write) {
    ZipWriter zip(write);
    zip.add("index.html", makePage(content, player, pack, true));
    zip.add("offline.js", withoutCommentLines(offlineScript));
    zip.add("game.webmanifest", webManifestOf(content.manifest));
    for (const int side : {192, 512})
        zip.add(fmt::format("icon-{}.png", side), iconOf(content, side).png(), ZipWriter::Sort::Compressed);
    std::set<std::string> added;
    for (const std::string& part : pack.parts) {
        if (const std::string name = nameOfPart(part); added.insert(name).second)
            zip.add(name, part, ZipWriter::Sort::Compressed);
    }
    zip.finish();
}

} // namespace clew
