#include "rules/actors/appearances.h"

#include "rules/rule.h"

namespace clew::rules {

Appearances Appearances::make(const std::vector<std::string>& ids, std::vector<std::string> looks, Random& random) {
    if (looks.size() < ids.size()) raise("{} kinds need as many looks, but there are {}", ids.size(), looks.size());
    random.shuffle(std::span(looks));
    Appearances made;
    for (size_t i = 0; i < ids.size(); ++i) made.looks_.push_back({ids[i], looks[i]});
    return made;
}

std::optional<std::string> Appearances::look(const std::string& id) const {
    const std::string* found = findKeyed(looks_, id);
    return found ? std::optional(*found) : std::nullopt;
}

bool Appearances::isKnown(const std::string& id) const { return !findKeyed(looks_, id) || contains(known_, id); }

bool Appearances::identify(const std::string& id) {
    if (isKnown(id)) return false;
    known_.push_back(id);
    return true;
}

const Type& Appearances::describe() {
    using T = Appearances;
    static const Type type = ruleObject<T>("Appearances",
        "Identifying by kind: which potion is the red one in this run, and whether the player knows.",
        {internal("looks", &T::looks_), internal("known", &T::known_)},
        {
            function<&T::make>("new", "ids, looks, random", "Deals each kind a different one of the looks."),
            function<&T::look>("look", "id", "Nil for a kind that was dealt none."),
            function<&T::isKnown>("isKnown", "id", "A kind that was dealt no look always is."),
            function<&T::identify>("identify", "id", "True if it was unknown until now."),
        });
    return type;
}

} // namespace clew::rules
