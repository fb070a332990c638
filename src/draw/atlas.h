#pragma once

#include "content/assets/bitmap.h"
#include "content/content.h"
#include "draw/draw_list.h"

#include <unordered_map>

namespace clew {

/// Packs images and glyphs into a few large pages as they are first drawn, so that they share draw calls.
/// Each is surrounded by a copy of its own edge, so no neighbour bleeds in at any zoom.
class Atlas {
public:
    static constexpr int pageSide = 2048;
    /// Every shared page has this white texel, so shapes join whichever batch is open.
    static constexpr u16 whiteTexel = 2;

    explicit Atlas(const Content& content);
    Atlas(const Atlas&) = delete;
    Atlas& operator=(const Atlas&) = delete;
    ~Atlas();

    /// An image's frames. One that is missing or damaged has a single placeholder.
    std::span<const Region> frames(std::string_view image);
    /// Asks for an image's files. While any is on its way, this sets `isWaiting`, and `frames` gives a clear pixel.
    bool hasArrived(std::string_view image);
    /// What was drawn since `tidy` lacks an image.
    bool isWaiting = false;
    /// A copy of an image's frame, halved along each side until it is under twice the size that it is shown at. Any
    /// other region comes back as it is.
    Region reduced(const Region& frame, Vec2 shown);
    /// A white disc, a white glow that fades from its middle, and a clear pixel.
    [[nodiscard]] Region disc() const { return disc_; }
    [[nodiscard]] Region glow() const { return glow_; }
    [[nodiscard]] Region blank() const { return blank_; }

    struct Stamp {
        Region region;
        int left = 0;
        int top = 0;
    };
    /// Glyphs, under keys that their font chooses.
    std::unordered_map<u64, Stamp> stamps;
    Region add(const Bitmap& bitmap);

    /// Call it before each frame. It starts afresh if glyphs of many sizes have piled up, or if the images are past
    /// their budget and a third of them have not been drawn for a second. Regions stay valid until the next call.
    void tidy();
    /// Drops everything, which is made again as it is drawn.
    void reset();
    [[nodiscard]] size_t pageCount() const { return pages_.size(); }
    [[nodiscard]] bool isShared(u16 page) const { return pages_[page].serialiser != nullptr; }

    /// Whether it has a twin, with the normal maps of its images in the same places. The rest of that is clear.
    [[nodiscard]] bool hasNormals(u16 page) const { return page < pages_.size() && pages_[page].hasNormals; }

    /// Pixels for the renderer to copy to a page, with their alpha multiplied in.
    struct Upload {
        u16 page = 0;
        int pageWidth = 0;
        int pageHeight = 0;
        int x = 0;
        int y = 0;
        Bitmap pixels;
        bool isNormals = false; ///< They are for its twin.
    };
    std::vector<Upload> uploads;
    Diagnostics warnings;
    void warnOnce(std::string message);
    /// Gives the bytes of an image that is no asset, or nothing.
    std::function<std::string(std::string_view name)> otherImages;

private:
    struct Skyline;
    struct Page {
        int width;
        int height;
        std::unique_ptr<Skyline> serialiser; ///< Null when one large image has the page to itself.
        bool hasNormals = false;
    };

    Upload place(int width, int height);
    const Bitmap& decoded(std::string_view source);
    Bitmap frameOf(std::string_view image, const Asset& asset, size_t frame);
    void addNormals(std::string_view image, const Asset& asset, size_t frame, const Region& region);

    const Content& content_;
    std::vector<Page> pages_;
    struct Image {
        std::vector<Region> regions;
        u64 area = 0;
        u64 lastDrawn = 0;
    };
    std::map<std::string, Image, std::less<>> images_;
    struct Origin {
        const std::string* image = nullptr;
        size_t frame = 0;
        std::vector<Region> copies; ///< The smaller ones.
    };
    std::unordered_map<u64, Origin> origins_; ///< Of each frame, by its page and corner.
    /// Kept for a second, since many images may be parts of one file.
    std::map<std::string, Bitmap, std::less<>> decoded_;
    std::vector<std::string> warned_;
    u64 lastDecoded_ = 0;
    u64 frame_ = 0;
    Region disc_;
    Region glow_;
    Region placeholder_;
    Region blank_;
    u64 area_ = 0;
    u64 imageArea_ = 0;
};

} // namespace clew
