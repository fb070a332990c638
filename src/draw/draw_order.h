#pragma once

#include "draw/draw_list.h"

namespace clew {

/// Lets things be drawn in the order in which they lie in memory, and then puts their quads in order from the back.
class DrawOrder {
public:
    struct Key {
        u32 layer = 0; ///< Its place from the back.
        double depth = 0;
        double y = 0;
        auto operator<=>(const Key&) const = default;
    };

    /// What is in the list already stays behind the rest.
    void begin(DrawList& list);
    /// For the quads that are added from now on. Among equal keys, later is in front.
    void enter(const Key& key) {
        if (runs_.back().key != key) addRun(key);
    }
    void finish();

private:
    struct Run {
        Key key;
        u32 first = 0;
        u32 end = 0;
        u32 batch = 0; ///< The one that has its first quad, or one before that.
    };
    void addRun(const Key& key);

    DrawList* list_ = nullptr;
    std::vector<Run> runs_;
    std::vector<Corners> quads_;
    std::vector<DrawList::Batch> batches_;
};

} // namespace clew
