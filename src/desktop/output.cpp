#include "desktop/output.h"

#include "core/strings.h"

namespace clew {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view inputMark = "# Written by Clew.\n";
/// A PNG chunk with its length and its checksum. It goes after the header's.
constexpr std::string_view pictureMark = "\0\0\0\x0DtEXtSoftware\0Clew\x24\x28\x19\x61"sv;
constexpr size_t pngHeaderSize = 33;

bool holds(std::string_view bytes, std::string_view part) { return bytes.find(part) != std::string_view::npos; }

bool isOfKind(const Path& path, Output kind) {
    const bool needsAll = kind == Output::Program || kind == Output::Pack || kind == Output::InputFile;
    const std::string bytes = readFile(path, needsAll ? std::string::npos : 1024);
    switch (kind) {
    case Output::Page:
        return holds(bytes, R"(<meta name="generator" content="Clew.)") ||
               (bytes.starts_with("PK") && bytes.find("\0\0\x21\0"sv) == 10 && bytes.find("index.html") == 30);
    case Output::Program:
        return bytes.starts_with("PK")
                   ? bytes.ends_with("Made by Clew")
                   : (bytes.starts_with("\177ELF") || bytes.starts_with("MZ")) && holds(bytes, "CLEWPACK");
    case Output::Pack: return bytes.ends_with("CLEWPACK");
    case Output::InputFile:
        // A comment is a person's.
        return (bytes.starts_with("recording ") || bytes.starts_with(trim(inputMark))) && !holds(bytes, "\n#") &&
               !holds(bytes, " # ");
    case Output::Save: return bytes.starts_with("CLEWSAVE");
    case Output::Picture: return bytes.find(pictureMark) == pngHeaderSize;
    case Output::TestReport: return bytes.starts_with("<?xml") && holds(bytes, "<testsuites>");
    case Output::Graph:
        return bytes.starts_with("digraph puzzles {") ||
               (bytes.starts_with("<svg") && holds(bytes, R"(font-size="12" text-anchor="middle">)"));
    }
    return false;
}

} // namespace

void checkOutput(const Path& path, Output kind, std::initializer_list<Path> inputs) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error) || std::filesystem::is_empty(path, error)) return;
    if (std::ranges::any_of(inputs, [&](const Path& each) { return std::filesystem::equivalent(path, each, error); }))
        raise("this command reads that file, so it will not write over it; name another");
    constexpr std::array<std::string_view, 8> names = {
        "a page", "a program", "a pack", "an input file", "a save", "a picture", "a test report", "a graph"};
    if (!isOfKind(path, kind))
        raise("this is not {} as Clew wrote it, so it is left as it is; name another file, or delete this one",
            names[static_cast<size_t>(kind)]);
}

void writeOutput(const Path& path, Output kind, std::string bytes) {
    checkOutput(path, kind);
    if (kind == Output::Picture) bytes.insert(pngHeaderSize, pictureMark);
    if (kind == Output::InputFile && !bytes.starts_with("recording ")) bytes.insert(0, inputMark);
    writeFile(path, bytes);
}

Path packBeside(const Path& program) {
    const std::string extension = program.extension().string();
    const bool isExe = std::ranges::equal(extension, ".exe"sv, {}, toLower);
    Path pack = program;
    if (isExe) pack.replace_extension();
    pack.concat(".pack");
    return pack;
}

} // namespace clew
