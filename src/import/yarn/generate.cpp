// Writes a file as Luawe. Rules:
//
// - All is on the line that it came from, so that errors and tracebacks need no map.
// - Nothing that is written holds a position or a count that an edit elsewhere would change. An update matches this
//   code with that in a save, as it does any script's: a node by its function's name, and an option by its closure.
// - An option's words are not its first argument. If they were, an update would take the list for one whose answer is a
//   position, and keep a reader in old code whenever an option had been inserted.
// - A node or a branch returns true to leave its node. The reader knows whether that is a jump, a stop or a return.

#include "content/language/yarn_markup.h"
#include "core/strings.h"
#include "import/yarn/translation.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace clew::yarn {
namespace {

/// How particular a condition is, by which a group prefers one of its members.
u32 complexityOf(bool isOnce, const std::optional<Expression>& condition) {
    u32 complexity = (isOnce ? 1 : 0) + (condition ? 1 : 0);
    if (!condition) return complexity;
    forEachPart(*condition, [&](const Expression& each) {
        const bool joins = each.text == "and" || each.text == "or" || each.text == "xor";
        complexity += each.kind == Expression::Kind::Operation && joins ? 1 : 0;
    });
    return complexity;
}

std::string listOf(const std::vector<std::string>& words) {
    std::string list;
    for (const std::string& each : words) list.append(list.empty() ? "" : ", ").append(literalOf(each));
    return list;
}

/// The fields of a table, of which there may be none.
class Fields {
public:
    void add(std::string_view key, std::string_view value) {
        text_.append(text_.empty() ? "" : ", ").append(key).append(" = ").append(value);
    }
    void addNamed(std::string_view name, std::string_view value) { add(fmt::format("[{}]", literalOf(name)), value); }
    [[nodiscard]] bool empty() const { return text_.empty(); }
    [[nodiscard]] std::string table() const { return "{ " + text_ + " }"; }

private:
    std::string text_;
};

/// Diagnostic::at shows what follows it in place of the code.
constexpr std::string_view originalMark = "--\x01";

class FileWriter {
public:
    FileWriter(const Story& story, const File& file) : luawe_{story}, file_(file), unwritten_(file.source->text) {}

    Source run() {
        out_ = "local f = {} ";
        for (const Node& node : file_.nodes) writeNode(node);
        moveTo(line_ + 1);
        out_ += fmt::format("return {{ nodes = {}, flags = {}, vars = {}, smart = {} }}\n", nodes_.table(),
            flags_.table(), vars_.table(), smart_.table());
        return {file_.source->name, std::move(out_)};
    }

private:
    using enum Statement::Kind;

    void moveTo(u32 line) {
        for (; line_ < line; ++line_) {
            const std::string_view original = unwritten_.substr(0, unwritten_.find('\n'));
            unwritten_.remove_prefix(std::min(unwritten_.size(), original.size() + 1));
            if (!out_.ends_with('\n')) out_.append(originalMark).append(trim(original));
            out_ += '\n';
        }
    }

    void put(u32 line, std::string_view code) {
        moveTo(line);
        out_.append(code).push_back(' ');
    }

    static std::string functionOf(const Node& node) {
        std::string name = "f._";
        for (const char c : node.name)
            name += isLetter(c) || isDigit(c) ? std::string{c} : fmt::format("_{:02x}", static_cast<u8>(c));
        return name;
    }

    void writeNode(const Node& node) {
        const std::string function = functionOf(node);
        Fields fields;
        fields.add("title", literalOf(node.title));
        fields.add("run", function);
        Fields headers;
        for (const auto& [key, value] : node.headers) headers.addNamed(key, literalOf(value));
        fields.add("headers", headers.table());
        if (!node.whens.empty()) writeWhens(node, fields);
        nodes_.addNamed(node.name, fields.table());

        put(node.firstLine, fmt::format("function {}(y)", function));
        for (size_t i = 0; i < node.body.size(); ++i) write(std::span(node.body).subspan(i));
        put(node.lastLine, "end");
    }

    void writeWhens(const Node& node, Fields& fields) {
        const std::string function = functionOf(node) + "_when";
        put(node.whens[0].line, fmt::format("function {}(y)", function));
        u32 complexity = 0;
        for (const Node::When& each : node.whens) {
            complexity += complexityOf(each.isOnce, each.condition);
            if (each.condition) put(each.line, fmt::format("if not {} then return false end", luawe_(*each.condition)));
        }
        put(line_, "return true end");
        fields.add("when", function);
        fields.add("key", literalOf(node.keys[0]));
        fields.add("complexity", std::to_string(complexity));
        if (std::ranges::any_of(node.whens, &Node::When::isOnce)) fields.add("once", "true");
    }

    /// The first of them. Those that follow may make a difference to it.
    void write(std::span<const Statement> rest) {
        const Statement& own = rest[0];
        const std::string value = own.value && own.kind != Declare ? luawe_(*own.value) : "";
        switch (own.kind) {
        case Say: return writeLine(own, rest.size() > 1 && rest[1].kind == Option, value);
        case Option: return writeOption(own, value);
        case Item: return writeItem(rest, value);
        case EndBranch: return endBranch(own);
        case If: return put(own.line, fmt::format("if {} then", value));
        case Once: return put(own.line, fmt::format("if {} then", guardOf(own, value)));
        case ElseIf: return put(own.line, fmt::format("elseif {} then", value));
        case Else: return put(own.line, "else");
        case EndIf:
        case EndOnce: return put(own.line, "end");
        case Set: return put(own.line, fmt::format("{} = {}", luawe_.placeOf(own.name), value));
        case Declare: return declare(own);
        case Call: return put(own.line, fmt::format("y:drop({})", value));
        case Command: return writeCommand(own);
        case Jump: return put(own.line, fmt::format("do return y:jump({}) end", value));
        case Detour: return put(own.line, fmt::format("if y:detour({}) then return true end", value));
        case Return: return put(own.line, "do return true end");
        case Stop: return put(own.line, "do return y:stop() end");
        default: return;
        }
    }

    static std::string guardOf(const Statement& own, const std::string& condition) {
        if (own.keys.empty()) return condition;
        return fmt::format("{}{}y:once({})", condition, condition.empty() ? "" : " and ", listOf(own.keys));
    }

    [[nodiscard]] Fields detailsOf(const Line& line) const {
        Fields details;
        Fields values;
        for (const Placeholder& each : line.values) values.addNamed(each.name, luawe_(each.value));
        if (!values.empty()) details.add("values", values.table());
        if (!line.id.empty()) details.add("id", literalOf(line.id));
        if (!line.tags.empty()) details.add("tags", fmt::format("{{ {} }}", listOf(line.tags)));
        return details;
    }

    [[nodiscard]] std::string saying(const Line& line, bool prompts) const {
        Fields details = detailsOf(line);
        if (prompts) details.add("prompts", "true");
        return fmt::format("y:say({}, {}{})", literalOf(line.source), literalOf(line.speaker),
            details.empty() ? "" : ", " + details.table());
    }

    void writeLine(const Statement& own, bool prompts, const std::string& condition) {
        const std::string guard = guardOf(own, condition);
        const std::string call = saying(own.text, prompts);
        put(own.line, guard.empty() ? call : fmt::format("if {} then {} end", guard, call));
    }

    void writeOption(const Statement& own, const std::string& condition) {
        Fields details = detailsOf(own.text);
        if (own.value) details.add("holds", condition);
        if (own.isOnce) details.add("once", literalOf(own.keys[0]));
        if (own.bordersGroup) {
            openGroups_.emplace_back();
            put(own.line, "if y:choose({");
        }
        if (const u32 copy = ++openGroups_.back()[render(own.text.source, "en").frame]; copy > 1)
            details.add("copy", std::to_string(copy));
        put(own.line, fmt::format("y:option({}, {}, function()", details.table(), literalOf(own.text.source)));
    }

    /// Whether the group that begins there only varies the wording, whichever of it is chosen.
    static bool isOnlyWording(std::span<const Statement> group) {
        for (size_t i = 0;; i += 2) {
            bool isPlain = !group[i].isOnce && group[i + 1].kind == EndBranch;
            for (const Placeholder& each : group[i].text.values)
                forEachPart(
                    each.value, [&](const Expression& part) { isPlain &= part.kind != Expression::Kind::Call; });
            if (!isPlain || group[i + 1].bordersGroup) return isPlain;
        }
    }

    void writeItem(std::span<const Statement> rest, const std::string& condition) {
        const Statement& own = rest[0];
        if (own.bordersGroup) {
            openGroups_.emplace_back();
            isInWordings_ = isOnlyWording(rest);
            put(own.line, "if y:vary({");
        }
        Fields details;
        details.add("complexity", std::to_string(complexityOf(own.isOnce, own.value)));
        if (own.value) details.add("holds", condition);
        if (own.isOnce) details.add("once", "true");
        if (isInWordings_) details.add("isWording", "true");
        put(own.line, fmt::format("y:item({}, {}, function() {}", details.table(), literalOf(own.keys[0]),
                          saying(own.text, false)));
        // A group of wordings has nothing inside it, so it is over at its last item.
        if (rest[1].bordersGroup) isInWordings_ = false;
    }

    void endBranch(const Statement& own) {
        if (own.bordersGroup) openGroups_.pop_back();
        put(own.line, own.bordersGroup ? "end) }) then return true end" : "end),");
    }

    void writeCommand(const Statement& own) {
        std::vector<std::string> words;
        for (const Word& each : own.words) words.push_back(luawe_(each));
        put(own.line, fmt::format("y:command({})({})", words[0], fmt::join(std::span(words).subspan(1), ", ")));
    }

    void declare(const Statement& own) {
        const Variable& variable = luawe_.story.variables.at(own.name);
        const std::string value = luawe_(*own.value);
        if (variable.isSmart)
            smart_.addNamed(own.name, fmt::format("function(y) return {} end", value));
        else
            (variable.type == boolType ? flags_ : vars_).addNamed(own.name, value);
    }

    Translation luawe_;
    const File& file_;
    std::string out_;
    u32 line_ = 1;
    std::string_view unwritten_;                         ///< The file, from that line on.
    std::vector<std::map<std::string, u32>> openGroups_; ///< How many options of each have had each wording.
    bool isInWordings_ = false;
    Fields nodes_;
    Fields flags_;
    Fields vars_;
    Fields smart_;
};

} // namespace

Source generate(const Story& story, const File& file) { return FileWriter(story, file).run(); }

} // namespace clew::yarn
