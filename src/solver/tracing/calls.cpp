// What a Tracer does around a native. No token may reach its body.

#include "core/memory/temporarily.h"
#include "luawe/vm/call.h"
#include "sim/binding/access.h"
#include "sim/binding/generator.h"
#include "solver/tracing/tracer.h"
#include "ui/widget.h"

namespace clew::solver {
namespace {

const Function* describedAs(const luawe::Native& native) {
    return native.body == callBinding ? static_cast<const Api::Binding*>(native.data)->function : nullptr;
}

/// For each argument, whether it is taken as words for the player.
std::vector<bool> findWording(const luawe::Call& call) {
    std::vector<bool> areWords(call.count);
    const Function* function = describedAs(call.native);
    if (!function) return areWords;
    const Value singleton = static_cast<const Api::Binding*>(call.native.data)->singleton;
    size_t next = !singleton.isNil() && call[0] == singleton ? 1 : 0;
    for (const Parameter& each : function->parameters) {
        if (each.name.empty() && !singleton.isNil()) continue;
        const Type& type = each.type().list.optional ? each.type().element() : each.type();
        if (next >= areWords.size() || type.passing == Passing::Spread || type.form == Form::Rest) break;
        areWords[next++] = isWording(type);
    }
    return areWords;
}

} // namespace

bool Tracer::isSeeded(Value value) const {
    const auto* stream = basis_.roots ? tick_->play.objects.get<Generator>(value) : nullptr;
    return stream && !stream->random.isLoaded();
}

void Tracer::expose(Value value, std::set<u64>& seen) {
    if (value.isHandle() && basis_.roots) {
        if (const Type& type = *tick_->api.classOf(value).type; type.isRule || isSeeded(value)) inspects(type.name);
    }
    const bool isFollowed = basis_.roots || !shadows_.empty();
    if (!isFollowed || !value.is(luawe::Tag::Table) || tick_->memory.heap.isPermanent(value.payload()) ||
        !seen.insert(value.bits).second)
        return;
    survey(value, Survey::Order);
    pinInside(value);
    tick_->memory.forEach(value, [&](Value key, Value item) {
        if (addressOf(value, key)) pin(load(value, key, item));
        if (seen.size() < 10'000) expose(item, seen);
    });
}

int Tracer::callExactly(luawe::Call& call, const Role& role) {
    const std::string& name = call.native.name;
    const bool speaks = !keeps(aspects::words);
    const std::vector<bool> areWords = findWording(call);
    const Temporarily speaking(isSpeaking_, speaks && role.sort == Role::Sort::Speaks);
    const Temporarily leading(isLeading_, name.ends_with(".walk") || name.ends_with(".stroll"));
    std::set<u64> seen;
    for (size_t i = 0; i < areWords.size(); ++i) {
        Value& argument = call.arguments()[i];
        const bool isWording = (speaks && areWords[i]) || (isSpeaking_ && concrete(argument).is(luawe::Tag::String));
        if (isWording || (name.starts_with("type") && symbols_.isTyped(argument))) {
            argument = concrete(argument);
            continue;
        }
        argument = pin(argument);
        if (role.sort == Role::Sort::Reshapes)
            survey(i == 0 || name == "table.move" ? argument : Value(), Survey::Keys, true);
        if (role.sort == Role::Sort::Reshapes && name == "Random.shuffle") survey(argument, Survey::Keys, true);
        if (role.sort != Role::Sort::Passes && role.sort != Role::Sort::Skipped && name != "setmetatable")
            expose(argument, seen);
    }
    if (role.sort == Role::Sort::Changes || role.sort == Role::Sort::Speaks || role.hasAspect()) noteChange();
    trace.hasRestarted |= role.sort == Role::Sort::Restarts;
    if (role.sort == Role::Sort::Leaves) doubtAt(site_, "a return to a checkpoint or a save");

    std::optional<Value> count;
    const Temporarily counting(countWanted_, role.sort == Role::Sort::Counts ? &count : nullptr);
    const int given = call.native.body(call);
    if (count && given == 1) call.results(given)[0] = *count;
    return given;
}

int Tracer::callShowing(luawe::Call& call, const Role& role) {
    for (Value& each : call.arguments()) each = concrete(each);
    const Temporarily showing(showing_, role);
    const u32 site = site_;
    const int given = call.native.body(call);
    site_ = site;
    const Function* function = describedAs(call.native);
    const Form form = function && function->result ? function->result().form : Form::Ref;
    const bool isTyped = form == Form::Number || form == Form::Integer || form == Form::String;
    for (Value& each : role.makes ? std::span<Value>() : call.results(given)) each = tainted(role, each, isTyped);
    return given;
}

int Tracer::callComputing(luawe::Call& call) {
    std::vector<Value> inputs(call.arguments().begin(), call.arguments().end());
    if (std::ranges::any_of(inputs, [&](Value each) { return concrete(each).is(luawe::Tag::Table); }))
        return callExactly(call, {Role::Sort::Passes});
    for (Value& each : call.arguments()) each = concrete(each);
    for (Value& each : inputs) {
        if (isWords(each) && !keeps(aspects::words)) each = tainted({Role::Sort::Shows, aspects::words}, {}, true);
    }
    const int given = call.native.body(call);
    for (Value& each : call.results(given)) {
        const bool isKernel = call.native.kernel && each.isNumber() && inputs.size() <= 2 &&
                              std::ranges::all_of(inputs, [&](Value input) { return concrete(input).isNumber(); });
        const Term term{.op = Term::Op::Kernel, .kernel = call.native.kernel};
        const Value second = inputs.size() == 2 ? inputs[1] : Value::number(0);
        if (isKernel && Value::number(term.of(concrete(inputs[0]).asNumber(), concrete(second).asNumber())) == each)
            each = symbols_.calculate(term, inputs[0], second);
        else
            each = each.isBoolean() ? pin(symbols_.mix(each, inputs)) : symbols_.mix(each, inputs);
    }
    return given;
}

int Tracer::callDrawing(luawe::Call& call) {
    const size_t index = trace.draws.size();
    const u32 site = tick_->vm.site();
    const Temporarily lazily(isDrawingLazily_, !basis_.assumptions.eagerDraws.contains(site));
    const int given = callExactly(call, {Role::Sort::Passes});
    if (!isDrawingLazily_ || trace.draws.size() != index + 1 || given != 1) return given;

    std::vector<double> bounds;
    for (const Value each : call.from(0)) {
        if (each.isNumber()) bounds.push_back(each.asNumber());
    }
    const Draw& draw = trace.draws[index];
    const bool isFraction = call.native.name == "Random.number" || bounds.empty();
    const double low = bounds.size() == 2 ? bounds[0] : isFraction ? 0 : 1;
    const double width = bounds.empty() ? 1 : bounds.back() - low;
    Value value = symbols_.leaf(
        {.sort = Source::Sort::Draw, .draw = index, .site = site}, Value::number(static_cast<double>(draw.result)));
    if (isFraction) {
        value = symbols_.calculate({Term::Op::Div}, value, Value::number(0x1p32));
        value = symbols_.calculate({Term::Op::Mul}, value, Value::number(width));
    }
    value = symbols_.calculate({Term::Op::Add}, value, Value::number(low));
    if (Value& result = call.results(given)[0]; concrete(value) == result)
        result = value;
    else
        pin(value);
    return given;
}

int Tracer::call(luawe::Call& call) {
    Role role = basis_.roles.ofNative(tick_->vm.program, call.native);
    if (isMuted()) {
        const int given = call.native.body(call);
        if (role.makes && role.aspect == aspects::widgets && given == 1)
            unfollowedWidgets_.push_back(call.results(1)[0]);
        return given;
    }
    if (const Task* task = tick_->play.tasks.pool.find(tick_->task); call.native.waits) {
        for (const Value each : {tick_->vm.runningThread(), task ? Value(task->thread) : Value()}) {
            if (each.is(luawe::Tag::Thread) && std::ranges::count(stopped_, each) == 0) stopped_.push_back(each);
        }
    }
    const Temporarily enclosing(enclosing_, showing_.hasAspect() ? showing_ : enclosing_);
    const Temporarily showing(showing_, Role());
    const Temporarily speaking(isSpeaking_, false);
    const bool onlyDraws = role.sort == Role::Sort::Draws || role.sort == Role::Sort::Reads;
    if (onlyDraws && call.native.name.starts_with("Random.") && isSeeded(concrete(call[0])) && !keeps(aspects::streams))
        return callShowing(call, {Role::Sort::Shows, aspects::streams});
    if (role.sort == Role::Sort::Computes) return callComputing(call);
    if (role.sort == Role::Sort::Draws) return callDrawing(call);
    if (!isLeftOut(role)) return callExactly(call, role);
    for (const Value each : call.from(0)) {
        const Type* type = concrete(each).isHandle() ? tick_->api.classOf(concrete(each)).type : nullptr;
        const ui::Found widget = type ? ui::findWidget(tick_->play, concrete(each)) : ui::Found();
        if ((widget && basis_.roles.isInTheWay(*widget.widget)) || (type && type->isRule && keeps(type->name)))
            return callExactly(call, {Role::Sort::Speaks});
    }
    return callShowing(call, role);
}

} // namespace clew::solver
