#include "sim/progress/profile.h"

#include "core/bytes/hash.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

/// For plays that are over.
constexpr size_t ledgerRoom = 4096;

Tally& tallyIn(std::vector<Tally>& tallies, NameIndex& index, u64 play, std::string_view key) {
    const size_t position = index.find(
        tallies.size(), [&](size_t at) -> std::string_view { return tallies[at].key; }, key,
        [&](size_t at) { return tallies[at].play == play; });
    return position == NameIndex::none ? tallies.emplace_back(Tally{play, std::string(key)}) : tallies[position];
}

Ref profileValue(Tick& tick, const std::string& key) { return tick.run.profile.data.get(tick, key); }
Ref profileValueOr(Tick& tick, const std::string& key, Ref otherwise) {
    const Ref found = profileValue(tick, key);
    return found.isNil() ? otherwise : found;
}

void setProfileValue(Tick& tick, const std::string& key, Ref value) {
    tick.requests.storeProfile |= tick.run.profile.data.set(tick, key, value);
}

void clearProfile(Tick& tick) {
    tick.run.profile.data = {};
    tick.requests.storeProfile = true;
}

/// Tells rewards apart by the calls that lead to them, so that a function which pays for many is no different from a
/// `profile.add` in each. It goes by their instructions, since a comment above one must change no hash.
std::string sourceOfGain(const luawe::Vm& vm) {
    constexpr size_t callLimit = 4;
    std::string source;
    for (const luawe::Vm::Running& frame : vm.running(callLimit)) {
        const luawe::Program::Script& script = vm.program.scripts[vm.program.functionAt(frame.pc)->script];
        // Where retired code lies differs from one load to the next.
        if (script.isRetired || script.source.name.starts_with('@')) continue;
        const u32 offset = frame.pc - vm.program.functions[script.firstFunction].entry;
        source += fmt::format(" {}@{}", script.source.name, offset);
    }
    return source;
}

/// It changes with whatever moves a call, and so renames the rewards that have no name of their own.
u64 layoutOfCode(const luawe::Program& program) {
    u64 hash = 0;
    for (const luawe::FunctionCode& function : program.functions) {
        const luawe::Program::Script& script = program.scripts[function.script];
        if (script.isRetired) break;
        if (!script.source.name.starts_with('@')) hash = mixBits(hash, function.end - function.entry);
    }
    return hash;
}

/// What the play has earned under one name in its present history, and what the profile has paid in any.
struct Account {
    Tick& tick;
    std::string name;

    [[nodiscard]] double& earned() const {
        ProfileLedger& ledger = tick.play.ledger;
        return tallyIn(ledger.tallies, ledger.index, ledger.play, name).gained;
    }
    [[nodiscard]] double& paid() const {
        Profile& profile = tick.run.profile;
        return tallyIn(profile.ledger, profile.ledgerIndex, tick.play.ledger.play, name).gained;
    }
    [[nodiscard]] double advance() const { return paid() - earned(); }

    /// Gives how much of the amount has not been paid before.
    [[nodiscard]] double earn(double amount) const {
        const double fresh = advance() <= 0 ? amount : maths::max(0, earned() + amount - paid());
        earned() += amount;
        paid() = maths::max(paid(), earned());
        return fresh;
    }
};

/// What other versions of the game paid in advance cannot be told apart any more, so it goes against whatever comes.
double earnUnnamed(Tick& tick, const std::string& key, double amount) {
    const Account anyVersion{tick, key};
    const Account thisVersion{tick, fmt::format("{} {:x}", key, layoutOfCode(tick.vm.program))};
    const Account reward{tick, thisVersion.name + sourceOfGain(tick.vm)};
    // Each tally is made as it is first read, and their order is in the hash.
    const double ofAll = anyVersion.advance();
    const double ofOthers = ofAll - thisVersion.advance();
    const double unpaid = amount - maths::max(0, reward.advance());
    // Sums of fractions leave a little over.
    const double settled = ofOthers > 1e-9 * anyVersion.paid() ? maths::max(0, maths::min(unpaid, ofOthers)) : 0;
    const double fresh = reward.earn(amount - settled);
    thisVersion.earned() += amount - settled;
    thisVersion.paid() += fresh;
    anyVersion.earned() += amount;
    anyVersion.paid() += fresh;
    return fresh;
}

double addToProfile(Tick& tick, const std::string& key, double amount, const std::optional<std::string>& reward) {
    std::optional<double> before;
    explained([&] { return fmt::format("the profile's '{:.64}'", key); },
        [&] { before = fromScript<std::optional<double>>(tick, profileValue(tick, key)); });
    // What is spent is always spent. After a load, the same sum may well buy something else.
    if (amount > 0) amount = reward ? Account{tick, key + "\n" + *reward}.earn(amount) : earnUnnamed(tick, key, amount);
    const double after = before.value_or(0) + amount;
    tick.requests.storeProfile |= tick.run.profile.data.set(tick, key, Value::number(after), true);
    return after;
}

} // namespace

u64 Profile::beginPlay(u64 seed) {
    if (const size_t room = ledgerRoom + 4 * data.entries().size(); ledger.size() > room) {
        ledger.erase(ledger.begin(), ledger.end() - static_cast<ptrdiff_t>(room));
        ledgerIndex.drop();
    }
    // Two copies of the game may count the same plays, but have different seeds.
    return ++plays + seed * 0x9E37'79B9'7F4A'7C15;
}

void Profile::merge(Profile& base, Profile& other) {
    data.merge(base.data, other.data);
    plays = std::max(plays, other.plays);
    for (const Tally& theirs : other.ledger) {
        if (tallyIn(base.ledger, base.ledgerIndex, theirs.play, theirs.key).gained == theirs.gained) continue;
        double& gained = tallyIn(ledger, ledgerIndex, theirs.play, theirs.key).gained;
        gained = maths::max(gained, theirs.gained);
    }
}

const Type& Tally::describe() {
    static const Type type = record<Tally>("Tally", "",
        {internal("play", &Tally::play), internal("key", &Tally::key), internal("gained", &Tally::gained)});
    return type;
}

const Type& Profile::describe() {
    static const Type type = record<Profile>("Profile", "",
        {internal("data", &Profile::data), internal("plays", &Profile::plays), internal("ledger", &Profile::ledger)});
    return type;
}

const Type& ProfileLedger::describe() {
    static const Type type = record<ProfileLedger>("profile",
        "Data that outlives a run, such as unlocks and high scores. No load, restore or rewind takes it back.",
        {internal("play", &ProfileLedger::play), internal("tallies", &ProfileLedger::tallies)},
        {
            function<&profileValueOr>(
                "get", "key, otherwise", "A copy of what is stored or, if nothing is, `otherwise`."),
            function<&setProfileValue>(
                "set", "key, value", "Stores a copy of a number, string, boolean or table of them. Nil removes it."),
            function<&addToProfile>("add", "key, amount, reward",
                "Adds to a number and returns the sum. A reward that is earned again after a load or a rewind is not "
                "paid twice. It is known by the name `reward`, or else by the calls that lead here. A negative amount "
                "always counts."),
            function<&clearProfile>("clear", "", "Erases all of it, achievements included."),
        },
        {.locate = locateInPlay<&Play::ledger>});
    return type;
}

} // namespace clew
