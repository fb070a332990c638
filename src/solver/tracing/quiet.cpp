// Reads bytecode to find code that cannot change the outcome. Rules:
//
// - Whatever is not understood is not quiet.
// - A register's Guess covers all that it may hold. What was read from a variable is presumed to stay there.
// - A function that is stored or passed on is judged as if it were called.
// - Code that is never run is only *skimmed*, for what it plainly changes.

#include "solver/tracing/quiet.h"

#include "core/memory/temporarily.h"
#include "core/strings.h"
#include "sim/actions/basic_steps.h"
#include "sim/actions/sequence.h"
#include "sim/actions/tween.h"
#include "sim/binding/access.h"
#include "sim/solving/steering.h"
#include "ui/widget.h"

namespace clew::solver {
namespace {

using luawe::Op;
using luawe::Tag;

struct Lambda;

/// With nothing in it, it is a number, a string or the like.
struct Guess {
    bool isUnknown = false;
    std::vector<Value> values;
    std::set<u32> locals;    ///< Tables and cells that this code has made, by their instructions.
    std::string_view aspect; ///< Something of an aspect that is not kept.
    std::shared_ptr<const Lambda> lambda;

    static Guess unknown() { return {true}; }
    static Guess of(Value value) {
        const bool isScalar = value.isNumber() || value.isNil() || value.isBoolean() || value.is(Tag::String);
        return isScalar ? Guess() : Guess{.values = {value}};
    }

    /// True if that changed it.
    bool join(const Guess& other) {
        const auto measure = [&] { return std::tuple(isUnknown, values.size(), locals.size(), aspect, lambda.get()); };
        const auto before = measure();
        for (const Value each : other.values) {
            if (std::ranges::count(values, each) == 0) values.push_back(each);
        }
        locals.insert(other.locals.begin(), other.locals.end());
        isUnknown |= other.isUnknown || (lambda && other.lambda && lambda != other.lambda);
        aspect = aspect.empty() ? other.aspect : aspect;
        lambda = lambda ? lambda : other.lambda;
        return measure() != before;
    }
};

struct Lambda {
    const luawe::FunctionCode* code = nullptr;
    std::vector<Guess> upvalues;
};

class QuietReader {
public:
    QuietReader(Tick& tick, const Basis& basis) : tick_(tick), basis_(basis), program_(tick.vm.program) {}

    /// What is stored in a local table may be read earlier in the code, so it goes round until that has settled.
    Quietness judge(const std::function<void()>& read) {
        do {
            hasGrown_ = false;
            read();
        } while (hasGrown_ && found_.isQuiet);
        found_.isQuiet &= !basis_.assumptions.kept.contains(aspects::everything);
        for (const Address& each : found_.silenced) found_.isQuiet &= !overlaps(basis_.assumptions.read, each);
        for (const Address& each : found_.presumed)
            found_.isQuiet &= !overlaps(basis_.assumptions.written, each) && !overlaps(found_.silenced, each);
        return found_;
    }

    Writes skim(const Step& step) {
        isSkimming_ = true;
        readStep(step);
        return found_.skipped;
    }

    Guess call(const Guess& callee, std::span<const Guess> arguments) {
        require(!callee.isUnknown && callee.locals.empty());
        Guess result{.aspect = callee.aspect};
        if (!callee.aspect.empty() || (isSkimming_ && !callee.lambda && callee.values.empty())) passOn(arguments);
        if (callee.lambda) result.join(run(*callee.lambda, arguments));
        for (const Value each : callee.values) {
            if (each.is(Tag::Native)) {
                result.join(callNative(program_.natives[each.payload()], arguments));
            } else if (require(each.is(Tag::Closure))) {
                auto& closure = tick_.memory.object<luawe::Closure>(each);
                Lambda lambda{program_.functionAt(closure.entry)};
                for (const Value upvalue : std::span(closure.upvalues(), closure.count))
                    lambda.upvalues.push_back(Guess::of(upvalue));
                result.join(run(lambda, arguments));
            }
        }
        return result;
    }

    void readStep(const Step& step) {
        if (!step.any) return;
        if (const auto* sequence = step.any.as<SeqStep>()) {
            if (sequence->condition) readCondition(*sequence->condition);
            for (const Step& each : sequence->steps) readStep(each);
        } else if (const auto* together = step.any.as<ParStep>()) {
            for (const Step& each : together->steps) readStep(each);
        } else if (const auto* tween = step.any.as<TweenStep>()) {
            for (const TweenStep::Track& track : tween->tracks) store(Guess::of(tween->target), track.key, {});
        } else if (const auto* calling = step.any.as<CallStep>()) {
            std::vector<Guess> arguments;
            for (const Ref each : calling->arguments) arguments.push_back(Guess::of(each));
            call(Guess::of(calling->function), arguments);
        } else if (const auto* setting = step.any.as<SetStep>()) {
            const State& state = tick_.play.state;
            store(Guess::of(setting->isVar ? state.vars : state.flags), tick_.name(setting->name), {});
        } else if (step.any.type()->name == "AnimationStep") {
            require(isLeftOut({Role::Sort::Shows, aspects::things}));
        } else if (!step.any.as<WaitStep>() && !step.any.as<StopStep>()) {
            const Solvable& kit = *solvableKitOf(tick_.game);
            if (isSkimming_ && kit.changesStory(step.any)) found_.skipped.story.try_emplace("one of its steps", pc_);
            require(kit.isQuiet(tick_, step.any));
        }
    }

private:
    using Registers = std::vector<Guess>;
    using Key = std::optional<Value>;

    bool require(bool condition) { return isSkimming_ ? condition : found_.isQuiet &= condition; }

    void silence(const Address& address) {
        if (isSkimming_)
            found_.skipped.variables.try_emplace(address, pc_);
        else
            found_.silenced.insert(address);
    }

    [[nodiscard]] bool isLeftOut(const Role& role) const {
        return role.sort == Role::Sort::Decorates ||
               (role.sort == Role::Sort::Shows && !basis_.assumptions.kept.contains(role.aspect));
    }

    [[nodiscard]] bool isInTheWay(Value value) const {
        const ui::Found widget = value.isHandle() ? ui::findWidget(tick_.play, value) : ui::Found();
        return widget && basis_.roles.isInTheWay(*widget.widget);
    }

    void readCondition(const Condition& condition) {
        if (!condition.test.isNil()) call(Guess::of(condition.test), {});
        for (const auto* parts : {&condition.all, &condition.any, &condition.none}) {
            for (const Condition& each : *parts) readCondition(each);
        }
    }

    /// Whoever gets these may call them, run them or change them.
    void passOn(std::span<const Guess> arguments) {
        for (const Guess& each : arguments) {
            if (each.lambda) run(*each.lambda, {});
            for (const Value value : each.values) {
                if (value.isFunction()) call(Guess::of(value), {});
                if (const auto* step = tick_.play.objects.get<Step>(value)) readStep(*step);
                const Type* type = value.isHandle() ? tick_.api.classOf(value).type : nullptr;
                require(!isInTheWay(value) && !(type && type->isRule && basis_.assumptions.kept.contains(type->name)));
            }
        }
    }

    /// Of an object that is there before the skimmed code runs.
    void noteChange(const Role& role) {
        if (role.sort == Role::Sort::Shows) found_.skipped.aspects.try_emplace(std::string(role.aspect), pc_);
    }

    void skimNative(std::string_view name, const Role& role, std::span<const Guess> arguments) {
        if (std::ranges::count(splitWords(solvableKitOf(tick_.game)->storyNatives(), " "), name) > 0)
            found_.skipped.story.try_emplace(std::string(name), pc_);
        for (const Guess& argument : arguments) {
            for (const Value each : argument.values) {
                if (each.isHandle() && tick_.api.classOf(each).type->name == role.aspect) noteChange(role);
            }
        }
        // These write a variable whose name they are given.
        const State& state = tick_.play.state;
        for (const Value key : arguments.empty() ? std::span<const Value>() : arguments[0].values) {
            if (!key.is(Tag::String)) continue;
            if (name == "Step.setFlag") store(Guess::of(state.flags), key, {});
            if (name == "Step.setVar" || name == "Step.noting") store(Guess::of(state.vars), key, {});
            if (name == "state.note") silence(addressOfFact(fmt::format("noted:{}", tick_.memory.text(key))));
        }
    }

    Guess callNative(const luawe::Native& native, std::span<const Guess> arguments) {
        const Role& role = basis_.roles.ofNative(program_, native);
        if (isSkimming_) skimNative(native.name, role, arguments);
        require(!native.name.starts_with("Random.") || !basis_.assumptions.kept.contains(aspects::streams));
        switch (role.sort) {
        case Role::Sort::Computes:
        case Role::Sort::Draws:
        case Role::Sort::Counts: return {};
        case Role::Sort::Skipped: {
            require(arguments.size() == 1);
            const Temporarily skimming(isSkimming_, true);
            const Temporarily loops(found_.loops, false);
            passOn(arguments);
            return {};
        }
        case Role::Sort::Reads:
            for (const Guess& each : arguments) {
                if (each.lambda || std::ranges::any_of(each.values, &Value::isFunction)) passOn({&each, 1});
            }
            return Guess::unknown();
        case Role::Sort::Reshapes:
            if (!require(!arguments.empty() && native.name.starts_with("table."))) return {};
            for (const Guess& each : arguments.subspan(1)) store(arguments[0], std::nullopt, each);
            store(arguments[0], std::nullopt, {});
            return load(arguments[0], std::nullopt);
        case Role::Sort::Passes: return callPassing(native.name, arguments);
        default: break;
        }
        if (require(isLeftOut(role)) || isSkimming_) passOn(arguments);
        return {.aspect = role.aspect};
    }

    Guess callPassing(std::string_view name, std::span<const Guess> arguments) {
        if (name.ends_with("pairs")) return arguments.empty() ? Guess() : arguments[0];
        if (!name.ends_with("call") && name.find('.') == std::string_view::npos) return Guess::unknown();
        const size_t at = name == "task.delay" || name == "task.every" || name == "Scope.spawn" ? 1 : 0;
        if (!require(at < arguments.size() && name != "xpcall")) return {};
        call(arguments[at], arguments.subspan(at + 1));
        found_.loops |= name == "task.every";
        return name == "pcall" ? Guess::unknown() : Guess{.aspect = aspects::tasks};
    }

    /// Nothing for what is no variable, or may be gone.
    [[nodiscard]] std::optional<Address> addressOf(Value holder, Key key) const {
        const std::optional<u32> number = basis_.roots->numberOf(holder);
        if (!number || basis_.assumptions.keepingOf(*number) != Assumptions::Survey::None) return std::nullopt;
        return key ? addressOfEntry(*number, basis_.roots->atomOf(tick_, *key)) : addressOfRoot(*number);
    }

    Guess held(const std::optional<Address>& address, Value value) {
        if (isSkimming_) return Guess::of(value);
        const bool isThere = address && !Guess::of(value).values.empty();
        if (!isThere || overlaps(basis_.assumptions.written, *address)) return Guess::unknown();
        found_.presumed.insert(*address);
        return Guess::of(value);
    }

    Guess loadMember(Value handle, Key key) {
        const Member* member = key ? tick_.api.findMember(tick_.api.classOf(handle), *key) : nullptr;
        if (!member) return Guess::unknown();
        if (!member->field) return Guess::of(member->function);
        if (member->type->form <= Form::Choice) return {};
        if (isSkimming_ && tick_.api.classOf(handle).type == &State::describe() && member->type->form == Form::Ref)
            return Guess::of(getMember(tick_, handle, *member));
        const Type& type = member->type->held ? *member->type->held : *member->type;
        if (const Role things{Role::Sort::Shows, aspects::things}; &type == &typeOf<Id<Thing>>() && isLeftOut(things))
            return {.aspect = things.aspect};
        // Only its class will be asked for.
        const auto found = std::ranges::find(tick_.api.classes, type.name, &Class::name);
        if (found == tick_.api.classes.end()) return Guess::unknown();
        return Guess::of(Value::handle({static_cast<u32>(found - tick_.api.classes.begin()), 1, 0}));
    }

    Guess loadEntry(Value table, Key key, int depth) {
        const bool isFixed = tick_.memory.object<luawe::Table>(table).frozen;
        const auto guessOf = [&](Key at, Value value) {
            return isFixed ? Guess::of(value) : held(addressOf(table, at), value);
        };
        if (!key) {
            Guess any = isFixed || addressOf(table, key) ? Guess() : Guess::unknown();
            if (!isFixed && !any.isUnknown && !isSkimming_) found_.presumed.insert(*addressOf(table, key));
            tick_.memory.forEach(table, [&](Value, Value value) { any.join(Guess::of(value)); });
            return any.values.empty() && !isFixed ? Guess::unknown() : any;
        }
        const Value value = tick_.memory.get(table, *key);
        const Value fallback = value.isNil() ? tick_.memory.metamethod(table, luawe::Meta::Index) : Value();
        if (fallback.isNil()) return guessOf(key, value);
        return require(fallback.is(Tag::Table) && depth < 8) ? loadEntry(fallback, key, depth + 1) : Guess();
    }

    Guess load(const Guess& holder, Key key) {
        const bool isData = key && key->is(Tag::String) && tick_.memory.text(*key) == "data";
        Guess result{.isUnknown = holder.isUnknown || (isData && !holder.aspect.empty()), .aspect = holder.aspect};
        for (const u32 site : holder.locals) result.join(contents_[site]);
        for (const Value each : holder.values) {
            if (each.isHandle())
                result.join(loadMember(each, key));
            else if (each.is(Tag::Table))
                result.join(loadEntry(each, key, 0));
            else if (each.is(Tag::Cell))
                result.join(held(addressOf(each, {}), tick_.memory.object<luawe::Cell>(each).value));
            else
                require(!each.is(Tag::Proxy));
        }
        return result;
    }

    void store(const Guess& holder, Key key, const Guess& value) {
        require(!holder.isUnknown && (holder.aspect.empty() || key));
        if (value.lambda || std::ranges::any_of(value.values, &Value::isFunction)) passOn({&value, 1});
        for (const u32 site : holder.locals)
            hasGrown_ |= contents_[site].join({value.isUnknown, value.values, value.locals, value.aspect});
        for (const Value each : holder.values) {
            if (each.isHandle()) {
                const Member* member = key ? tick_.api.findMember(tick_.api.classOf(each), *key) : nullptr;
                if (isSkimming_ && member) noteChange(basis_.roles.ofField(*member));
                require(member && isLeftOut(basis_.roles.ofField(*member)) &&
                        (!isInTheWay(each) || isWording(*member->type)));
            } else if (const std::optional<Address> address = addressOf(each, key); require(address.has_value())) {
                silence(*address);
            }
        }
    }

    Guess run(const Lambda& lambda, std::span<const Guess> arguments) {
        if (!require(depth_ < 12) || (isSkimming_ && ++skimmed_[lambda.code] > 4)) return {};
        const luawe::FunctionCode& code = *lambda.code;
        std::map<u32, Registers> entering;
        Registers& first = entering[code.entry] = Registers(code.registers + 8, Guess::unknown());
        std::copy_n(arguments.begin(), std::min<size_t>(arguments.size(), code.parameters), first.begin());
        std::map<u32, std::shared_ptr<const Lambda>> lambdas;
        Guess result;
        ++depth_;
        for (std::set<u32> waiting = {code.entry}; !waiting.empty() && (isSkimming_ || require(++steps_ < 20'000));) {
            const u32 pc = waiting.extract(waiting.begin()).value();
            Registers r = entering[pc];
            if (program_.code[pc].op == Op::Closure) makeLambda(lambda, pc, r, lambdas[pc]);
            follow(lambda, pc, r, result);
            for (const u32 next : successorsOf(pc)) {
                const auto [there, isNew] = entering.try_emplace(next, r);
                bool hasChanged = isNew;
                for (size_t i = 0; !isNew && i < r.size(); ++i)
                    hasChanged |= program_.live[next][i] && there->second[i].join(r[i]);
                if (hasChanged) waiting.insert(next);
            }
        }
        --depth_;
        return result;
    }

    void makeLambda(const Lambda& outer, u32 pc, Registers& r, std::shared_ptr<const Lambda>& known) {
        const luawe::Instruction& in = program_.code[pc];
        Lambda made{&program_.functions[in.d]};
        for (const luawe::Capture capture : made.code->captures)
            made.upvalues.push_back((capture.fromRegister ? r : outer.upvalues)[capture.index]);
        bool isNew = !known;
        if (known) {
            const std::vector<Guess> now = std::exchange(made.upvalues, known->upvalues);
            for (size_t i = 0; i < now.size(); ++i) isNew |= made.upvalues[i].join(now[i]);
        }
        if (isNew) known = std::make_shared<const Lambda>(std::move(made));
        r[in.a] = {.lambda = known};
    }

    [[nodiscard]] std::vector<u32> successorsOf(u32 pc) const {
        const luawe::Instruction& in = program_.code[pc];
        const auto target = static_cast<u32>(pc + 1 + in.d);
        if (in.op == Op::Return || in.op == Op::ReturnOne) return {};
        if (in.op == Op::Jump || in.op == Op::Loop || in.op == Op::EachPrepare) return {target};
        // Only a table is ever looped over here, which skips the Call and the EachTest.
        if (in.op == Op::EachLoop) return {target, pc + 3};
        if (in.op >= Op::TestIs && in.op <= Op::TestGe) return {pc + 1, pc + 2};
        return luawe::operandsOf(in.op) & luawe::JumpsD ? std::vector{target, pc + 1} : std::vector{pc + 1};
    }

    void follow(const Lambda& lambda, u32 pc, Registers& r, Guess& result) {
        pc_ = pc;
        const luawe::Instruction& in = program_.code[pc];
        const Value k = luawe::operandsOf(in.op) & luawe::ConstantD ? program_.constants[in.d] : Value();
        const auto from = [&](size_t first, size_t count) { return Registers(&r[first], &r[first] + count); };
        switch (in.op) {
        case Op::Move: r[in.a] = Guess(r[in.b]); break;
        case Op::Load: r[in.a] = isSkimming_ && k.is(Tag::String) ? Guess{.values = {k}} : Guess::of(k); break;
        case Op::GetGlobal: r[in.a] = held(addressOfGlobal(in.d), tick_.memory.globals[in.d]); break;
        case Op::SetGlobal: silence(addressOfGlobal(in.d)); break;
        case Op::GetUpvalue: r[in.a] = lambda.upvalues[in.b]; break;
        case Op::GetUpCell: r[in.a] = load(lambda.upvalues[in.b], {}); break;
        case Op::SetUpCell: store(lambda.upvalues[in.b], {}, r[in.a]); break;
        case Op::GetCell:
        case Op::GetIndex:
        case Op::GetItem: r[in.a] = load(r[in.b], {}); break;
        case Op::SetCell:
        case Op::SetIndex:
        case Op::SetItem: store(r[in.b], {}, r[in.a]); break;
        case Op::GetField: r[in.a] = load(r[in.b], k); break;
        case Op::SetField:
        case Op::InitField: store(r[in.b], k, r[in.a]); break;
        case Op::Append: store(r[in.b], {}, r[in.c]); break;
        case Op::NewTable: r[in.a] = {.locals = {pc}}; break;
        case Op::NewCell:
            store({.locals = {pc}}, {}, r[in.b]);
            r[in.a] = {.locals = {pc}};
            break;
        case Op::Method:
            r[in.a + 1] = Guess(r[in.b]);
            r[in.a] = load(r[in.a + 1], k);
            break;
        case Op::SetList:
            for (size_t i = in.b; i < (in.c == 0 ? openEnd_ : in.b + in.c - 1U); ++i) store(r[in.a], {}, r[i]);
            break;
        case Op::EachPrepare:
            require(!r[in.a].lambda && std::ranges::none_of(r[in.a].values, &Value::isFunction));
            break;
        case Op::EachLoop:
            std::fill(r.begin() + in.a + 3, r.end(), Guess::unknown());
            r[in.a + 4] = load(r[in.a], {});
            break;
        case Op::Call: {
            const size_t count = in.b == 0 ? std::max<size_t>(openEnd_, in.a + 1) - in.a - 1 : in.b - 1;
            const Guess given = call(Guess(r[in.a]), from(in.a + 1, count));
            std::fill(r.begin() + in.a, r.end(), Guess::unknown());
            r[in.a] = given;
            openEnd_ = in.a + 1;
            break;
        }
        case Op::Vararg:
            std::fill(r.begin() + in.a, r.end(), Guess::unknown());
            openEnd_ = in.a + 2;
            break;
        case Op::Return:
        case Op::ReturnOne: result.join(in.op == Op::Return && in.b == 1 ? Guess() : r[in.a]); break;
        case Op::Loop: found_.loops = true; break;
        case Op::Closure: break;
        default:
            if (luawe::operandsOf(in.op) & luawe::SetsA) r[in.a] = {};
        }
    }

    Tick& tick_;
    const Basis& basis_;
    const luawe::Program& program_;
    Quietness found_;
    std::map<u32, Guess> contents_;
    bool hasGrown_ = false;
    bool isSkimming_ = false;
    u32 pc_ = 0;
    std::map<const luawe::FunctionCode*, int> skimmed_; ///< How many times.
    size_t openEnd_ = 0; ///< Past the last register that a call with any number of results is taken to fill.
    int depth_ = 0;
    int steps_ = 0;
};

} // namespace

Quietness quietnessOf(Tick& tick, const Basis& basis, Value function) {
    QuietReader reader(tick, basis);
    return reader.judge([&] { reader.call(Guess::of(function), {}); });
}

Quietness quietnessOf(Tick& tick, const Basis& basis, const Step& step) {
    QuietReader reader(tick, basis);
    return reader.judge([&] { reader.readStep(step); });
}

Writes writesOf(Tick& tick, const Basis& basis, const Step& step) { return QuietReader(tick, basis).skim(step); }

} // namespace clew::solver
