#include "tool/story/line_ids.h"

#include "import/yarn/yarn.h"
#include "text/text.h"

#include <unordered_map>

namespace clew {
namespace {

template <class Visit> void forEachLine(const yarn::File& file, const Visit& visit) {
    for (const yarn::Node& node : file.nodes) {
        for (const yarn::Statement& each : node.body) {
            if (each.hasText()) visit(each.text);
        }
    }
}

class IdGiver {
public:
    explicit IdGiver(const yarn::Story& story) {
        for (const yarn::File& file : story.files)
            forEachLine(file, [this](const yarn::Line& line) { copies_.try_emplace(line.id); });
    }

    /// The name that its recording has had so far, unless another line has taken that.
    std::string next(const yarn::Line& line) {
        const std::string first = line.identity();
        std::string id = first;
        while (!copies_.try_emplace(id).second) id = Text{fmt::format("{} {}", first, ++copies_[first])}.id();
        return id;
    }

private:
    std::unordered_map<std::string, u32> copies_; ///< For each id that is taken, how many others were made from it.
};

/// A file's own bytes, taken by their offsets in its Source, which has no byte-order mark and no CRLF.
class OriginalBytes {
public:
    explicit OriginalBytes(std::string_view bytes) : bytes_(bytes), read_(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    std::string_view takeUpTo(size_t offset) {
        for (; offset_ < offset && read_ < bytes_.size(); ++offset_) read_ += bytes_.substr(read_, 2) == "\r\n" ? 2 : 1;
        const size_t from = std::exchange(taken_, read_);
        return bytes_.substr(from, read_ - from);
    }

private:
    std::string_view bytes_;
    size_t read_;
    size_t taken_ = 0;
    size_t offset_ = 0;
};

} // namespace

bool writeLineIds(Project& project, const Content& content) {
    const yarn::Manuscript manuscript(content);
    IdGiver ids(manuscript.story);
    bool hasWritten = false;
    for (const yarn::File& file : manuscript.story.files) {
        const std::string bytes = content.read(file.source->name);
        OriginalBytes original(bytes);
        std::string tagged;
        size_t count = 0;
        forEachLine(file, [&](const yarn::Line& line) {
            if (!line.id.empty()) return;
            tagged.append(original.takeUpTo(line.end)).append(" #line:").append(ids.next(line));
            ++count;
        });
        if (count == 0) continue;
        tagged += original.takeUpTo(file.source->text.size());
        const Path path = project.folder / Path(file.source->name);
        if (!project.console.about(path, [&] { writeFile(path, tagged); })) continue;
        fmt::print("{}: gave an id to {} line{}\n", path.string(), count, count == 1 ? "" : "s");
        hasWritten = true;
    }
    return hasWritten;
}

} // namespace clew
