#include "sim/profile.h"

#include "sim/binding/convert.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t ledgerLimit = 4096;

Tally& tallyIn(std::vector<Tally>& tallies, u64 play, std::string_view key) {
    const auto found = std::ranges::find_if(
        tallies, [&](const Tally& tally) { return tally.play == play && tally.key == key; });
    if (found != tallies.end()) return *found;
    if (tallies.size() >= ledgerLimit) tallies.erase(tallies.begin());
    return tallies.emplace_back(Tally{play, std::string(key)});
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

double addToProfile(Tick& tick, const std::string& key, double amount) {
    std::optional<double> before;
    explained([&] { return fmt::format("the profile's '{:.64}'", key); },
        [&] { before = fromScript<std::optional<double>>(tick, profileValue(tick, key)); });
    const auto side = amount < 0 ? &Tally::spent : &Tally::gained;
    Earnings& earnings = tick.play.earnings;
    double& total = tallyIn(earnings.tallies, earnings.play, key).*side;
    double& counted = tallyIn(tick.run.profile.ledger, earnings.play, key).*side;
    const double fresh = counted <= total ? std::fabs(amount) : maths::max(0, total + std::fabs(amount) - counted);
    total += std::fabs(amount);
    counted = maths::max(counted, total);

    const double after = before.value_or(0) + std::copysign(fresh, amount);
    setProfileValue(tick, key, Value::number(after));
    return after;
}

} // namespace

const Type& Tally::describe() {
    static const Type type = record<Tally>("Tally", "",
        {internal("play", &Tally::play), internal("key", &Tally::key), internal("gained", &Tally::gained),
            internal("spent", &Tally::spent)});
    return type;
}

const Type& Profile::describe() {
    static const Type type = record<Profile>("Profile", "",
        {internal("data", &Profile::data), internal("plays", &Profile::plays), internal("ledger", &Profile::ledger)});
    return type;
}

const Type& Earnings::describe() {
    static const Type type = record<Earnings>("profile",
        "Data that outlives a run, such as unlocks and high scores. No load, restore or rewind takes it back.",
        {internal("play", &Earnings::play), internal("tallies", &Earnings::tallies)},
        {
            function<&profileValueOr>(
                "get", "key, otherwise", "A copy of what is stored or, if nothing is, `otherwise`."),
            function<&setProfileValue>(
                "set", "key, value", "Stores a copy of a number, string, boolean or table of them. Nil removes it."),
            function<&addToProfile>("add", "key, amount",
                "Adds to a number and returns the sum. Going over the same ground after a load or "
                "a rewind adds nothing twice."),
            function<&clearProfile>("clear", "", "Erases all of it, achievements included."),
        },
        {.locate = locateInPlay<&Play::earnings>});
    return type;
}

} // namespace clew
