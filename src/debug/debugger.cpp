#include "debug/debugger.h"

#include "core/strings.h"
#include "debug/looking/summary.h"
#include "debug/running/edit.h"
#include "debug/searching/sieve.h"
#include "session/session.h"

namespace clew::debug {

Debugger::Debugger(Timeline::Limits limits) : hunt_{Timeline(limits)} {
    hunt_.log = [this](Moment moment, size_t printed, const std::string& message) {
        printUpTo(moment.tick, printed);
        print(message);
    };
}

void Debugger::printUpTo(i64 tick, size_t size) {
    size = std::min(size, printed_.size());
    if (tick + 1 != hunt_.timeline.end() || size <= passedOn_) return;
    print(std::string_view(printed_).substr(passedOn_, size - passedOn_));
    passedOn_ = size;
}

void Debugger::noteChangeAt(i64 tick, const Game& game) {
    hunt_.errors.erase(hunt_.errors.lower_bound(tick), hunt_.errors.end());
    std::erase_if(hunt_.watches, [&](const std::shared_ptr<Watch>& watch) {
        watch->noteChangeAt(tick, game);
        if (watch->isLost) remark(fmt::format("The data breakpoint on {} must be set again.", watch->target.name));
        return watch->isLost;
    });
    search_.reset();
}

Requests Debugger::step(World& world, const Input& input) {
    Timeline& timeline = hunt_.timeline;
    const i64 tick = world.run.tick;
    const bool hasChanged = !timeline.isEmpty() &&
                            (tick < timeline.end() || timeline.segmentOf(tick)->world.game != world.game);
    timeline.note(world, input);
    if (hasChanged) noteChangeAt(tick, *world.game);
    hunt_.breakpoints.bindTo(world.game);

    Sieve sieve(hunt_.breakpoints);
    const auto began = std::chrono::steady_clock::now();
    Requests requests = clew::step(world, input, sieve);
    timeline.noteCost(std::chrono::steady_clock::now() - began);
    if (!requests.errors.empty()) hunt_.errors[tick] = requests.errors[0];
    printed_ = std::exchange(requests.printed, {});
    passedOn_ = 0;
    hasQuit_ = std::exchange(requests.quit, false);
    // A change, or a reload, is running the stop's tick again.
    if (stop_) return requests;

    if (!search_) search_.emplace(hunt_, Stop{{tick - 1, Moment::end}}, Direction::Forward, std::nullopt);
    search_->follow(sieve.wasMet);
    takeFound();
    if (std::exchange(wantsPause_, false)) pause();
    return requests;
}

void Debugger::work() {
    if (!isSearching()) return;
    search_->work();
    takeFound();
}

void Debugger::forgetRun() {
    search_.reset();
    stop_.reset();
    for (const std::shared_ptr<Watch>& watch : std::exchange(hunt_.watches, {})) watch->isLost = true;
    hunt_.errors.clear();
    hunt_.timeline.clear();
    hasQuit_ = false;
}

void Debugger::takeFound() {
    if (search_->found)
        stopAt(*search_->found);
    else if (search_->hasCaughtUp())
        printUpTo(hunt_.timeline.end() - 1, printed_.size());
}

void Debugger::takeSnapshot(Moment& moment) {
    const auto snapshot = std::make_shared<Snapshot>();
    Visiting visiting([&](Visiting& pass, Tick& tick, const Point& point) {
        const bool isEnd = moment.point == Moment::end && point.sort == Point::Sort::Phase && pass.phase == Phase::End;
        if (pass.now != moment && !isEnd) return;
        moment = snapshot->moment = pass.now;
        snapshot->phase = pass.phase;
        snapshot->take(tick);
    });
    picture_ = hunt_.timeline.at(moment.tick);
    visiting.run(picture_, hunt_.timeline.inputAt(moment.tick));
    CLEW_ASSERT(snapshot->world.game, "a tick did not run as it had before");
    // Until the boot is over, the kits have nothing that can be drawn.
    if (!snapshot->world.play.base && snapshot->phase == Phase::Listening)
        picture_ = hunt_.timeline.at(moment.tick);
    else
        picture_ = snapshot->world;
    picture_.play.things.tidy();
    snapshot_ = snapshot;
    printUpTo(moment.tick, snapshot->printed);
}

void Debugger::stopAt(Stop stop) {
    search_.reset();
    takeSnapshot(stop.moment);
    stop_ = std::move(stop);
    ++stops_;
}

void Debugger::checkIsStopped() const {
    if (!stop_) raise("the game is running; pause it first");
}

const Stop& Debugger::stopped() const {
    checkIsStopped();
    return *stop_;
}

std::shared_ptr<Watch> Debugger::makeWatch(const Item& item) {
    if (!item.target) raise("{} never changes, or is worked out each time that it is read", item.name);
    return std::make_shared<Watch>(hunt_.timeline, *item.target, stopped().moment);
}

void Debugger::setWatches(std::vector<std::shared_ptr<Watch>> watches) {
    hunt_.watches = std::move(watches);
    std::erase_if(hunt_.watches, [](const std::shared_ptr<Watch>& each) { return each->isLost; });
    if (search_) search_->beginAgain();
}

void Debugger::resume(Direction direction) {
    search_.emplace(hunt_, stopped(), direction, std::nullopt);
    stop_.reset();
}

void Debugger::stride(Stride::Sort sort, Id<Task> task, Direction direction) {
    const Stop& from = stopped();
    const std::vector<CallInfo> calls = callsOf(*snapshot_, task);
    const auto own = std::ranges::find_if(
        calls, [&](const CallInfo& each) { return isAuthors(*each.script) && each.context.frame->task == task; });
    search_.emplace(hunt_, from, direction,
        own == calls.end() ? Stride() : Stride{sort, *own->context.frame, isStory(*own->script)});
    stop_.reset();
}

void Debugger::pause() {
    const Timeline& timeline = hunt_.timeline;
    wantsPause_ = timeline.isEmpty();
    if (!wantsPause_ && !stop_) pauseAt(search_ ? search_->tick() : timeline.end());
}

void Debugger::goTo(i64 tick) {
    hunt_.breakpoints.forgetHits();
    pauseAt(tick);
}

void Debugger::pauseAt(i64 tick) {
    stopAt({{std::clamp(tick, hunt_.timeline.first(), hunt_.timeline.end() - 1), Moment::end}, Stop::Reason::Pause});
}

Item Debugger::tryLine(const Line& line, std::string_view typed, const Context& context) {
    checkIsStopped();
    const auto copy = std::make_shared<Snapshot>(*snapshot_);
    const Outcome outcome = copy->evaluate(
        line, context, std::make_shared<luawe::Program>(copy->world.play.programIn(*copy->world.game)));
    if (outcome.error) raise("{}", *outcome.error);
    const bool isOne = outcome.values.size() == 1;
    Item item = itemOf(copy, isOne ? outcome.values[0] : Value(), isOne ? fmt::format("({})", typed) : "", context);
    if (std::ranges::all_of(typed, [](char c) { return c == '.' || isWordCharacter(c); })) item.expression = typed;
    item.summary = outcome.isWaiting ? "(it is waiting)"
                                     : copy->within([&](Tick& tick) { return summaryOf(tick, outcome.values); });
    return item;
}

Item Debugger::evaluate(std::string_view typed, const Context& context) {
    const Line line = Line::parse(typed);
    if (!line.isExpression) raise("this is a statement; the console can run it");
    return tryLine(line, typed, context);
}

Item Debugger::run(Session& session, std::string_view typed, const Context& context) {
    const Line line = Line::parse(typed);
    Item item = tryLine(line, typed, context);
    if (line.isExpression && !(line.calls && isAtPresent())) {
        if (!item.snapshot->requests.printed.empty()) print(item.snapshot->requests.printed);
        if (line.calls) remark("This is the past, so the call ran on a copy. Put it in do ... end to change the game.");
        return item;
    }
    Moment moment = stop_->moment;
    const size_t printedBefore = snapshot_->printed;
    Input input = hunt_.timeline.inputAt(moment.tick);
    std::erase_if(input, [&](const InputEvent& each) { return Edit::isAfter(each, moment.point); });
    input.push_back(Edit{moment.point, context, std::string(typed)}.event());
    session.redo(hunt_.timeline.at(moment.tick), input);
    passedOn_ = printedBefore;
    takeSnapshot(moment);
    return item;
}

void Debugger::branch(Session& session) {
    if (isAtPresent()) return resume(Direction::Forward);
    session.rewindTo(hunt_.timeline.at(stopped().moment.tick + 1));
    hasQuit_ = false;
    stop_.reset();
}

const World& Debugger::worldToCarry() { return hunt_.timeline.at(stopped().moment.tick); }

void Debugger::goOnIn(Session& session) {
    const i64 tick = stopped().moment.tick;
    Input input = hunt_.timeline.inputAt(tick);
    const Likeness place(hunt_.breakpoints, worldToCarry(), input, *snapshot_);
    if (std::erase_if(input, [](const InputEvent& each) { return each.kind == InputEvent::Kind::Edit; }) > 0)
        remark("What the debugger had changed in this tick is undone, since the tick runs again in the new code.");
    session.redo(World(session.world()), input);
    stopAt({place.find(hunt_.breakpoints, hunt_.timeline.at(tick), input), Stop::Reason::Reload});
}

} // namespace clew::debug
