// Which statements are inside which: by indentation under an option, and otherwise by the commands that close blocks.

#include "import/yarn/syntax.h"

#include <algorithm>
#include <utility>

namespace clew::yarn {
namespace {

class Nester {
public:
    std::vector<Statement> run(std::vector<Statement> flat) {
        made_.reserve(flat.size());
        for (Statement& each : flat) add(std::move(each));
        while (!open_.empty()) {
            if (!top().isBranch()) refuseOpenBlock("");
            endBranch(true);
        }
        return std::move(made_);
    }

private:
    using enum Statement::Kind;
    struct Open {
        size_t position = 0;
        bool hasElse = false;
    };

    [[nodiscard]] const Statement& top() const { return made_[open_.back().position]; }

    static bool isDeeper(const Statement& inner, const Statement& outer) {
        const auto isSo = [&](size_t tab) {
            const auto width = [tab](std::string_view indent) {
                return indent.size() + (tab - 1) * std::ranges::count(indent, '\t');
            };
            return width(inner.indent) > width(outer.indent);
        };
        if (isSo(4) != isSo(8))
            throw Mistake{inner.at, fmt::format("tabs and spaces are mixed, so this may or may not belong to line {}; "
                                                "indent both with the same",
                                        outer.line)};
        return isSo(8);
    }

    static std::string_view wordOf(Statement::Kind kind) {
        return kind == If || kind == EndIf ? "if" : kind == Once || kind == EndOnce ? "once" : "enum";
    }

    [[noreturn]] void refuseOpenBlock(std::string_view where) const {
        throw Mistake{top().at, fmt::format("this <<{0}>> has no <<end{0}>>{1}", wordOf(top().kind), where)};
    }

    void endBranch(bool endsGroup) {
        open_.pop_back();
        made_.push_back(
            {.kind = EndBranch, .at = made_.back().at, .line = made_.back().line, .bordersGroup = endsGroup});
    }

    /// Whether it is no longer under the innermost option or item.
    [[nodiscard]] bool leavesBranch(const Statement& next, size_t within) const {
        for (size_t i = within; i-- > 0;) {
            if (const Statement& outer = made_[open_[i].position]; outer.isBranch()) return !isDeeper(next, outer);
        }
        return false;
    }

    /// True if it goes on with the group of the last that was ended.
    bool endBranchesBefore(const Statement& next) {
        const bool endsBlock = next.kind >= ElseIf && next.kind <= EndOnce;
        while (!open_.empty() && ((endsBlock && top().isBranch()) || leavesBranch(next, open_.size()))) {
            if (!top().isBranch()) refuseOpenBlock(" among the lines that are indented with it");
            const bool isSibling = next.kind == top().kind && !next.followsBlank &&
                                   !leavesBranch(next, open_.size() - 1);
            endBranch(!isSibling);
            if (isSibling) return true;
        }
        return false;
    }

    void continueBlock(const Statement& next) {
        if (open_.empty() || (top().kind != If && (top().kind != Once || next.kind == ElseIf)))
            throw Mistake{next.at, "this belongs to no <<if>>"};
        if (std::exchange(open_.back().hasElse, next.kind == Else))
            throw Mistake{next.at, "nothing but the block's end can follow its <<else>>"};
    }

    void closeBlock(const Statement& next) {
        if (open_.empty() || top().isBranch())
            throw Mistake{next.at, fmt::format("this closes no <<{}>>", wordOf(next.kind))};
        if (wordOf(top().kind) != wordOf(next.kind))
            throw Mistake{next.at, fmt::format("expected <<end{}>>, for line {}", wordOf(top().kind), top().line)};
        open_.pop_back();
    }

    void add(Statement next) {
        const bool isSibling = endBranchesBefore(next);
        next.bordersGroup = next.isBranch() && !isSibling;
        const bool isInEnum = !open_.empty() && top().kind == Enum;
        if (isInEnum && next.kind != Case && next.kind != EndEnum) refuseOpenBlock(" after its cases");
        if (!isInEnum && next.kind == Case) throw Mistake{next.at, "this belongs to no <<enum>>"};
        if (next.kind == ElseIf || next.kind == Else) continueBlock(next);
        if (next.kind == EndIf || next.kind == EndOnce || next.kind == EndEnum) closeBlock(next);
        if (next.isBranch() || next.kind == If || next.kind == Once || next.kind == Enum) {
            if (open_.size() == blockLimit)
                throw Mistake{next.at,
                    fmt::format("this is nested more than {} deep, which is the limit; jump to a node", blockLimit)};
            open_.push_back({made_.size()});
        }
        made_.push_back(std::move(next));
    }

    std::vector<Statement> made_;
    std::vector<Open> open_;
};

} // namespace

void nest(std::vector<Statement>& body) { body = Nester().run(std::move(body)); }

} // namespace clew::yarn
