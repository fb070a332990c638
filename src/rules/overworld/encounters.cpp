#include "rules/overworld/encounters.h"

#include "rules/rule.h"

namespace clew::rules {

std::optional<Encounter> rollEncounter(
    const EncounterTable& table, const std::optional<std::string>& time, Random& random) {
    if (random.number() >= table.rate) return std::nullopt;
    std::vector<double> weights;
    weights.reserve(table.entries.size());
    for (const Encounter& entry : table.entries)
        weights.push_back(!time || entry.times.empty() || contains(entry.times, *time) ? entry.weight : 0);
    const std::optional<size_t> chosen = random.weighted(weights);
    if (!chosen) return std::nullopt;
    Encounter met = table.entries[*chosen];
    met.level = static_cast<u32>(random.integer(met.level, std::max(met.level, met.maxLevel)));
    return met;
}

const Type& Encounter::describe() {
    static const Type type = plainRecord<Encounter>("encounter", "One entry of an encounter table.",
        {
            field("id", &Encounter::id, "What is met, such as a species.").with(Required),
            field("weight", &Encounter::weight, "How likely it is to be picked.").range(0),
            field("level", &Encounter::level, "Its level, or the lowest. In a result, the one that was rolled."),
            field("maxLevel", &Encounter::maxLevel, "The highest, if that is more."),
            field("times", &Encounter::times, "If given, it is met only at these times of day."),
        });
    return type;
}

const Type& EncounterTable::describe() {
    using T = EncounterTable;
    static const Type type = plainRecord<T>("encounter_table", "What may be met. A list of entries will do for one.",
        {
            field("encounter", &T::entries, "Its entries."),
            field("id", &T::id, "Its name in scripts.").with(Required),
            field("rate", &T::rate, "The chance that a roll meets anything.").range(0, 1),
        });
    return type;
}

} // namespace clew::rules
