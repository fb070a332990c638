#include "rules/battle/species.h"

#include "rules/rule.h"

namespace clew::rules {

const Type& BattleMove::describe() {
    using T = BattleMove;
    static const Type type = plainRecord<T>("battle_move",
        "Something to do in a battle. Scripts say what its numbers mean.",
        {
            field("id", &T::id, "Its name in scripts and saves.").with(Required),
            field("name", &T::name, "For the player."),
            field("description", &T::description, "For the player."),
            field("type", &T::type, "For the type chart."),
            field("target", &T::target, "Whom it acts on."),
            field("power", &T::power, "How hard it hits."),
            field("cost", &T::cost, "What it takes to use."),
            field("accuracy", &T::accuracy, "How often it hits."),
            field("priority", &T::priority, "For battleOrder."),
            field("stages", &T::stages, "Changes to stat stages, as in attack:-1."),
            field("stats", &T::stats, "Any other numbers."),
        });
    return type;
}

const Type& Species::describe() {
    static const Type type = plainRecord<Species>("species", "A kind of creature.",
        {
            field("id", &Species::id, "Its name in scripts and saves.").with(Required),
            field("name", &Species::name, "For the player."),
            field("description", &Species::description, "For the player."),
            field("image", &Species::image, "Its picture.").with(NamesImage),
            field("frame", &Species::frame, "Of the image."),
            field("types", &Species::types, "For the type chart."),
            field("stats", &Species::stats, "Its base stats, as in hp:20, speed:7. The one named hp is its health."),
            field("moves", &Species::moves, "Each with the level at which it is learnt, as in tackle, ember:5.")
                .naming(&BattleMove::describe),
            field("experience", &Species::experience, "What beating one is worth, for scripts."),
            field("curve", &Species::curve, "The experience that its levels take."),
        });
    return type;
}

const Type& Evolution::describe() {
    static const Type type = plainRecord<Evolution>("evolution",
        "One species becomes another. The last that fits wins.",
        {
            field("from", &Evolution::from, "The species before.").with(Required).naming(&Species::describe),
            field("into", &Evolution::into, "The species after.").with(Required).naming(&Species::describe),
            field("level", &Evolution::level, "The level that it takes."),
            field("item", &Evolution::item, "If given, it happens only when this is used."),
        });
    return type;
}

} // namespace clew::rules
