// A file's nodes and their headers. After a mistake it goes on at the next line.

#include "core/strings.h"
#include "import/yarn/scanner.h"

#include <algorithm>
#include <utility>

namespace clew::yarn {
namespace {

class FileParser {
public:
    FileParser(const Source& source, Diagnostics& problems) : source_(source), problems_(problems), file_{&source} {}

    File run() {
        for (std::string_view rest = source_.text; !rest.empty() && problems_.size() < mistakeLimit;) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(rest.size(), line.size() + 1));
            ++number_;
            try {
                read(line);
            } catch (Mistake& mistake) {
                problems_.push_back(source_.problem(mistake.at, std::move(mistake.message)));
                isDamaged_ = true;
            }
        }
        if (node_ && problems_.size() < mistakeLimit)
            problems_.push_back(source_.problem(node_->at,
                isInBody() ? "this node is never ended by a line of ===" : "a line of --- must follow these headers"));
        return std::move(file_);
    }

private:
    [[nodiscard]] bool isInBody() const { return node_ && node_->firstLine > 0; }

    void read(std::string_view line) {
        Scanner scanner(source_, line);
        if (scanner.isDone()) {
            followsBlank_ |= trim(line).empty();
            return;
        }
        const u32 at = scanner.offset();
        if (isInBody() && scanner.accept("===")) {
            endNode();
            return scanner.expectDone();
        }
        if (isInBody()) return readStatements(scanner, line);
        // The tags of a whole file mean nothing to Clew.
        if (!node_ && scanner.accept("#")) return;
        if (!node_) node_ = Node{.at = at};
        if (!scanner.accept("---")) return readHeader(trim(line));
        node_->firstLine = number_;
        if (node_->title.empty() && !isDamaged_)
            throw Mistake{node_->at, "this node needs a header such as title: Start"};
        scanner.expectDone();
    }

    void readHeader(std::string_view line) {
        const auto at = static_cast<u32>(source_.offsetOf(line));
        const size_t colon = line.find(':');
        const std::string key(trim(line.substr(0, colon)));
        if (colon == std::string_view::npos || key.empty() || !std::ranges::all_of(key, isNameCharacter)) {
            // With no --- every line of the node would be the same mistake.
            if (isDamaged_) return;
            throw Mistake{at, "expected a header such as title: Start, or the --- that comes before a node's lines"};
        }
        const std::string_view rest = line.substr(colon + 1);
        if (key == "when") return readWhen(rest);
        const std::string_view value = trim(rest.substr(0, rest.find("//")));
        const bool isNew = node_->headers.insert_or_assign(key, value).second;
        if (key == "ending" && value != "won" && value != "lost") throw Mistake{at, "an ending is `won` or `lost`"};
        if (key != "title") return;
        if (!isNew) throw Mistake{at, "this node has a title already; a line of --- may be missing above"};
        const auto isInTitle = [](char c) { return isNameCharacter(c) || c == '.'; };
        if (value.empty() || value.size() > 200 || !std::ranges::all_of(value, isInTitle))
            throw Mistake{at, "a title is up to 200 letters, digits and _, with no spaces"};
        node_->title = value;
        node_->at = at;
    }

    void readWhen(std::string_view rest) {
        Scanner scanner(source_, rest);
        Node::When when{number_, trim(rest.substr(0, rest.find("//")))};
        when.isOnce = scanner.accept("once");
        if (when.isOnce)
            when.condition = scanner.onceCondition();
        else if (!scanner.accept("always"))
            when.condition = scanner.expression();
        scanner.expectDone();
        node_->whens.push_back(std::move(when));
    }

    void readStatements(Scanner& scanner, std::string_view line) {
        const std::string_view indent = line.substr(0, scanner.offset() - source_.offsetOf(line));
        const std::vector<Statement>& body = node_->body;
        const auto isTitle = [](const Statement& each) { return each.text.speaker == "title"; };
        if (trim(line) == "---" && !body.empty() && isTitle(body.back()))
            throw Mistake{body.back().at, "a line of === must end the node above this one"};
        while (!scanner.isDone()) {
            Statement& made = node_->body.emplace_back(scanner.statement());
            made.line = number_;
            made.indent = indent;
            made.followsBlank = std::exchange(followsBlank_, false);
        }
    }

    void endNode() {
        Node& node = file_.nodes.emplace_back(std::move(*node_));
        node_.reset();
        node.lastLine = number_;
        // The line that was given up may have opened or closed a block.
        if (std::exchange(isDamaged_, false)) return;
        try {
            nest(node.body);
        } catch (Mistake& mistake) {
            problems_.push_back(source_.problem(mistake.at, std::move(mistake.message)));
        }
    }

    const Source& source_;
    Diagnostics& problems_;
    File file_;
    std::optional<Node> node_;
    u32 number_ = 0;
    bool followsBlank_ = false;
    bool isDamaged_ = false;
};

} // namespace

File parse(const Source& source, Diagnostics& problems) { return FileParser(source, problems).run(); }

} // namespace clew::yarn
