#include "luawe/update/objects/moved_items.h"

#include "core/strings.h"

namespace clew::luawe {
namespace {

/// The names and the strings in a stretch that say what it does, and how often each comes.
std::map<std::string_view, int> wordsIn(const Outline& file, Span stretch, Span leftOut = {}) {
    static const std::vector<std::string_view> common = splitWords(
        "Step ui function end local return if then else for in do while true false nil and or not self wait");
    std::map<std::string_view, int> words;
    const Extent tokens = file.extentOf(stretch);
    for (const Span token : std::span(file.tree.tokens).first(tokens.end).subspan(tokens.begin)) {
        const std::string_view text = std::string_view(file.source.text).substr(token.begin, token.end - token.begin);
        const bool isLeftOut = leftOut.begin <= token.begin && token.begin < leftOut.end;
        if (!isLeftOut && (isLetter(text[0]) || text[0] == '"' || text[0] == '\'') &&
            std::ranges::count(common, text) == 0)
            ++words[text];
    }
    return words;
}

std::map<std::string_view, int> wordsAround(const ExprIn& list) {
    const Span inner = list.expr->span;
    Span function = list.file.outline->tree.functions.front().span;
    for (const FunctionBody& each : list.file.outline->tree.functions) {
        if (function.begin <= each.span.begin && each.span.begin <= inner.begin && inner.end <= each.span.end)
            function = each.span;
    }
    return wordsIn(*list.file.outline, function, inner);
}

/// Whether the rest of the function has more of an item's words in the version whose list does not have that item.
bool isAround(const Expr& item, const ExprIn& with, const ExprIn& without) {
    std::map<std::string_view, int> fewer = wordsAround(with);
    std::map<std::string_view, int> more = wordsAround(without);
    return std::ranges::any_of(
        wordsIn(*with.file.outline, item.span), [&](const auto& word) { return more[word.first] > fewer[word.first]; });
}

} // namespace

int MovedItems::gainOf(u64 hash) {
    if (gains_.empty()) {
        for (const std::deque<Outline>* files : {&before_, &after_}) {
            for (const Outline& file : *files) {
                for (const Expr& each : file.tree.expressions)
                    gains_[file.hash(each.span)] += files == &after_ ? 1 : -1;
            }
        }
    }
    return gains_[hash];
}

bool MovedItems::hasMovedIn(const Expr& item, const ExprIn& was, const ExprIn& is) {
    return builtinOf(item) != "Step.wait" && (gainOf(is.file.outline->hash(item.span)) <= 0 || isAround(item, is, was));
}

bool MovedItems::hasMovedOut(const Expr& item, const ExprIn& was, const ExprIn& is) {
    return builtinOf(item) != "Step.wait" &&
           (gainOf(was.file.outline->hash(item.span)) >= 0 || isAround(item, was, is));
}

bool MovedItems::areOthers(const ExprIn& was, const ExprIn& is) {
    return builtinOf(*was.expr) != "Step.wait" && gainOf(was.file.outline->hash(was.expr->span)) >= 0 &&
           gainOf(is.file.outline->hash(is.expr->span)) <= 0;
}

} // namespace clew::luawe
