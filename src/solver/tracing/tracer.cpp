#include "solver/tracing/tracer.h"

#include "core/bytes/hash.h"
#include "core/memory/temporarily.h"
#include "sim/solving/steering.h"
#include "ui/widget.h"

namespace clew::solver {
namespace {

/// Each result of a draw is tried, up to so many.
constexpr u64 resultLimit = 1024;
/// Each is compared, up to so many. Beyond that they are sampled, and the edges between samples found by halving.
constexpr u64 comparedLimit = 1 << 16;

/// One result for each way that the comparisons can come out.
void findOtherResults(Draw& draw) {
    const auto outcomeOf = [&](u64 result) {
        u64 hash = 0;
        for (const Formula& each : draw.comparisons)
            hash = mixBits(hash, each.holds(static_cast<double>(result)) ? 1 : 2);
        return hash;
    };
    const u64 stride = draw.count > comparedLimit ? draw.count / 4096 : 1;
    std::set<u64> outcomes;
    for (u64 first = 0; first < draw.count;) {
        const u64 outcome = outcomeOf(first);
        u64 last = first;
        for (u64 step = stride; step > 0; step /= 2) {
            while (last + step < draw.count && outcomeOf(last + step) == outcome) last += step;
        }
        if (outcomes.insert(outcome).second && outcome != outcomeOf(draw.result))
            draw.others.insert((first + last) / 2);
        first = last + 1;
    }
}

} // namespace

Tracer::Tracer(const Basis& basis, Judgements& judgements, Standings& standings, std::span<const u64> choices)
    : basis_(basis), judgements_(judgements), standings_(standings), choices_(choices.begin(), choices.end()),
      outerDice_(Dice::use(this)) {
    symbols_.onPinned = [this](const Source& source) { pinned(source); };
    symbols_.onCompared = [this](const Source& source, Formula formula) { compared(source, std::move(formula)); };
}

Tracer::~Tracer() { Dice::use(outerDice_); }

void Tracer::shade(luawe::Memory& memory) {
    for (const Value each : basis_.roots ? basis_.roots->all() : std::span<const Value>()) memory.shade(each);
    for (const Value each : unfollowedWidgets_) memory.shade(each);
    for (const Value each : stopped_) memory.shade(each);
    for (const auto& [slot, symbol] : shadows_) {
        memory.shade(Ref{slot.first});
        memory.shade(Ref{slot.second});
    }
    symbols_.shade(memory);
}

void Tracer::doubtAt(u32 site, std::string_view what) {
    if (trace.doubt || (!trace.earlyDoubts.empty() && trace.earlyDoubts.back().first == tick_->task)) return;
    Diagnostic doubt = tick_->vm.program.problemAt(site, fmt::format("the solver cannot follow {}", what));
    if (basis_.roots)
        trace.doubt = std::move(doubt);
    else
        trace.earlyDoubts.emplace_back(tick_->task, std::move(doubt));
}

void Tracer::doubt(std::string what) {
    if (!isMuted()) doubtAt(tick_->vm.site(), what);
}

void Tracer::inspects(std::string_view aspect) {
    if (!isMuted()) trace.lessons.kept.emplace(aspect);
}

bool Tracer::isLeftOut(const Role& role) const {
    return role.sort == Role::Sort::Decorates || (role.sort == Role::Sort::Shows && !keeps(role.aspect));
}

void Tracer::inspect(const Role& role, u32 site) {
    if (role.sort == Role::Sort::Shows)
        trace.lessons.kept.emplace(role.aspect);
    else if (role.sort == Role::Sort::Decorates && !tick_->play.stages.hidesWorld &&
             isGamesOwn(tick_->vm.program, site))
        doubtAt(site, fmt::format("what depends on {}", role.aspect));
}

void Tracer::noteChange() {
    ++changes;
    trace.lastChange = site_;
    inspect(enclosing_, site_);
}

Value Tracer::rawGet(Value holder, Value key) {
    const Temporarily own(isOwnDoing_, true);
    return holder.is(luawe::Tag::Cell) ? tick_->memory.object<luawe::Cell>(holder).value
                                       : tick_->memory.get(holder, key);
}

std::optional<Address> Tracer::addressOf(Value holder, Value key) {
    const std::optional<u32> number = basis_.roots ? basis_.roots->numberOf(holder) : std::nullopt;
    if (!number) return std::nullopt;
    if (holder.is(luawe::Tag::Cell)) return addressOfRoot(*number);
    if (basis_.assumptions.keepingOf(*number) != Survey::None || key.isNil()) return std::nullopt;
    const Atom atom = basis_.roots->atomOf(*tick_, key.isNumber() ? Value::number(key.asNumber() + 0.0) : key);
    if (atom.kind != Atom::Kind::Fresh) return addressOfEntry(*number, atom);
    survey(holder, Survey::Order);
    return std::nullopt;
}

void Tracer::survey(Value table, Survey how, bool reshapes) {
    const std::optional<u32> number = basis_.roots ? basis_.roots->numberOf(table) : std::nullopt;
    if (!number || !table.is(luawe::Tag::Table)) return;
    Assumptions::TableUse& use = trace.lessons.tables[*number];
    use = {std::max(use.survey, how), use.isReshaped || reshapes};
    if (how != Survey::None) trace.lessons.read.insert(addressOfRoot(*number));
    if (how != Survey::None && reshapes) trace.lessons.written.insert(addressOfRoot(*number));
}

Use& Tracer::useOf(const Address& address) {
    const auto [found, isNew] = trace.uses.try_emplace(address);
    const Temporarily own(isOwnDoing_, true);
    if (isNew) found->second.before = basis_.roots->read(*tick_, address);
    found->second.site = site_;
    return found->second;
}

Value Tracer::loadVariable(const Address& address, Value value) {
    Use& use = useOf(address);
    if (!use.isWritten && !std::exchange(use.isRead, true)) {
        if (value.isNumber() || value.is(luawe::Tag::String))
            use.symbol = Symbols::symbolOf(symbols_.leaf({.use = &use}, value));
        if (const auto found = judgements_.tainted.find(address); found != judgements_.tainted.end()) {
            for (const Source& each : found->second) {
                if (each.sort == Source::Sort::Draw) trace.lessons.eagerDraws.insert(each.site);
                inspect(each.role, each.site);
            }
        }
    }
    return use.symbol ? Symbols::tokenOf(*use.symbol) : value;
}

Value Tracer::storeVariable(const Address& address, Value current, Value value) {
    Use& use = useOf(address);
    if (!symbols_.isTyped(value)) value = pin(value);
    use.isWritten = true;
    use.symbol = Symbols::symbolOf(value);
    if (concrete(value) != current) noteChange();
    return concrete(value);
}

Value Tracer::load(Value holder, Value key, Value value) {
    if (const std::optional<Address> address = addressOf(holder, key)) return loadVariable(*address, value);
    const auto found = shadows_.find({holder.bits, key.bits});
    // C++ may have moved the items of a list.
    const bool isThere = found != shadows_.end() && concrete(Symbols::tokenOf(found->second)) == value;
    return isThere ? Symbols::tokenOf(found->second) : value;
}

Value Tracer::store(Value holder, Value key, Value value) {
    const Value current = rawGet(holder, key);
    const std::optional<Address> address = addressOf(holder, key);
    if (current.isNil() != concrete(value).isNil()) survey(holder, Survey::None, true);
    if (address) return storeVariable(*address, current, value);
    if (!symbols_.isTyped(value) && !concrete(value).isHandle()) value = pin(value);
    if (const std::optional<u32> symbol = Symbols::symbolOf(value))
        shadows_[{holder.bits, key.bits}] = *symbol;
    else
        shadows_.erase({holder.bits, key.bits});
    if (concrete(value) != current && basis_.roots && basis_.roots->numberOf(holder)) noteChange();
    return concrete(value);
}

void Tracer::pinInside(Value holder) {
    for (auto each = shadows_.lower_bound({holder.bits, 0}); each != shadows_.end() && each->first.first == holder.bits;
        ++each) {
        const Value token = Symbols::tokenOf(each->second);
        if (!isSpeaking_ || !concrete(token).is(luawe::Tag::String)) pin(token);
    }
}

void Tracer::silence(const std::optional<Address>& address) {
    if (!address || blindness == 0) return;
    if (overlaps(basis_.assumptions.read, *address))
        doubtAt(site_, "a condition that is asked in every tick, and changes a variable");
    else
        trace.lessons.silenced.insert(*address);
}

void Tracer::reads(Value table, Value key) {
    if (isOwnDoing_) return;
    const std::optional<Value> comparand = std::exchange(comparand_, {});
    if (isDeaf()) return;
    const Value value = load(table, key, rawGet(table, key));
    const bool isNumber = concrete(value).isNumber();
    if (!Symbols::isToken(value) || (isSpeaking_ && concrete(value).is(luawe::Tag::String))) return;
    if (comparand && isNumber && comparand->isNumber())
        symbols_.compare(Term::Op::Equal, value, *comparand);
    else if (!comparand || (!isNumber && !comparand->isNil()))
        pin(value);
}

void Tracer::writes(Value table, Value key, Value value) {
    if (!isOwnDoing_ && !isMuted()) store(table, key, value);
}

Use* Tracer::useOfFact(std::string_view name) {
    const bool isInSituation = name.starts_with("known:") && keeps(aspects::known);
    return !basis_.roots || isInSituation || isMuted() ? nullptr : &useOf(addressOfFact(name));
}

Value Tracer::countIn(Use& use) {
    if (!use.isWritten && !std::exchange(use.isRead, true) && use.before.kind == Atom::Kind::Number)
        use.symbol = Symbols::symbolOf(symbols_.leaf({.use = &use}, Value::number(use.before.number())));
    return use.symbol ? Symbols::tokenOf(*use.symbol) : Value();
}

void Tracer::readsFact(std::string_view name, u32 most) {
    Use* use = showing_.hasAspect() ? nullptr : useOfFact(name);
    const Value count = use ? countIn(*use) : Value();
    if (count.isNil()) return;
    if (countWanted_)
        *countWanted_ = count;
    else if (most == ~0U)
        pin(count);
    else
        symbols_.compare(Term::Op::Less, count, Value::number(most - 0.5));
}

void Tracer::writesFact(std::string_view name) {
    trace.counted.emplace(name);
    if (Use* use = useOfFact(name)) {
        use->isWritten = true;
        use->symbol.reset();
    }
}

void Tracer::addsToFact(std::string_view name) {
    trace.counted.emplace(name);
    Use* use = useOfFact(name);
    if (!use) return;
    if (const Value count = countIn(*use); !count.isNil())
        use->symbol = Symbols::symbolOf(symbols_.calculate({Term::Op::Add}, count, Value::number(1)));
    use->isWritten = true;
    noteChange();
}

void Tracer::readsCoordinate(bool isY) {
    Use* use = useOfFact(position);
    if (!use) return;
    countIn(*use);
    const bool isSettled = use->isWritten && !solvableKitOf(tick_->game)->isPlayerWalking(*tick_);
    coordinate_ = {.sort = isY ? Source::Sort::Y : Source::Sort::X, .isSettled = isSettled, .site = site_};
}

u64 Tracer::below(u64 count) {
    if (count == 1 || !tick_ || isDeaf()) return mixBits(++idleDraws_, count) % count;
    const size_t index = trace.draws.size();
    // Any will do, so long as a loop that draws until it is content comes to an end.
    const u64 result = (index < choices_.size() ? choices_[index] : index < 8 ? 0 : mixBits(index, count)) % count;
    trace.draws.push_back({count, result, tick_->vm.site(), tick_->task});
    if (!isDrawingLazily_) pinned({.sort = Source::Sort::Draw, .draw = index});
    return result;
}

void Tracer::pinned(const Source& source) {
    if (source.sort == Source::Sort::Aspect) return inspect(source.role, source.site);
    if (source.sort != Source::Sort::Draw) {
        const Solvable& kit = *solvableKitOf(tick_->game);
        if (!source.isSettled && !isLeading_ && (kit.isPlayerWalking(*tick_) || kit.ground(*tick_)))
            doubtAt(source.site, "what depends on exactly where the player stands");
        return;
    }
    Draw& draw = trace.draws[source.draw];
    for (u64 i = 0; i < draw.count && draw.count <= resultLimit; ++i) draw.others.insert(i);
    if (draw.count <= resultLimit) return;
    draw.others.insert({0, draw.count / 2, draw.count - 1});
    doubtAt(draw.site, fmt::format("each result of a draw that has more than {}", resultLimit));
}

void Tracer::compared(const Source& source, Formula formula) {
    if (source.sort == Source::Sort::Draw) {
        Draw& draw = trace.draws[source.draw];
        // Samples find every edge only of a sum that goes one way.
        const auto turns = [](const Term& term) {
            return term.op == Term::Op::Mod || (term.op == Term::Op::Kernel && term.kernel != kernels::floor);
        };
        if (draw.count > comparedLimit && std::ranges::any_of(formula.terms, turns)) pinned(source);
        draw.comparisons.push_back(std::move(formula));
    } else if (!source.isSettled) {
        constexpr size_t zoneLimit = 64;
        const std::string& place = tick_->play.state.place;
        const auto known = basis_.assumptions.zones.find(place);
        const bool hasAny = known != basis_.assumptions.zones.end();
        std::vector<Formula>& added = trace.lessons.zones[place];
        if (std::ranges::count(added, formula) > 0 || (hasAny && std::ranges::count(known->second, formula) > 0))
            return;
        if (hasAny && known->second.size() >= zoneLimit) return pinned(source);
        added.push_back(std::move(formula));
    }
}

void Tracer::finishWrite(const Address& address, Use& use) {
    use.after = basis_.roots->read(*tick_, address);
    if (use.after != use.before) trace.lessons.written.insert(address);
    if (use.after.kind == Atom::Kind::Fresh) trace.lessons.fresh.insert(address);
    if (!use.symbol) return;
    const Value token = Symbols::tokenOf(*use.symbol);
    const std::optional<double> increase = symbols_.increaseOf(token, use);
    use.seen.counts = increase.value_or(0) != 0;
    // A counter that is far from 0 stands for all that are further, but only while it moves away.
    if (increase && *increase * use.before.number() >= 0) return;
    if (basis_.assumptions.inspected.contains(address) || use.after.kind == Atom::Kind::Fresh ||
        use.after.kind == Atom::Kind::Vector)
        pin(token);
    else
        trace.lessons.derived.insert(address);
}

void Tracer::finish() {
    const Temporarily own(isOwnDoing_, true);
    for (auto& [address, use] : trace.uses) {
        if (use.isWritten) finishWrite(address, use);
    }
    for (const auto& [address, use] : trace.uses) {
        if (use.isRead && !basis_.assumptions.read.contains(address)) trace.lessons.read.insert(address);
        if (use.seen.isAny()) trace.lessons.inspected.insert(address);
    }
    for (Draw& draw : trace.draws) {
        if (!draw.comparisons.empty()) findOtherResults(draw);
    }
    if (solvableKitOf(tick_->game)->ending(*tick_)) unfollowedWidgets_.clear();
    for (const Value each : unfollowedWidgets_) {
        const ui::Found widget = ui::findWidget(tick_->play, each);
        if (widget && !widget->isClosed && basis_.roles.isInTheWay(*widget.widget))
            trace.lessons.kept.emplace(aspects::widgets);
    }
    std::erase_if(standings_, [&](const auto& each) {
        return !tick_->play.tasks.pool.find(
            Id<Task>{{static_cast<u32>(each.first), static_cast<u32>(each.first >> 32)}});
    });
    for (auto& [id, standing] : standings_) standing.isIdle = standing.isNew = false;
}

void Tracer::noteTainted(const Roots& roots) {
    judgements_.tainted.clear();
    for (const auto& [slot, symbol] : shadows_) {
        const Value holder = Ref{slot.first};
        const std::optional<u32> number = roots.numberOf(holder);
        if (!number) continue;
        const Address address = holder.is(luawe::Tag::Cell)
                                    ? addressOfRoot(*number)
                                    : addressOfEntry(*number, roots.atomOf(*tick_, Ref{slot.second}));
        judgements_.tainted[address] = symbols_.sourcesOf(Symbols::tokenOf(symbol));
        // What becomes part of the situation is not read as a variable is.
        if (basis_.assumptions.keepingOf(*number) != Survey::None) pin(Symbols::tokenOf(symbol));
    }
}

} // namespace clew::solver
