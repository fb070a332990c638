#include "luawe/jit/tier.h"

#include "luawe/jit/translate/translate.h"

namespace clew::luawe {
namespace jit {
namespace {

/// Compiling a region takes about as long as interpreting it this often. A round of a loop counts twice.
constexpr i32 usualHot = 3000;
constexpr i32 watchedHeat = 100;
constexpr i32 watchedInstructions = 100;
constexpr i32 neverAgain = std::numeric_limits<i32>::min();

/// A node takes about as long to compile as 40 steps of work take to interpret. Compiling is paid for by the work that
/// has been done, so it never takes much of the time, whether of a whole run or of one tick.
constexpr i64 workPerNode = 100;
/// A game's start is mostly less than this, and is over before compiling could repay itself.
constexpr i64 workBeforeAny = 100'000;
constexpr i64 nodesOnCredit = 5000;
constexpr i64 nodesInOneTick = 600;
constexpr size_t byteLimit = size_t{64} << 20;
constexpr u32 versionLimit = 16;

/// An exit is watched this often, and then looked into each time that it has cost about as much as compiling again
/// would.
constexpr u32 watchedExits = 32;
constexpr u32 nodesPerExit = 4;
/// One that is taken less than once in this much work does no harm.
constexpr i64 workPerExit = 64;

template <class T> T* zeros(size_t count) {
    void* block = std::calloc(count + 1, sizeof(T));
    if (!block) throw std::bad_alloc();
    return static_cast<T*>(block);
}

} // namespace

Tier::Tier(const Program& program, Compiling compiling)
    : warm(compiling == Compiling::Eagerly ? 0 : usualHot - watchedHeat), program_(program), code_(program.code.data()),
      size_(program.code.size()), compiling_(compiling), hot_(compiling == Compiling::Eagerly ? 1 : usualHot),
      heat_(zeros<i32>(size_)), entries_(zeros<void*>(size_)), feedback_(zeros<Feedback>(size_)) {
    std::fill_n(heat_.get(), stubsEnd, neverAgain);
}

bool Tier::fits(const Program& program, Compiling compiling) const {
    return &program == &program_ && program.code.data() == code_ && program.code.size() == size_ &&
           compiling == compiling_;
}

void Tier::rest(i64 work) {
    earlierWork_ += work;
    earlierEffort_ = effort_;
    dropped_.clear();
    profiler_.interrupt();
}

void* Tier::arrive(u32 pc, Host& host, i64 work) {
    const bool isEager = compiling_ == Compiling::Eagerly;
    if (pc < stubsEnd) heat_[pc] = neverAgain;
    if (heat_[pc] <= warm) return nullptr;
    if ((heat_[pc] < hot_ && !feedback_[pc].has(Feedback::Waits)) || !feedback_[pc].has(Feedback::Reached)) {
        if (watching == 0) profiler_.interrupt();
        watching = isEager ? std::numeric_limits<i32>::max() : watchedInstructions;
        return nullptr;
    }
    if (!canAfford(work)) {
        feedback_[pc].flags |= Feedback::Waits;
        heat_[pc] = warm - usualHot / 8;
        return nullptr;
    }
    compile(pc, host);
    return entries_[pc];
}

bool Tier::canAfford(i64 work) const {
    if (compiling_ == Compiling::Eagerly) return true;
    const i64 allWork = earlierWork_ + work;
    return allWork >= workBeforeAny && effort_ <= nodesOnCredit + allWork / workPerNode &&
           effort_ - earlierEffort_ <= nodesInOneTick + work / (workPerNode / 4);
}

void Tier::compile(u32 pc, Host& host) {
    auto made = std::make_unique<Compiled>();
    if (auto region = bytes_ < byteLimit ? translate(program_, host, feedback_.get(), pc, effort_) : std::nullopt) {
        made->region = std::move(*region);
        simplify(made->region);
        entries_[pc] = made->executable.emplace(made->region, code_, entries_.get()).start();
    }
    if (!entries_[pc]) {
        heat_[pc] = neverAgain;
        return;
    }
    made->period = watchedExits + static_cast<u32>(made->region.nodes.size()) / nodesPerExit;
    made->region.nodes = std::vector<Node>();
    effort_ += Executable::overhead;
    bytes_ += made->executable->size();
    ++regionsCompiled;
    Versions& versions = regions_[pc];
    versions.latest = std::move(made);
    ++versions.count;
}

void Tier::watch(const Memory& memory, Host& host, const Instruction* pc, const Value* registers, const Value* top) {
    --watching;
    const u32 position = program_.positionOf(pc);
    if (position < stubsEnd) return;
    profiler_.watch(feedback_.get(), program_, memory, host, pc, registers, top);
    if (std::ranges::binary_search(avoided, position)) feedback_[position].flags &= ~Feedback::Reached;
}

void Tier::noteExit(Exit& exit, i64 work) {
    profiler_.interrupt();
    if (exit.reason == Exit::Reason::Routine) return;
    const Versions& versions = regions_[exit.entry];
    const std::vector<Exit>* exits = versions.latest ? &versions.latest->region.exits : nullptr;
    if (!exits || &exit < exits->data() || &exit >= exits->data() + exits->size() || versions.count == versionLimit)
        return;
    const i64 now = earlierWork_ + work;
    const u32 period = compiling_ == Compiling::Eagerly ? 2 : versions.latest->period;
    if (exit.times % period == 0) exit.since = now;
    if (exit.times < watchedExits || exit.times % period == 0) watching = std::max(watching, watchedInstructions);
    if (++exit.times % period != 0 || !canAfford(work)) return;

    Feedback& feedback = feedback_[exit.pc];
    if (exit.reason == Exit::Reason::Guess && feedback.hash() == exit.feedbackHash) {
        if (feedback.has(Feedback::Generic) || now - exit.since > period * workPerExit) return;
        feedback.flags |= Feedback::Generic;
    }
    drop(exit.entry);
}

void Tier::drop(u32 entry) {
    std::unique_ptr<Compiled>& latest = regions_[entry].latest;
    bytes_ -= latest->executable->size();
    dropped_.push_back(std::move(latest));
    entries_[entry] = nullptr;
    heat_[entry] = hot_;
}

} // namespace jit

Tiers::Tiers() = default;
Tiers::Tiers(const Tiers& other) : compiling(other.compiling) {}
Tiers::~Tiers() = default;

Tiers& Tiers::operator=(const Tiers& other) {
    if (this != &other) spare_.clear();
    compiling = other.compiling;
    return *this;
}

std::unique_ptr<jit::Tier> Tiers::borrow([[maybe_unused]] const Program& program) {
#ifdef CLEW_HAS_BACKEND
    if (compiling == Compiling::Never || program.live.size() != program.code.size()) return nullptr;
    const std::scoped_lock lock(mutex_);
    while (!spare_.empty()) {
        std::unique_ptr<jit::Tier> tier = std::move(spare_.back());
        spare_.pop_back();
        if (tier->fits(program, compiling)) return tier;
    }
    return std::make_unique<jit::Tier>(program, compiling);
#else
    return nullptr;
#endif
}

void Tiers::giveBack(std::unique_ptr<jit::Tier> tier) {
    const std::scoped_lock lock(mutex_);
    spare_.push_back(std::move(tier));
}

u64 Tiers::regionsCompiled() {
    const std::scoped_lock lock(mutex_);
    u64 count = 0;
    for (const std::unique_ptr<jit::Tier>& tier : spare_) count += tier->regionsCompiled;
    return count;
}

} // namespace clew::luawe
