// The titles of nodes and the ids of lines, and the keys by which a save knows what has been seen.

#include "content/language/catalog.h"
#include "import/yarn/syntax.h"
#include "text/text.h"

#include <unordered_map>

namespace clew::yarn {
namespace {

class NameChecker {
public:
    explicit NameChecker(Diagnostics& problems) : problems_(problems) {}

    void define(const File& file) {
        file_ = &file;
        for (const Node& node : file.nodes) {
            const auto [known, isNew] = nodes_.try_emplace(node.title, &file, &node);
            const auto& [firstFile, first] = known->second;
            if (isNew) titles_.push_back(node.title);
            if (!isNew && (node.whens.empty() || first->whens.empty()) && hasRoom())
                report(node.at, fmt::format("{} has a node '{}' too; to make a group of them, give each a `when:`",
                                    placeOf(*firstFile, first->at), node.title));
            for (const Statement& each : node.body) {
                if (each.hasText() && !each.text.id.empty() && !each.text.isShadow) defineLine(each);
            }
        }
    }

    void checkUses(const File& file) {
        file_ = &file;
        for (const Node& node : file.nodes) {
            for (const Statement& each : node.body) {
                if (each.kind == Statement::Kind::Jump || each.kind == Statement::Kind::Detour) checkTitle(*each.value);
                if (each.hasText() && each.text.isShadow) checkShadow(each);
            }
            forEachExpression(node, [this](const Expression& each) {
                const bool takesTitle = each.kind == Expression::Kind::Call && each.operands.size() == 1 &&
                                        isAmong(each.text, "visited visited_count has_any_content");
                if (takesTitle) checkTitle(each.operands[0]);
            });
        }
    }

private:
    static std::string placeOf(const File& file, u32 at) {
        return fmt::format("{}:{}", file.source->name, file.source->problem(at, "").line);
    }

    [[nodiscard]] bool hasRoom() const { return problems_.size() < mistakeLimit; }
    void report(u32 at, std::string message) { problems_.push_back(file_->source->problem(at, std::move(message))); }

    void defineLine(const Statement& line) {
        const auto [known, isNew] = lines_.try_emplace(line.text.id, file_, &line);
        if (!isNew && hasRoom())
            report(line.at, fmt::format("{} has the id '{}' too; take it off the copy",
                                placeOf(*known->second.first, known->second.second->at), line.text.id));
    }

    void checkTitle(const Expression& title) {
        if (title.kind == Expression::Kind::String && !nodes_.contains(title.text) && hasRoom())
            report(title.at, fmt::format("there is no node '{}'{}", title.text, suggestion(title.text, titles_)));
    }

    void checkShadow(const Statement& shadow) {
        if (!hasRoom()) return;
        const auto found = lines_.find(shadow.text.id);
        if (found == lines_.end()) return report(shadow.at, fmt::format("no line has the id '{}'", shadow.text.id));
        const auto& [file, original] = found->second;
        if (original->text.source != shadow.text.source || original->text.speaker != shadow.text.speaker)
            report(shadow.at,
                fmt::format("a shadow must have the words of its line, at {}", placeOf(*file, original->at)));
    }

    Diagnostics& problems_;
    const File* file_ = nullptr;
    std::unordered_map<std::string_view, std::pair<const File*, const Node*>> nodes_;
    std::unordered_map<std::string_view, std::pair<const File*, const Statement*>> lines_;
    std::vector<std::string_view> titles_;
};

/// No key has a position in it unless two would be alike, so that what is inserted above makes no difference.
class KeyGiver {
public:
    void give(Node& node) {
        std::string whens;
        for (const Node::When& each : node.whens) whens += each.written;
        const auto subtitle = node.headers.find("subtitle");
        const std::string own = Text{subtitle == node.headers.end() ? whens : subtitle->second}.id();
        node.name = node.whens.empty() ? node.title : unique(fmt::format("{}/{}", node.title, own));
        if (!node.whens.empty()) node.keys = {node.name};

        std::vector<size_t> onces;
        for (size_t i = 0; i < node.body.size(); ++i) {
            Statement& each = node.body[i];
            if (each.hasText() && (each.isOnce || each.kind == Statement::Kind::Item))
                each.keys = {unique(fmt::format("{}/{:.200}", node.title, each.text.identity()))};
            if (each.kind == Statement::Kind::Once) onces.push_back(i);
            if (each.kind != Statement::Kind::EndOnce) continue;
            node.body[onces.back()].keys = keysOfBlock(node, std::span(node.body).first(i).subspan(onces.back()));
            onces.pop_back();
        }
    }

private:
    std::string unique(const std::string& key) {
        const u32 earlier = uses_[key]++;
        return earlier == 0 ? key : fmt::format("{}/{}", key, earlier);
    }

    /// A block is known by its first line and by its last, so it is still known when either has changed.
    std::vector<std::string> keysOfBlock(const Node& node, std::span<const Statement> block) {
        const Statement* first = nullptr;
        const Statement* last = nullptr;
        for (const Statement& each : block) {
            if (!each.hasText()) continue;
            first = first ? first : &each;
            last = &each;
        }
        const auto keyOf = [&](const Statement* line) {
            return unique(fmt::format("{}/block/{:.200}", node.title, line ? line->text.identity() : ""));
        };
        std::vector keys = {keyOf(first)};
        if (last != first) keys.push_back(keyOf(last));
        return keys;
    }

    std::unordered_map<std::string, u32> uses_;
};

} // namespace

std::string Line::identity() const { return Text{.source = source, .context = speaker, .line = id}.id(); }

void checkNames(const Story& story, Diagnostics& problems) {
    NameChecker checker(problems);
    for (const File& file : story.files) checker.define(file);
    for (const File& file : story.files) checker.checkUses(file);
}

void giveKeys(Story& story) {
    KeyGiver giver;
    for (File& file : story.files) {
        for (Node& node : file.nodes) giver.give(node);
    }
}

} // namespace clew::yarn
