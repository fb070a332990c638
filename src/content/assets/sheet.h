#pragma once

#include "content/assets/asset.h"
#include "content/mwl/tag.h"

namespace clew {

/// One frame, or a run of them written "2-5" or "5-2".
struct FrameRun {
    u32 first = 0;
    u32 last = 0;
    static const Type& describe();
};

/// The [clip] tag.
struct ClipSpec {
    std::string id;
    std::vector<FrameRun> frames;
    double fps = 10;
    bool loop = true;
    static const Type& describe();
};

/// The [region] tag.
struct RegionSpec {
    std::string id;
    u32 x = 0;
    u32 y = 0;
    u32 width = 0;
    u32 height = 0;
    static const Type& describe();
};

/// The [sheet] tag.
struct Sheet {
    ImageName image;
    std::string id;
    u32 x = 0;
    u32 y = 0;
    u32 columns = 0;
    u32 rows = 0;
    std::vector<RegionSpec> regions;
    u32 width = 0;
    u32 height = 0;
    u32 margin = 0;
    u32 spacing = 0;
    std::vector<ClipSpec> clips;
    Place place;

    /// Of the asset that its frames, or one of its regions, make.
    [[nodiscard]] std::string nameOf(std::string_view part) const {
        return part.empty() ? image.name : fmt::format("{}#{}", image.name, part);
    }
    /// Cuts a whole image into frames and gives it the clips. Refuses what does not fit.
    void cut(Asset& asset) const;
    static const Type& describe();
};

} // namespace clew
