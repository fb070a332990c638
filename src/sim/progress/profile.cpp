#include "sim/progress/profile.h"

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

/// Gains are the same reward if one call in the source makes them. It goes by its instruction, since a comment above it
/// must change no hash.
std::string sourceOfGain(const luawe::Vm& vm, std::string_view key) {
    const u32 pc = vm.site();
    const luawe::FunctionCode* function = vm.program.functionAt(pc);
    if (!function) return std::string(key);
    const luawe::Program::Script& script = vm.program.scripts[function->script];
    return fmt::format("{} {}@{}", key, script.source.name, pc - vm.program.functions[script.firstFunction].entry);
}

double addToProfile(Tick& tick, const std::string& key, double amount) {
    std::optional<double> before;
    explained([&] { return fmt::format("the profile's '{:.64}'", key); },
        [&] { before = fromScript<std::optional<double>>(tick, profileValue(tick, key)); });
    // What is spent is always spent. After a load, the same sum may well buy something else.
    if (amount > 0) {
        ProfileLedger& ledger = tick.play.ledger;
        Profile& profile = tick.run.profile;
        const std::string source = sourceOfGain(tick.vm, key);
        double& total = tallyIn(ledger.tallies, ledger.index, ledger.play, source).gained;
        double& counted = tallyIn(profile.ledger, profile.ledgerIndex, ledger.play, source).gained;
        const double fresh = counted <= total ? amount : maths::max(0, total + amount - counted);
        total += std::exchange(amount, fresh);
        counted = maths::max(counted, total);
    }
    const double after = before.value_or(0) + amount;
    tick.requests.storeProfile |= tick.run.profile.data.set(tick, key, Value::number(after), true);
    return after;
}

} // namespace

u64 Profile::beginPlay(u64 seed) {
    if (const size_t room = ledgerRoom + 2 * data.entries().size(); ledger.size() > room) {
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
            function<&addToProfile>("add", "key, amount",
                "Adds to a number and returns the sum. What one call gains again after a load or a rewind is not added "
                "twice. A negative amount always counts."),
            function<&clearProfile>("clear", "", "Erases all of it, achievements included."),
        },
        {.locate = locateInPlay<&Play::ledger>});
    return type;
}

} // namespace clew
