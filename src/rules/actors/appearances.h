#pragma once

#include "core/describe/keyed.h"
#include "core/maths/random.h"

namespace clew::rules {

/// Which kind of item has which look in this run, and which of them the player has learnt.
class Appearances {
public:
    static Appearances make(const std::vector<std::string>& ids, std::vector<std::string> looks, Random& random);

    [[nodiscard]] std::optional<std::string> look(const std::string& id) const;
    [[nodiscard]] bool isKnown(const std::string& id) const;
    bool identify(const std::string& id);

    static const Type& describe();

private:
    std::vector<Keyed<std::string>> looks_;
    std::vector<std::string> known_;
};

} // namespace clew::rules
