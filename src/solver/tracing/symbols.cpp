#include "solver/tracing/symbols.h"

#include <numeric>

namespace clew::solver {
namespace {

bool isWhole(double number) { return number == std::floor(number) && std::fabs(number) < 1e15; }

bool isPosition(const Symbols::Source& source) {
    return source.sort == Symbols::Source::Sort::X || source.sort == Symbols::Source::Sort::Y;
}

} // namespace

double kernels::floor(double a, double /*unused*/) { return std::floor(a); }
double kernels::abs(double a, double /*unused*/) { return std::fabs(a); }
double kernels::sqrt(double a, double /*unused*/) { return std::sqrt(a); }
double kernels::min(double a, double b) { return maths::min(a, b); }
double kernels::max(double a, double b) { return maths::max(a, b); }

Value Symbols::add(Symbol symbol) {
    symbols_.push_back(symbol);
    return tokenOf(static_cast<u32>(symbols_.size() - 1));
}

Value Symbols::leaf(const Source& source, Value value, bool isTyped) {
    const Line line{value.isNumber() ? static_cast<u32>(symbols_.size()) : none};
    return add({.value = value, .source = source, .line = line, .isTyped = isTyped});
}

Symbols::Line Symbols::lineAfter(const Term& term, Value a, Value b) const {
    if (isToken(a) == isToken(b)) return {};
    const bool isFirst = isToken(a);
    const auto [leaf, scale, offset, slack] = lineOf(isFirst ? a : b);
    const double other = (isFirst ? b : a).asNumber();
    switch (term.op) {
    case Term::Op::Add: return {leaf, scale, offset + other, slack};
    case Term::Op::Sub:
        return isFirst ? Line{leaf, scale, offset - other, slack} : Line{leaf, -scale, other - offset, slack};
    case Term::Op::Mul:
        return other == 0 ? Line() : Line{leaf, scale * other, offset * other, slack * std::fabs(other)};
    case Term::Op::Div:
    case Term::Op::Idiv:
        if (!isFirst || other == 0) return {};
        return {leaf, scale / other, offset / other, slack / std::fabs(other) + (term.op == Term::Op::Idiv ? 1 : 0)};
    default: return term.kernel == kernels::floor ? Line{leaf, scale, offset, slack + 1} : Line();
    }
}

Use* Symbols::counterIn(Value value) const {
    const u32 leaf = lineOf(value).leaf;
    return leaf == none ? nullptr : symbols_[leaf].source->use;
}

Value Symbols::calculate(const Term& term, Value a, Value b) {
    const Value result = Value::number(term.of(concrete(a).asNumber(), concrete(b).asNumber()));
    if (!isToken(a) && !isToken(b)) return result;
    // A counter is followed through these by taking the branch that it takes.
    if (isToken(a) != isToken(b) && (counterIn(a) || counterIn(b))) {
        if (term.kernel == kernels::min) return compare(Term::Op::Less, a, b) ? a : b;
        if (term.kernel == kernels::max) return compare(Term::Op::Less, a, b) ? b : a;
        if (term.kernel == kernels::abs)
            return compare(Term::Op::Less, a, b) ? calculate({Term::Op::Sub}, Value::number(0), a) : a;
    }
    return add({result, {}, term, {a, b}, lineAfter(term, a, b), isTyped(a) && isTyped(b)});
}

Value Symbols::mix(Value result, std::span<const Value> inputs) {
    result = concrete(result);
    Value mixed = result;
    for (const Value each : inputs) {
        if (isToken(each)) mixed = add({.value = result, .inputs = {mixed, each}});
    }
    return mixed;
}

std::vector<Symbols::Source> Symbols::sourcesOf(Value value) const {
    std::vector<Source> sources;
    std::set<u64> seen;
    for (std::vector<Value> waiting = {value}; !waiting.empty();) {
        const Value next = waiting.back();
        waiting.pop_back();
        if (!isToken(next) || at(next).isPinned || !seen.insert(next.bits).second) continue;
        if (at(next).source) sources.push_back(*at(next).source);
        waiting.insert(waiting.end(), at(next).inputs.begin(), at(next).inputs.end());
    }
    return sources;
}

Value Symbols::pin(Value value) {
    for (std::vector<Value> waiting = {value}; isToken(value) && !waiting.empty();) {
        const Value next = waiting.back();
        waiting.pop_back();
        if (!isToken(next) || std::exchange(symbols_[*symbolOf(next)].isPinned, true)) continue;
        const Symbol symbol = at(next);
        const auto [a, b] = symbol.inputs;
        const Line line = lineOf(a);
        const bool isRemainder = symbol.term && symbol.term->op == Term::Op::Mod && counterIn(a) && !isToken(b) &&
                                 line.slack == 0 && isWhole(line.scale) && isWhole(b.asNumber()) && b.asNumber() >= 1 &&
                                 b.asNumber() <= 1024;
        if (isRemainder && counterIn(a)->seen.period <= 1024) {
            Inspection& seen = counterIn(a)->seen;
            seen.period = std::lcm(seen.period, static_cast<u32>(b.asNumber()));
            seen.threshold = maths::max(seen.threshold, 0);
        } else if (!symbol.source) {
            waiting.insert(waiting.end(), {a, b});
        } else if (symbol.source->use) {
            symbol.source->use->seen.isPinned = true;
        } else {
            onPinned(*symbol.source);
        }
    }
    return concrete(value);
}

bool Symbols::appendTerms(Formula& formula, Value value, const Source& unknown) {
    const auto isUnknown = [&](const Source& each) {
        return isPosition(unknown) ? isPosition(each) : each.sort == unknown.sort && each.draw == unknown.draw;
    };
    if (formula.terms.size() > Formula::limit / 2) return false;
    if (std::ranges::none_of(sourcesOf(value), isUnknown)) {
        formula.terms.push_back({.constant = pin(value).asNumber()});
        return true;
    }
    const Symbol symbol = at(value);
    if (symbol.source) {
        formula.terms.push_back({symbol.source->sort == Source::Sort::Y ? Term::Op::Y : Term::Op::X});
        return true;
    }
    if (!symbol.term || !appendTerms(formula, symbol.inputs[0], unknown) ||
        !appendTerms(formula, symbol.inputs[1], unknown))
        return false;
    formula.terms.push_back(*symbol.term);
    return formula.terms.size() < Formula::limit - 2;
}

bool Symbols::compare(Term::Op relation, Value a, Value b) {
    const bool result = Term{relation}.of(concrete(a).asNumber(), concrete(b).asNumber()) != 0;
    const Value both = mix({}, std::array{a, b});
    const std::vector<Source> sources = sourcesOf(both);
    auto unknown = std::ranges::find_if(sources, isPosition);
    if (unknown == sources.end()) unknown = std::ranges::find(sources, Source::Sort::Draw, &Source::sort);
    if (unknown != sources.end()) {
        if (Formula formula; appendTerms(formula, a, *unknown) && appendTerms(formula, b, *unknown)) {
            formula.terms.push_back({relation});
            onCompared(*unknown, std::move(formula));
            return result;
        }
    } else if (const Value counter = counterIn(a) ? a : b; counterIn(counter)) {
        const double other = pin(counter == a ? b : a).asNumber();
        const Line line = lineOf(counter);
        // A limit such as math.huge is never come to.
        const double distance = std::isfinite(other) ? std::fabs(other - line.offset) + line.slack : 0;
        double& threshold = counterIn(counter)->seen.threshold;
        threshold = maths::max(threshold, distance / std::fabs(line.scale));
        return result;
    }
    pin(both);
    return result;
}

std::optional<double> Symbols::increaseOf(Value value, const Use& use) const {
    const Line line = lineOf(value);
    const bool isIncrease = counterIn(value) == &use && line.scale == 1 && line.slack == 0 && isWhole(line.offset);
    return isIncrease ? std::optional(line.offset) : std::nullopt;
}

void Symbols::shade(luawe::Memory& memory) const {
    for (const Symbol& each : symbols_) memory.shade(each.value);
}

} // namespace clew::solver
