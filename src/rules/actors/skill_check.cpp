#include "rules/actors/skill_check.h"

#include "core/strings.h"
#include "rules/rule.h"

namespace clew::rules {

i64 rollDice(Caller& caller, const std::string& dice, Random& random) {
    const auto whole = [&](std::string_view text, double least) {
        const std::optional<double> number = parseNumber(trim(text));
        if (!number || *number < least || *number > 1e6 || *number != std::floor(*number))
            raise("'{:.64}' is not dice such as 2d6+1, with numbers up to a million", dice);
        return static_cast<i64>(*number);
    };
    const std::string_view text = trim(dice);
    const size_t d = text.find_first_of("dD");
    if (d == std::string_view::npos) return whole(text, 0);
    const size_t sign = text.find_first_of("+-", d);
    const i64 count = d == 0 ? 1 : whole(text.substr(0, d), 0);
    const i64 sides = whole(text.substr(0, sign).substr(d + 1), 1);
    i64 total = sign == std::string_view::npos ? 0 : whole(text.substr(sign + 1), 0) * (text[sign] == '-' ? -1 : 1);
    caller.spend(count);
    for (i64 i = 0; i < count; ++i) total += random.integer(1, sides);
    return total;
}

SkillCheck SkillCheck::make(
    Caller& caller, double skill, double difficulty, const std::optional<std::string>& dice, Random& random) {
    const i64 roll = rollDice(caller, dice.value_or("d20"), random);
    const double margin = skill + static_cast<double>(roll) - difficulty;
    return {margin >= 0, margin, roll};
}

const Type& SkillCheck::describe() {
    static const Type type = plainRecord<SkillCheck>("SkillCheck", "Three results.",
        {
            field("success", &SkillCheck::success, "Whether the margin is 0 or more."),
            field("margin", &SkillCheck::margin, "The skill and the roll, less the difficulty."),
            field("roll", &SkillCheck::roll, "What the dice showed."),
        },
        {}, Passing::Spread);
    return type;
}

} // namespace clew::rules
