#include "luawe/jit/tier.h"

#include "luawe/jit/translate/translate.h"

namespace clew::luawe {
namespace jit {
namespace {

/// Compiling a region takes about as long as interpreting it this often. A round of a loop counts twice.
constexpr i32 usualHot = 1000;
constexpr i32 watchedHeat = 100;
constexpr i32 watchedInstructions = 200;
constexpr i32 neverAgain = std::numeric_limits<i32>::min();

/// So that no tick is held up, a Vm may compile this many nodes, and then one for each few steps of its work.
constexpr i64 freeEffort = 1500;
constexpr i64 workPerEffort = 32;
constexpr size_t byteLimit = size_t{64} << 20;
constexpr u32 versionLimit = 16;

/// An exit is looked into each time it has been taken this often.
constexpr u32 exitsToReview = 32;
/// One that is taken less than once in this much work does no harm.
constexpr i64 workPerExit = 16;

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
    return &program == &program_ && program.code.data() == code_ && program.code.size() == size_ && compiling == compiling_;
}

void Tier::rest(i64 work) {
    earlierWork_ += work;
    effort_ = 0;
    dropped_.clear();
    profiler_.interrupt();
}

void* Tier::arrive(u32 pc, Host& host, i64 work) {
    const bool isEager = compiling_ == Compiling::Eagerly;
    if (pc < stubsEnd) heat_[pc] = neverAgain;
    if (heat_[pc] <= warm) return nullptr;
    if (heat_[pc] < hot_ || !feedback_[pc].has(Feedback::Reached)) {
        if (watching == 0) profiler_.interrupt();
        watching = isEager ? std::numeric_limits<i32>::max() : watchedInstructions;
        return nullptr;
    }
    heat_[pc] = hot_;
    if (isEager || effort_ <= freeEffort + work / workPerEffort) compile(pc, host);
    return entries_[pc];
}

void Tier::compile(u32 pc, Host& host) {
    auto made = std::make_unique<Compiled>();
    if (bytes_ < byteLimit) {
        made->region = translate(program_, host, feedback_.get(), pc, effort_);
        simplify(made->region);
        entries_[pc] = made->executable.emplace(made->region, code_, entries_.get()).start();
    }
    if (!entries_[pc]) {
        heat_[pc] = neverAgain;
        return;
    }
    made->region.nodes = std::vector<Node>();
    bytes_ += made->executable->size();
    ++regionsCompiled;
    Versions& versions = regions_[pc];
    versions.latest = std::move(made);
    ++versions.count;
}

void Tier::watch(const Memory& memory, Host& host, const Instruction* pc, const Value* registers, const Value* top) {
    --watching;
    if (program_.positionOf(pc) >= stubsEnd) profiler_.watch(feedback_.get(), program_, memory, host, pc, registers, top);
}

void Tier::noteExit(Exit& exit, i64 work) {
    profiler_.interrupt();
    if (exit.reason == Exit::Reason::Routine) return;
    const i64 now = earlierWork_ + work;
    const u32 period = compiling_ == Compiling::Eagerly ? 2 : exitsToReview;
    if (exit.times % period == 0) exit.since = now;
    // An exit that is rare and has nothing new to show is not watched every time.
    if (exit.times < period || exit.times % period == 0) watching = std::max(watching, watchedInstructions);
    if (++exit.times % period != 0) return;

    const Versions& versions = regions_[exit.entry];
    const bool isLatest = versions.latest && &exit >= versions.latest->region.exits.data() &&
                          &exit <= &versions.latest->region.exits.back();
    if (!isLatest || versions.count == versionLimit) return;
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
