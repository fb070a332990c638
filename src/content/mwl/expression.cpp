#include "content/mwl/expression.h"

#include "core/maths.h"
#include "core/memory/scratch.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

ScratchList<std::string_view> tokensOf(std::string_view text) {
    constexpr size_t tokenLimit = 1024;
    ScratchList<std::string_view> tokens;
    while (!(text = trim(text)).empty()) {
        size_t length = text.size() > 1 && text[1] == '=' &&
                                std::string_view("=~!<>").find(text[0]) != std::string::npos
                            ? 2
                            : 1;
        if (text[0] == '\'' || text[0] == '"') {
            length = text.find(text[0], 1) + 1;
            if (length == 0) raise("a quote in this expression is never closed");
        } else if (const auto inWord = [](char c) { return isWordCharacter(c) || c == '.'; }; inWord(text[0])) {
            length = std::ranges::find_if_not(text, inWord) - text.begin();
        }
        if (tokens.size() == tokenLimit) raise("an expression can have {} words and signs", tokenLimit);
        tokens.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return tokens;
}

/// Works an expression out as it reads it. With no way to look names up, it only reads.
class Evaluator {
public:
    Evaluator(std::string_view text, const NameLookup* lookUp) : tokens_(tokensOf(text)), lookUp_(lookUp) {}

    Datum whole() {
        const auto where = static_cast<size_t>(std::ranges::find(tokens_, "where") - tokens_.begin());
        for (at_ = where; take(at_ == where ? "where" : ",");) {
            const std::string_view name = next();
            expect("=");
            bindings_.push_back({name, at_});
            passOver(&Evaluator::either);
        }
        expectEndAt(tokens_.size());
        at_ = 0;
        Datum value = either();
        expectEndAt(where);
        return value;
    }

private:
    std::string_view next() {
        if (at_ == tokens_.size()) raise("this expression stops short");
        return tokens_[at_++];
    }
    bool take(std::string_view token) {
        if (at_ == tokens_.size() || tokens_[at_] != token) return false;
        ++at_;
        return true;
    }
    void expect(std::string_view token) {
        if (const std::string_view found = next(); found != token) raise("expected '{}', got '{}'", token, found);
    }
    void expectEndAt(size_t end) const {
        if (at_ < end) raise("'{}' has no place here{}", tokens_[at_], tokens_[at_] == "=" ? "; == compares" : "");
    }

    [[nodiscard]] double numberOf(const Datum& value) const {
        if (lookUp_ && value.sort != Datum::Sort::Number) raise("arithmetic and ordering need numbers");
        return value.number;
    }

    /// Reads a part without working it out. Always true.
    bool passOver(Datum (Evaluator::*read)()) {
        const NameLookup* lookUp = std::exchange(lookUp_, nullptr);
        (this->*read)();
        lookUp_ = lookUp;
        return true;
    }

    /// A name from after `where` is worked out when it is first needed, from those that come before it.
    std::optional<Datum> boundTo(std::string_view name) {
        for (size_t i = std::min(visible_, bindings_.size()); i-- > 0;) {
            if (bindings_[i].name != name) continue;
            if (!bindings_[i].value) {
                const size_t at = std::exchange(at_, bindings_[i].at);
                const size_t visible = std::exchange(visible_, i);
                bindings_[i].value = either();
                at_ = at;
                visible_ = visible;
            }
            return bindings_[i].value;
        }
        return std::nullopt;
    }

    Datum either() {
        Datum value = both();
        while (take("or")) value = Datum::boolean(value.isTrue() ? passOver(&Evaluator::both) : both().isTrue());
        return value;
    }

    Datum both() {
        Datum value = negation();
        while (take("and"))
            value = Datum::boolean(value.isTrue() ? negation().isTrue() : !passOver(&Evaluator::negation));
        return value;
    }

    Datum negation() { return take("not") ? Datum::boolean(!deeper(&Evaluator::negation).isTrue()) : comparison(); }

    Datum comparison() {
        Datum left = sum();
        for (const std::string_view sign : {"==", "~=", "!=", "<", "<=", ">", ">="}) {
            if (!take(sign)) continue;
            const Datum right = sum();
            const bool equal = left.sort == right.sort && left.number == right.number && left.text == right.text;
            if (sign[0] != '<' && sign[0] != '>') return Datum::boolean(equal == (sign == "=="));
            const bool less = numberOf(left) < numberOf(right);
            return Datum::boolean(equal ? sign.size() == 2 : less == (sign[0] == '<'));
        }
        return left;
    }

    Datum sum() {
        Datum value = product();
        for (bool adds = false; (adds = take("+")) || take("-");) {
            const double term = numberOf(product());
            value = Datum::of(numberOf(value) + (adds ? term : -term));
        }
        return value;
    }

    Datum product() {
        Datum value = power();
        for (bool multiplies = false; (multiplies = take("*")) || take("/");) {
            const double factor = numberOf(power());
            if (lookUp_ && !multiplies && factor == 0) raise("this divides by zero");
            value = Datum::of(multiplies ? numberOf(value) * factor : numberOf(value) / factor);
        }
        return value;
    }

    Datum power() {
        if (take("-")) return Datum::of(-numberOf(deeper(&Evaluator::power)));
        Datum base = atom();
        if (!take("^")) return base;
        const double exponent = numberOf(deeper(&Evaluator::power));
        return Datum::of(maths::pow(numberOf(base), exponent));
    }

    Datum atom() {
        const std::string_view token = next();
        if (token == "(") {
            Datum value = deeper(&Evaluator::either);
            expect(")");
            return value;
        }
        if (token[0] == '\'' || token[0] == '"') return Datum::of(token.substr(1, token.size() - 2));
        if (token == "true" || token == "yes" || token == "false" || token == "no")
            return Datum::boolean(token == "true" || token == "yes");
        if (isLetter(token[0]) || token[0] == '_') return named(token);
        const std::optional<double> number = parseNumber(token);
        if (!number) raise("expected a value, got '{}'", token);
        return Datum::of(*number);
    }

    Datum named(std::string_view name) {
        ScratchList<Datum> arguments;
        const bool isCall = take("(");
        while (isCall && !take(")")) {
            if (!arguments.empty()) expect(",");
            arguments.push_back(deeper(&Evaluator::either));
        }
        if (!lookUp_) return {};
        if (std::optional<Datum> bound = isCall ? std::nullopt : boundTo(name)) return std::move(*bound);
        Datum value = (*lookUp_)(name, isCall ? &arguments : nullptr);
        if (value.isNil()) raise("'{}' has no value", name);
        return value;
    }

    Datum deeper(Datum (Evaluator::*read)()) {
        constexpr int depthLimit = 64;
        if (++depth_ > depthLimit) raise("this expression is nested more than {} deep", depthLimit);
        Datum value = (this->*read)();
        --depth_;
        return value;
    }

    ScratchList<std::string_view> tokens_;
    const NameLookup* lookUp_;
    struct Binding {
        std::string_view name;
        size_t at = 0;
        std::optional<Datum> value;
    };
    ScratchList<Binding> bindings_;
    size_t visible_ = ~size_t{0}; ///< How many of those.
    size_t at_ = 0;
    int depth_ = 0;
};

} // namespace

Datum evaluate(std::string_view expression, const NameLookup& lookUp) { return Evaluator(expression, &lookUp).whole(); }

void checkExpression(std::string_view expression) { Evaluator(expression, nullptr).whole(); }

} // namespace clew
