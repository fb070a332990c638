#include "editor/models/documents.h"

#include "core/bytes/bytes.h"
#include "core/bytes/hash.h"
#include "core/source.h"

#include <algorithm>

namespace clew::editor {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

void writeWithFolder(const Path& file, std::string_view bytes) {
    std::error_code ignored;
    create_directories(file.parent_path(), ignored);
    writeFile(file, bytes);
}

} // namespace

Documents::Documents(Path folder) : folder_(std::move(folder)) {
    errorOf([&] {
        kept_ = readFile(recoveryFile());
        for (ByteReader in(withoutChecksum(kept_)); !in.rest().empty();) {
            const std::string path(in.string());
            const std::string text(in.string());
            Document& document = open(path);
            document.inConflict = in.fixed<u64>() != hashBytes(document.onDisk.value_or("")) && document.text != text;
            change(path, text, "recovery");
        }
    });
    endRun();
}

void Documents::read(const std::string& path, Document& document) const {
    document.onDisk.reset();
    document.trouble.clear();
    std::string bytes;
    if (std::error_code ignored; !std::filesystem::exists(folder_ / path, ignored)) return;
    document.trouble = errorOf([&] { bytes = readFile(folder_ / path); }).value_or("");
    Result<Source> source = Source::fromBytes(path, bytes);
    if (!source) document.trouble = source.problem().message;
    document.onDisk = source ? source->text : "";
    document.hasMark = bytes.starts_with(byteOrderMark);
    document.hasReturns = bytes.find("\r\n") != std::string::npos;
}

Documents::Document& Documents::open(const std::string& path) {
    const auto [at, isNew] = documents_.try_emplace(path);
    if (isNew) {
        read(path, at->second);
        at->second.text = at->second.onDisk;
    }
    return at->second;
}

const std::string& Documents::text(const std::string& path) {
    static const std::string none;
    const Document& document = open(path);
    return document.text ? *document.text : none;
}

Documents::Splice Documents::apply(const Splice& splice) {
    Document& document = open(splice.path);
    const bool existed = document.text.has_value();
    std::string& text = existed ? *document.text : document.text.emplace();
    Splice back{splice.path, splice.at, splice.text.size(), text.substr(splice.at, splice.length), existed};
    text.replace(splice.at, splice.length, splice.text);
    if (!splice.exists) document.text.reset();
    ++revision_;
    return back;
}

void Documents::change(const std::string& path, const std::optional<std::string>& wanted, std::string_view run) {
    if (open(path).text == wanted) return;
    std::string_view before = text(path);
    std::string_view after = wanted ? std::string_view(*wanted) : "";
    const size_t same = std::ranges::mismatch(before, after).in1 - before.begin();
    before.remove_prefix(same);
    after.remove_prefix(same);
    const size_t tail = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
                        before.rbegin();
    after.remove_suffix(tail);

    if (run.empty() || run != run_ || done_.empty()) done_.emplace_back();
    run_ = run;
    done_.back().push_back(apply({path, same, before.size() - tail, std::string(after), wanted.has_value()}));
    undone_.clear();
}

void Documents::edit(const std::string& path, std::string text, std::string_view run) {
    if (trouble(path).empty()) change(path, std::move(text), run);
}

std::optional<Documents::Spot> Documents::replay(std::vector<Step>& onto, std::vector<Step>& from) {
    if (from.empty()) return std::nullopt;
    endRun();
    Step& back = onto.emplace_back();
    for (auto splice = from.back().rbegin(); splice != from.back().rend(); ++splice) back.push_back(apply(*splice));
    from.pop_back();
    return Spot{back.back().path, back.back().at + back.back().length};
}

std::vector<std::string> Documents::unsaved() const {
    std::vector<std::string> paths;
    for (const auto& [path, document] : documents_) {
        if (document.text != document.onDisk) paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> Documents::conflicts() const {
    std::vector<std::string> paths = unsaved();
    std::erase_if(paths, [this](const std::string& path) { return !documents_.at(path).inConflict; });
    return paths;
}

void Documents::save() {
    readOutsideChanges();
    endRun();
    std::string failure;
    for (const std::string& path : unsaved()) {
        Document& document = open(path);
        const std::optional<std::string> why = errorOf([&] {
            if (document.inConflict) raise("another program has changed it too; choose which to keep first");
            std::string bytes(document.hasMark ? byteOrderMark : "");
            for (const char c : text(path)) bytes += c == '\n' && document.hasReturns ? "\r\n" : std::string(1, c);
            if (document.text)
                writeWithFolder(folder_ / path, bytes);
            else if (std::error_code error; !remove(folder_ / path, error))
                raise("{}", error.message());
            document.onDisk = document.text;
        });
        if (why) failure = fmt::format("{} was not saved: {}", path, *why);
    }
    keepUnsaved();
    if (!failure.empty()) raise("{}", failure);
}

void Documents::keepUnsaved() {
    ByteWriter out;
    for (const auto& [path, document] : documents_) {
        if (!document.text || document.text == document.onDisk) continue;
        out.string(path);
        out.string(*document.text);
        out.fixed(document.inConflict ? u64{0} : hashBytes(document.onDisk.value_or("")));
    }
    if (out.bytes().empty()) return kept_.empty() ? void() : dropUnsaved();
    const std::string bytes = withChecksum(std::string(out.bytes()));
    if (std::exchange(kept_, bytes) != bytes) writeWithFolder(recoveryFile(), bytes);
}

void Documents::dropUnsaved() {
    std::error_code ignored;
    remove(recoveryFile(), ignored);
    kept_.clear();
}

void Documents::readOutsideChanges() {
    ++revision_;
    for (auto& [path, document] : documents_) {
        const std::optional<std::string> before = document.onDisk;
        read(path, document);
        if (document.onDisk == before) continue;
        document.inConflict = document.text != before && document.text != document.onDisk;
        if (!document.inConflict) change(path, document.onDisk, {});
    }
}

void Documents::resolve(const std::string& path, bool takesTheirs) {
    Document& document = open(path);
    document.inConflict = false;
    if (takesTheirs) change(path, document.onDisk, {});
}

GameFiles Documents::files() const {
    GameFiles files = GameFiles::inFolder(folder_);
    std::map<std::string, std::string, std::less<>> edited;
    for (const std::string& path : unsaved()) {
        std::erase(files.paths, path);
        if (const std::optional<std::string>& text = documents_.at(path).text) {
            edited[path] = *text;
            files.paths.push_back(path);
        }
    }
    std::ranges::sort(files.paths);
    files.read = [edited = std::move(edited), fromDisk = std::move(files.read)](std::string_view path) {
        const auto found = edited.find(path);
        return found == edited.end() ? fromDisk(path) : found->second;
    };
    return files;
}

} // namespace clew::editor
