#include "kits/level/levels.h"

#include "core/describe.h"

namespace clew::level {

const LevelSpec& Levels::at(size_t index) const {
    static const LevelSpec empty;
    return index < list.size() ? list[index] : empty;
}

const Type& CameraSpec::describe() {
    static const Type type = record<CameraSpec>("camera",
        "A level's camera. It follows the cube, unless x or y says where it stands.",
        {
            field("x", &CameraSpec::x, "The point at the middle of the screen."),
            field("y", &CameraSpec::y, "The point at the middle of the screen."),
            field("zoom", &CameraSpec::zoom, "At 1, a tile is 48 of the game's pixels.").range(0.001, 1000),
            field("lag", &CameraSpec::lag, "Seconds that it trails the cube by.").range(0),
            field("bounds", &CameraSpec::bounds, "Left, top, width and height of what the view stays inside."),
        });
    return type;
}

const Type& LevelSpec::describe() {
    using L = LevelSpec;
    static const Type type = record<L>("level",
        "One level. Every other tag inside it is a thing, named after its kind, with its properties as attributes.",
        {
            field("id", &L::id, "Its name in saves and for level.go.").with(Required),
            field("title", &L::title, "For scripts to show."),
            field("scripts", &L::scripts, "They run in this order each time that it starts."),
            field("song", &L::song, "Music that starts with it."),
            field("bpm", &L::bpm, "Beats a minute.").range(1, 1000),
            field("water", &L::water, "Its colour."),
            field("floorColor", &L::floor, "Of the floors that are given none."),
            field("camera", &L::camera, "How it is seen."),
            internal("things", &L::things),
            internal("place", &L::place),
        });
    return type;
}

const Type& Rules::describe() {
    static const Type type = record<Rules>("rules", "What holds in every level.",
        {
            field("thingsPerTick", &Rules::thingsPerTick, "How many things scripts may make in one tick.").range(1),
            field("failPause", &Rules::failPause, "Seconds between a fail and the next try.").range(0, 60),
            field("winPause", &Rules::winPause, "Seconds between a win and the next level.").range(0, 60),
        });
    return type;
}

const Type& Levels::describe() {
    static const Type type = record<Levels>("Levels", "",
        {field("rules", &Levels::rules, "What holds in every level."),
            field("level", &Levels::list, "The levels, in the order of play.")});
    return type;
}

} // namespace clew::level
