#pragma once

#include "draw/atlas.h"
#include "render/pieces.h"
#include "render/shader.h"

namespace clew {

/// OpenGL's buffers, textures and programs, and the drawing of one list's batches with them.
class RenderDevice {
public:
    struct Texture {
        GLuint id = 0;
        int width = 0;
        int height = 0;
        std::optional<bool> linear;
    };
    /// Its first row is the picture's top.
    struct Target {
        Texture texture;
        GLuint framebuffer = 0;
    };
    struct Whole {
        Texture& texture;
        Vec2 size; ///< In the texels that regions count.
    };
    /// What a list reads besides the atlas.
    struct Sources {
        std::function<Texture&(u16 page)> offscreen;
        Texture* light = nullptr;   ///< Its light map, or for a light map its table of lights.
        Texture* normals = nullptr; ///< For a light map.
    };

    RenderDevice(const Content& content, Atlas& atlas, Diagnostics& errors);
    RenderDevice(const RenderDevice&) = delete;
    RenderDevice& operator=(const RenderDevice&) = delete;
    ~RenderDevice();

    const Gl gl;
    GLint largestSide = 0;
    /// What custom passes keep from frame to frame, by the address of something of their own.
    std::map<const void*, std::shared_ptr<void>> customState;

    /// Takes what is new in the atlas.
    void upload();
    [[nodiscard]] bool hasNormals() const;
    /// A texture of a list's `lights`, which is good until the next call.
    Texture& tableOf(std::span<const float> lights);

    /// Null aims at the window. Gives the framebuffer.
    GLuint aim(Target* target, int width, int height, std::optional<Color> clear);
    void release(const Target& target) const;
    void draw(const DrawList& list, const Sources& sources);
    /// Draws which way the lit quads of some of its batches face.
    void drawNormals(const DrawList& list, size_t firstBatch, size_t endBatch, const Sources& sources);
    /// Copies a whole target to a rectangle.
    void copy(Target& from, const Rect& to, bool enlarges);

    /// So that `wholeOf` can give this page. It may draw, so it comes before a pass sets anything up.
    void join(u16 page);
    /// One texture for all of an offscreen picture or a page, which is shrunk if the driver takes none so large.
    Whole wholeOf(u16 page, const Sources& sources);
    void setBlend(Blend blend, bool keepsAlpha) const;
    void bind(Texture& texture, bool linear) const;
    Shader& shader(const std::string& name);
    [[nodiscard]] Bitmap read(GLuint framebuffer, int width, int height) const;

private:
    /// One texture, unless it is larger than the driver takes.
    struct Page {
        std::vector<Piece> pieces;
        std::vector<Texture> textures;
        Texture normals;
        Target joined; ///< Its pieces shrunk into one, once a custom pass has asked.
    };
    /// One draw call.
    struct Call {
        const Pass& pass;
        Shader& program;
        const Effect* effect = nullptr;
        const Sources& sources;
        bool hasNormals = false;
    };

    Texture& textureOf(u16 page, const Sources& sources) {
        return page < Region::offscreen ? pages_[page].textures[0] : sources.offscreen(page);
    }
    void stretch(Texture& from, const Rect& to, bool linear, Shader& program);
    void cut(Page& page, std::vector<Piece> pieces) const;
    /// Binds it. True if it had to be made anew.
    bool resize(Texture& texture, int width, int height) const;
    void bindTo(int unit, Texture* texture, bool linear) const;
    void bindImage(const Effect::Uniform& image, const Sources& sources);
    void send(std::span<const Corners> quads);
    void clipTo(const std::optional<Rect>& clip) const;
    void drawBatch(const DrawList& list, size_t batch, const Call& call);
    void drawQuads(Texture& texture, const Call& call, size_t first, size_t count, const Rect& held = {});

    const Content& content_;
    Atlas& atlas_;
    Diagnostics& errors_;
    Shader plain_;
    std::map<std::string, Shader> shaders_;
    std::vector<Page> pages_;
    std::map<std::string, Texture> images_;
    Texture table_;
    GLuint vertexArray_ = 0;
    std::array<GLuint, 2> buffers_{};
    size_t indexedQuads_ = 0;
    bool isListSent_ = false;
    double seconds_ = 0;
    struct {
        int width = 1;
        int height = 1;
        bool flipped = false;
    } view_;
};

/// The framebuffer is bound and cleared. The pass must leave texture unit 0 active, and no test or culling enabled.
struct CustomCall {
    RenderDevice& device;
    const DrawList& list;
    const RenderDevice::Sources& sources;
    GLuint framebuffer = 0;
};

} // namespace clew
