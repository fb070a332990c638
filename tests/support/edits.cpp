#include "support/edits.h"

#include "core/strings.h"
#include "luawe/update/outline.h"

namespace clew::testing {
namespace {

using luawe::Expr;
using luawe::Span;
using luawe::Statement;

template <class T> const T* anyOf(const std::vector<const T*>& all, Random& random) {
    return all.empty() ? nullptr : all[random.below(all.size())];
}

std::string anyFile(const Files& files, std::string_view ending, Random& random) {
    std::vector<std::string> names;
    for (const auto& [name, text] : files) {
        if (name.ends_with(ending) && !name.starts_with("tests/")) names.push_back(name);
    }
    return names.empty() ? "" : names[random.below(names.size())];
}

bool holds(Span outer, Span inner) { return inner.begin >= outer.begin && inner.end <= outer.end; }

class ScriptEditor {
public:
    ScriptEditor(Files& files, Random& random)
        : files_(files), random_(random), source_{anyFile(files, ".luau", random)},
          fresh_(fmt::format("edited{}", random.below(1'000'000'000))) {
        source_.text = files[source_.name];
        outline_.emplace(source_);
    }

    void rename() {
        std::vector<const luawe::Local*> locals;
        for (const luawe::Local& each : tree().locals) {
            if (each.name != "self") locals.push_back(&each);
        }
        const luawe::Local* local = anyOf(locals, random_);
        if (!local) return;
        changes_[local->declaredAt] = {local->name.size(), fresh_};
        for (const Expr& each : tree().expressions) {
            if (each.local == local) changes_[each.span.begin] = {local->name.size(), fresh_};
        }
    }

    void insertIdle() {
        const std::array lines = {"local {} = 5\n", "local {} = math.abs(-1)\n", "do end\n",
            "if false then print('{}') end\n", "local function {}(n)\nwait(n)\nreturn n\nend\n",
            "local {} = {{ 1, 2, name = 'idle' }}\n"};
        insertBeforeAny(fmt::format(fmt::runtime(lines[random_.below(lines.size())]), fresh_));
    }

    void wrap() {
        const Statement* statement = anyStatement(
            [](const Statement& each) { return each.kind > Statement::Kind::DeclareFunction; });
        if (statement)
            replace(statement->span,
                fmt::format("{}\n{}\nend", random_.below(2) == 0 ? "do" : "if true then", textOf(statement->span)));
    }

    void reorder() {
        std::vector<const Statement*> firsts;
        const luawe::Block& block = tree().functions.front().block;
        for (size_t i = 0; i + 1 < block.size(); ++i) {
            const auto mentions = [&](const Statement& user, const Statement& definition) {
                return textOf(user.span).find(definition.locals[0]->name) != std::string_view::npos;
            };
            if (isFunction(*block[i]) && isFunction(*block[i + 1]) && !mentions(*block[i], *block[i + 1]) &&
                !mentions(*block[i + 1], *block[i]))
                firsts.push_back(block[i]);
        }
        if (const Statement* first = anyOf(firsts, random_)) swap(*first, **(std::ranges::find(block, first) + 1));
    }

    void moveOut() {
        std::vector<const Statement*> free;
        for (const Statement* each : tree().functions.front().block) {
            const auto isBound = [&](const Expr& use) {
                if (!holds(each->span, use.span)) return false;
                if (use.local) return use.local->owner == &tree().functions.front();
                return use.kind == Expr::Kind::Global &&
                       std::ranges::count(tree().assignedGlobals, use.constant.text) > 0;
            };
            if (isFunction(*each) && std::ranges::none_of(tree().expressions, isBound)) free.push_back(each);
        }
        const Statement* moved = anyOf(free, random_);
        if (!moved) return;
        const std::string_view name = moved->locals[0]->name;
        files_[(Path(source_.name).parent_path() / (fresh_ + ".luau")).generic_string()] = fmt::format(
            "local M = {{}}\nfunction M.{}\nreturn M\n", textOf({moved->locals[0]->declaredAt, moved->span.end}));
        replace(moved->span, fmt::format("local {0} = require('./{1}').{0}", name, fresh_));
    }

    void spoil() {
        const Statement* one = anyStatement([](const Statement&) { return true; });
        const Statement* other = anyStatement(
            [&](const Statement& each) { return !holds(each.span, one->span) && !holds(one->span, each.span); });
        if (!one || !other) return;
        switch (random_.below(6)) {
        case 0: return replace(one->span, "");
        case 1: return insertBeforeAny(std::string(textOf(one->span)) + '\n');
        case 2: return swap(*one, *other);
        case 3:
            return insertBeforeAny(
                random_.below(2) == 0 ? "wait(0.1)\n" : "things.new('rect', { x = random.number() })\n");
        default: return changeConstant();
        }
    }

    void finish() {
        std::string& text = files_[source_.name];
        for (auto each = changes_.rbegin(); each != changes_.rend(); ++each)
            text.replace(each->first, each->second.first, each->second.second);
    }

private:
    static bool isFunction(const Statement& statement) { return statement.kind == Statement::Kind::DeclareFunction; }
    [[nodiscard]] const luawe::Tree& tree() const { return outline_->tree; }
    [[nodiscard]] std::string_view textOf(Span span) const {
        return std::string_view(source_.text).substr(span.begin, span.end - span.begin);
    }
    void replace(Span span, std::string text) { changes_[span.begin] = {span.end - span.begin, std::move(text)}; }

    void swap(const Statement& one, const Statement& other) {
        replace(one.span, std::string(textOf(other.span)));
        replace(other.span, std::string(textOf(one.span)));
    }

    template <class Test> const Statement* anyStatement(Test test) {
        std::vector<const Statement*> all;
        for (const luawe::FunctionBody& function : tree().functions)
            std::ranges::copy_if(luawe::statementsOf(function), std::back_inserter(all),
                [&](const Statement* each) { return test(*each); });
        return anyOf(all, random_);
    }

    void insertBeforeAny(std::string text) {
        if (const Statement* before = anyStatement([](const Statement&) { return true; }))
            replace({before->span.begin, before->span.begin}, std::move(text));
    }

    void changeConstant() {
        std::vector<const Expr*> constants;
        for (const Expr& each : tree().expressions) {
            if (each.kind == Expr::Kind::Constant &&
                (isDigit(source_.text[each.span.begin]) || source_.text[each.span.begin] == '"'))
                constants.push_back(&each);
        }
        const Expr* constant = anyOf(constants, random_);
        if (!constant) return;
        const Expr* like = anyOf(constants, random_);
        replace(constant->span, like->constant.kind == constant->constant.kind ? std::string(textOf(like->span))
                                : constant->is(luawe::Constant::Kind::Number)  ? "3"
                                                                               : "'other'");
    }

    Files& files_;
    Random& random_;
    Source source_;
    std::string fresh_;
    std::optional<luawe::Outline> outline_;
    std::map<u32, std::pair<size_t, std::string>> changes_;
};

/// Changes a digit, or deletes or repeats a whole tag or a line.
void spoilContent(std::string& text, Random& random) {
    const size_t at = text.find_first_of(random.below(2) == 0 ? "0123456789" : "[<", random.below(text.size()));
    if (at == std::string::npos) return;
    if (isDigit(text[at])) {
        text[at] = static_cast<char>('0' + random.below(10));
        return;
    }
    const std::string closing = text[at] == '<' ? "\n" : "[/" + text.substr(at + 1, text.find(']', at) - at);
    const size_t end = text.find(closing, at);
    if (end == std::string::npos) return;
    const std::string whole = text.substr(at, end + closing.size() - at);
    text.replace(at, whole.size(), random.below(3) == 0 ? whole + '\n' + whole : "");
}

} // namespace

void editKeepingMeaning(Files& files, Random& random) {
    using E = ScriptEditor;
    constexpr std::array edits = {&E::rename, &E::rename, &E::insertIdle, &E::wrap, &E::reorder, &E::moveOut};
    ScriptEditor editor(files, random);
    (editor.*edits[random.below(edits.size())])();
    editor.finish();
}

void editAnyhow(Files& files, Random& random) {
    const std::array endings = {".mwl", ".tmx", ".tmj", "none", "none", "none"};
    if (const std::string content = anyFile(files, endings[random.below(endings.size())], random); !content.empty())
        return spoilContent(files[content], random);
    ScriptEditor editor(files, random);
    editor.spoil();
    editor.finish();
}

} // namespace clew::testing
