#include "tool/texts.h"

#include "core/strings.h"
#include "luawe/compiler/lexer.h"
#include "text/sentences.h"

#include <set>

namespace clew {
namespace {

using luawe::Token;

bool isOneOf(const Token& token, std::string_view words) {
    return token.kind == Token::Kind::Name && isAmong(token.spelling, words);
}

constexpr std::string_view responses =
    "look use talk take give useWithAny useSelf blocked enter leave run lines default finale "
    "exitLook exitTake useWithFail unreachable";

class ScriptReader {
public:
    ScriptReader(const Source& source, std::string_view language, std::vector<FoundText>& found)
        : locator_(source), language_(language), found_(found) {
        for (luawe::Lexer lexer(source.text); lexer.token().kind != Token::Kind::End;) tokens_.push_back(lexer.take());
        isAdventure_ = source.text.find("@clew/adventure") != std::string::npos;
    }

    void read() {
        for (size_t i = 0; i < tokens_.size(); ++i) {
            const size_t argument = at(i + 1).is("(") ? i + 2 : i + 1;
            const bool isMember = at(i - 1).is(".") || at(i - 1).is(":");
            if (at(i).is("_") || (isMember && at(i - 2).is("i18n") && isOneOf(at(i), "t text")) ||
                (isMember && at(i - 2).is("ui") && isOneOf(at(i), "flash log")) ||
                (isMember && at(i - 2).is("adventure") && at(i).is("say")))
                take(argument);
            else if (isMember && at(i - 2).is("ui") &&
                     isOneOf(at(i), "label button bar slider toggle entry menu card endCard topBar messageBox say"))
                take(at(argument).is("{") ? argument + 1 : argument, at(argument).is("{") ? speakerIn(argument) : "");
            else if (isMember && at(i - 2).is("rpg") && isOneOf(at(i), "say ask"))
                take(argument), at(after(argument) + 1).is("{") ? takeEach(after(argument) + 1) : void();
            else if (at(i - 1).is(":") && isOneOf(at(i), "say line mutter"))
                take(argument, at(i - 2).spelling);
            else if (!isMember && at(i).is("say") && at(i + 1).is("(") && !at(i - 1).is("function"))
                takeEach(i + 1);
            else if (isOneOf(at(i), "text title subtitle label tooltip body description lore speaker") &&
                     at(i + 1).is("="))
                take(i + 2);
            else if (isAdventure_ && at(i + 1).is("=") &&
                     (isOneOf(at(i), responses) || (at(i).is("start") && at(i + 2).is("{"))))
                takeAction(i + 2);
            else if (isOneOf(at(i), "useWith verbs outcomes") && at(i + 1).is("=") && at(i + 2).is("{") && isAdventure_)
                takeAnswers(i + 2);

            else if (isMember && at(i - 2).is("Act") && isOneOf(at(i), "say mutter flash"))
                at(i).is("flash") ? take(argument) : take(after(argument) + 1, at(argument).spelling);
            else if (isOneOf(at(i), "pages choices items") && at(i + 1).is("=") && at(i + 2).is("{"))
                takeEach(i + 2);
            else if (at(i).is("new") && at(i - 2).is("Ladder") && at(argument).is("{"))
                takeEach(argument), take(after(argument) + 1);
            else if (at(i).is("{") && at(after(i + 1)).is(",") &&
                     isOneOf(at(after(i + 1) + 1), "run items adjust value body"))
                take(i + 1);
            else if (at(i).is("{") && at(i + 1).is(baseLanguage(language_)) && at(i + 2).is("="))
                take(i);
        }
    }

private:
    [[nodiscard]] const Token& at(size_t index) const {
        static const Token end;
        return index < tokens_.size() ? tokens_[index] : end;
    }
    [[nodiscard]] bool isString(size_t index) const {
        return at(index).kind == Token::Kind::String && !at(index + 1).is("..");
    }

    /// Past one token, or a whole table or bracket.
    [[nodiscard]] size_t after(size_t index) const {
        int depth = 0;
        do {
            depth += at(index).is("{") || at(index).is("(") ? 1 : at(index).is("}") || at(index).is(")") ? -1 : 0;
        } while (++index < tokens_.size() && depth > 0);
        return index;
    }

    /// Where each item of a table begins.
    [[nodiscard]] std::vector<size_t> itemsOf(size_t table) const {
        std::vector<size_t> items;
        for (size_t i = table + 1, end = after(table) - 1; i < end; i = after(i)) {
            if (i == table + 1 || at(i - 1).is(",") || at(i - 1).is(";")) items.push_back(i);
        }
        return items;
    }

    [[nodiscard]] std::string_view speakerIn(size_t table) const {
        for (const size_t item : itemsOf(table)) {
            if (at(item).is("speaker") && isString(item + 2)) return at(item + 2).text;
        }
        return "";
    }

    [[nodiscard]] std::optional<Text> textAt(size_t index) const {
        if (isString(index)) return Text{at(index).text};
        if (!at(index).is("{")) return std::nullopt;
        Text text;
        for (const size_t item : itemsOf(index)) {
            const bool isBracketed = at(item).is("[");
            const std::string_view key = isBracketed ? at(item + 1).text : at(item).spelling;
            const size_t value = item + (isBracketed ? 4 : 2);
            if (isString(item) && item == index + 1) {
                text.source = at(item).text;
                continue;
            }
            if (!at(value - 1).is("=")) return std::nullopt;
            if (key == "plural" || key == "context" || key == "line") {
                (key == "plural" ? text.plural : key == "line" ? text.line : text.context) = at(value).text;
            } else if (refusalOf([&] { text.translations.push_back(translationAt(key, value)); })) {
                return std::nullopt;
            }
        }
        text.takeSourceFrom(language_);
        return text;
    }

    [[nodiscard]] Text::Translation translationAt(std::string_view language, size_t value) const {
        Text::Translation made{languageTag(language)};
        for (const size_t item : at(value).is("{") ? itemsOf(value) : std::vector{value}) {
            if (isString(item))
                made.forms.push_back(at(item).text);
            else if (at(item).is("voice"))
                made.voice = at(item + 2).text;
        }
        if (made.forms.empty()) refuse("this is no translation");
        return made;
    }

    void take(size_t index, std::string_view speaker = "") {
        std::optional<Text> text = textAt(index);
        if (!text || text->source.empty() || !taken_.insert(index).second) return;
        const Diagnostic where = locator_.problem(at(index).span.begin);
        found_.push_back({std::move(*text), {where.file, where.line, where.column}, std::string(speaker)});
    }
    /// A text serves as an action, and so does a list of actions.
    void takeAction(size_t index) {
        const std::vector<size_t> items = at(index).is("{") ? itemsOf(index) : std::vector<size_t>();
        if (items.empty() ||
            std::ranges::any_of(items, [&](size_t item) { return at(item + 1).is("=") || at(item).is("["); }))
            return take(index);
        for (const size_t item : items) takeAction(item);
    }

    void takeAnswers(size_t table) {
        const size_t end = after(table);
        for (size_t item : itemsOf(table)) {
            while (item < end && !at(item).is("=")) ++item;
            if (item < end) takeAction(item + 1);
        }
    }

    void takeEach(size_t table) {
        for (const size_t item : itemsOf(table)) take(item);
    }

    Locator locator_;
    std::string_view language_;
    std::vector<FoundText>& found_;
    std::vector<Token> tokens_;
    std::set<size_t> taken_;
    bool isAdventure_ = false;
};

const Schema* schemaOf(const Schemas& all, const Schema* outer, const std::string& name) {
    if (outer && outer->own.contains(name)) return &outer->own.find(name)->second;
    const auto found = all.find(outer && outer->opaque ? "*" : name);
    return found == all.end() ? nullptr : &found->second;
}

void findInTag(const Schemas& all, const Schema* outer, const Tag& tag, std::vector<FoundText>& found) {
    const Schema* schema = schemaOf(all, outer, tag.name);
    for (const Attribute& each : tag.attributes) {
        const Rule* rule = schema ? schema->find(each.key) : nullptr;
        if (!each.translatable && !(rule && rule->type == "text")) continue;
        for (const std::string_view words :
            rule && rule->list ? splitWords(each.value, ",") : std::vector<std::string_view>{each.value}) {
            if (!words.empty())
                found.push_back(
                    {{std::string(words)}, each.place, std::string(each.key == "speaker" ? "" : tag["speaker"])});
        }
    }
    for (const Tag& child : tag.children) findInTag(all, schema, child, found);
}

} // namespace

std::vector<FoundText> findTexts(const Game& game) {
    const Content& content = game.content;
    std::vector<FoundText> found;
    if (content.manifest.translatesTitle) found.push_back({{content.manifest.title}, content.manifest.place});
    for (const luawe::Chunk& script : content.scripts) {
        if (!script.source.name.starts_with("tests/"))
            ScriptReader(script.source, content.manifest.language, found).read();
    }
    for (const Tag& tag : content.kitTags) findInTag(game.definitions.schemas, nullptr, tag, found);
    return found;
}

std::vector<Text> sentencesOf(const Game& game) {
    std::vector<std::string> modules = {"@clew/" + game.content.manifest.kit};
    for (const luawe::Chunk& script : game.content.scripts) {
        for (const luawe::Mention& module : script.modules) modules.push_back(module.text);
    }
    return sentencesUsing(modules);
}

} // namespace clew
