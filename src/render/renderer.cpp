#include "render/renderer.h"

#include "render/pieces.h"
#include "render/shader.h"

#include <algorithm>

namespace clew {
namespace {

/// Each of the game's pixels stays flat, and blends with its neighbour across one of the window's.
const Source& enlargement() {
    static const Source source{"", R"(
vec4 effect(vec4 color, vec2 uv) {
    vec2 at = uv * clewPageSize;
    vec2 seam = floor(at + 0.5);
    return vec4(texel((seam + clamp((at - seam) / min(fwidth(at), 1.0), -0.5, 0.5)) / clewPageSize).rgb, 1.0);
})"};
    return source;
}

template <class... Numbers> Shader::Constant uniform(std::string_view name, Numbers... numbers) {
    return {name, {static_cast<double>(numbers)...}};
}

} // namespace

class Renderer::Device {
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

    Device(const Content& content, Atlas& atlas, Diagnostics& errors)
        : content_(content), atlas_(atlas), errors_(errors), plain_(gl, nullptr, errors) {
        gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largestSide);
        gl.GenVertexArrays(1, &vertexArray_);
        gl.BindVertexArray(vertexArray_);
        gl.GenBuffers(2, buffers_.data());
        gl.BindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
        gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
        GLuint index = 0;
        const auto attribute = [&](int count, GLenum type, size_t offset) {
            gl.EnableVertexAttribArray(index);
            gl.VertexAttribPointer(index++, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE, sizeof(Vertex),
                bufferOffset(offset));
        };
        attribute(2, GL_FLOAT, offsetof(Vertex, x));
        attribute(2, GL_UNSIGNED_SHORT, offsetof(Vertex, u));
        attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, multiply));
        attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, add));
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() {
        for (Page& page : pages_) cut(page, {});
        for (const auto& [name, texture] : images_) gl.DeleteTextures(1, &texture.id);
        for (const Target& target : targets) {
            gl.DeleteTextures(1, &target.texture.id);
            gl.DeleteFramebuffers(1, &target.framebuffer);
        }
        gl.DeleteBuffers(2, buffers_.data());
        gl.DeleteVertexArrays(1, &vertexArray_);
    }

    const Gl gl;
    std::array<Target, 2> targets; ///< The first is the finished picture.
    GLint largestSide = 0;

    /// Null aims at the window.
    void aim(Target* target, int width, int height, std::optional<Color> clear) {
        if (target && resize(target->texture, width, height)) {
            if (target->framebuffer == 0) gl.GenFramebuffers(1, &target->framebuffer);
            gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
            gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture.id, 0);
        }
        gl.BindFramebuffer(GL_FRAMEBUFFER, target ? target->framebuffer : 0);
        gl.Viewport(0, 0, width, height);
        gl.Disable(GL_SCISSOR_TEST);
        view_ = {width, height, target == nullptr};
        if (!clear) return;
        const float opacity = static_cast<float>(clear->a) / 255;
        const auto part = [&](u8 value) { return static_cast<float>(value) / 255 * opacity; };
        gl.ClearColor(part(clear->r), part(clear->g), part(clear->b), opacity);
        gl.Clear(GL_COLOR_BUFFER_BIT);
    }

    void draw(const DrawList& list) {
        upload();
        bool isSent = false;
        seconds_ = list.seconds;
        gl.Enable(GL_BLEND);
        for (size_t i = 0; i < list.batches.size(); ++i) {
            const auto& [pass, first] = list.batches[i];
            const Effect* effect = pass.effect == 0 ? nullptr : &list.effects[pass.effect - 1];
            clipTo(pass.clip);
            gl.BlendFuncSeparate(pass.blend == Blend::Multiply ? GL_DST_COLOR : GL_ONE,
                pass.blend == Blend::Add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
            const size_t count = (i + 1 < list.batches.size() ? list.batches[i + 1].first : list.quads.size()) - first;
            Shader& program = effect ? shader(effect->shader) : plain_;
            Page& page = pages_[pass.page];
            const bool isWhole = page.pieces.size() == 1;
            if (std::exchange(isSent, isWhole) != isWhole && isWhole) send(list.quads);
            if (isWhole)
                drawQuads(page.textures[0], pass.linear, program, effect, first, count);
            else
                drawInPieces(page, std::span(list.quads).subspan(first, count), pass.linear, program, effect);
        }
    }

    /// Copies a whole target to a rectangle, through the effect's shader if it names one.
    void copy(Target& from, const Rect& to, Effect effect, bool enlarges) {
        const Region whole{0, 0, 0, static_cast<u16>(from.texture.width), static_cast<u16>(from.texture.height)};
        const auto corner = [](double x, double y, u16 u, u16 v) {
            return Vertex{static_cast<float>(x), static_cast<float>(y), u, v, colors::white, colors::black};
        };
        send(std::array<Corners, 1>{Corners{corner(to.x, to.y, 0, 0), corner(to.right(), to.y, whole.right, 0),
            corner(to.right(), to.bottom(), whole.right, whole.bottom), corner(to.x, to.bottom(), 0, whole.bottom)}});
        effect.region = whole;
        effect.toUv = Transform::placing({to.x, to.y}, 0, {to.w, to.h}).inverse();
        if (enlarges && !enlarging_) enlarging_.emplace(gl, &enlargement(), errors_);
        gl.Disable(GL_BLEND);
        drawQuads(from.texture, enlarges || !effect.shader.empty(),
            enlarges                ? *enlarging_
            : effect.shader.empty() ? plain_
                                    : shader(effect.shader),
            &effect, 0, 1);
    }

    void bind(Texture& texture, bool linear) const {
        gl.BindTexture(GL_TEXTURE_2D, texture.id);
        if (std::exchange(texture.linear, linear) != linear) {
            for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
                gl.TexParameteri(GL_TEXTURE_2D, filter, linear ? GL_LINEAR : GL_NEAREST);
        }
    }

    Shader& shader(const std::string& name) {
        if (const auto found = shaders_.find(name); found != shaders_.end()) return found->second;
        Result<Source> source = Diagnostic{.file = name};
        if (std::optional<std::string> why = errorOf([&] { source = Source::fromBytes(name, content_.read(name)); }))
            source = Diagnostic{.file = name, .message = std::move(*why)};
        if (!source) errors_.push_back(source.problem());
        return shaders_.try_emplace(name, gl, source ? &*source : nullptr, errors_).first->second;
    }

    [[nodiscard]] Bitmap read(GLuint framebuffer, int width, int height) const {
        Bitmap bitmap(width, height);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
        return bitmap;
    }

private:
    /// One texture, unless it is larger than the driver takes.
    struct Page {
        std::vector<Piece> pieces;
        std::vector<Texture> textures;
    };

    void cut(Page& page, std::vector<Piece> pieces) const {
        for (; page.textures.size() > pieces.size(); page.textures.pop_back())
            gl.DeleteTextures(1, &page.textures.back().id);
        page.textures.resize(pieces.size());
        page.pieces = std::move(pieces);
    }

    /// It takes the place of the frame's quads in the buffer.
    void drawInPieces(Page& page, std::span<const Corners> quads, bool linear, Shader& program, const Effect* effect) {
        for (const Corners& quad : quads) {
            for (size_t i = 0; i < page.pieces.size(); ++i) {
                const std::optional<Corners> part = page.pieces[i].partOf(quad);
                if (!part) continue;
                send({&*part, 1});
                drawQuads(page.textures[i], linear, program, effect, 0, 1, page.pieces[i].held);
            }
        }
    }

    static const void* bufferOffset(size_t bytes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        return reinterpret_cast<const void*>(bytes);
    }

    /// Binds it. True if it had to be made anew.
    bool resize(Texture& texture, int width, int height) const {
        if (texture.id == 0) gl.GenTextures(1, &texture.id);
        gl.BindTexture(GL_TEXTURE_2D, texture.id);
        if (texture.width == width && texture.height == height) return false;
        texture = {texture.id, width, height};
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            gl.TexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
        return true;
    }

    void upload() {
        for (; pages_.size() > atlas_.pageCount(); pages_.pop_back()) cut(pages_.back(), {});
        for (const Atlas::Upload& each : atlas_.uploads) {
            if (each.page >= pages_.size()) pages_.resize(each.page + 1);
            Page& page = pages_[each.page];
            cut(page, Piece::allOf(each.pageWidth, each.pageHeight, largestSide));
            for (size_t i = 0; i < page.pieces.size(); ++i) {
                const Rect& held = page.pieces[i].held;
                resize(page.textures[i], static_cast<int>(held.w), static_cast<int>(held.h));
                // A page that is in pieces is one image, and comes whole.
                const Bitmap part = page.pieces.size() > 1 ? each.pixels.part(held) : Bitmap();
                const Bitmap& pixels = page.pieces.size() > 1 ? part : each.pixels;
                gl.TexSubImage2D(GL_TEXTURE_2D, 0, each.x, each.y, pixels.width, pixels.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, pixels.pixels.data());
            }
        }
        atlas_.uploads.clear();
    }

    void send(std::span<const Corners> quads) {
        // Another renderer may share the context.
        gl.BindVertexArray(vertexArray_);
        gl.BindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads.size_bytes()), quads.data(), GL_STREAM_DRAW);
        if (quads.size() <= indexedQuads_) return;
        indexedQuads_ = std::bit_ceil(quads.size());
        std::vector<u32> indices;
        for (u32 first = 0; first < indexedQuads_ * 4; first += 4)
            indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(u32)), indices.data(),
            GL_STATIC_DRAW);
    }

    void clipTo(const std::optional<Rect>& clip) const {
        if (!clip) return gl.Disable(GL_SCISSOR_TEST);
        const auto pixel = [](double position) {
            return static_cast<int>(std::round(maths::clamp(position, 0, 65536)));
        };
        const int left = pixel(clip->x), right = pixel(clip->right()), top = pixel(clip->y),
                  bottom = pixel(clip->bottom());
        gl.Enable(GL_SCISSOR_TEST);
        gl.Scissor(
            left, view_.flipped ? view_.height - bottom : top, std::max(right - left, 0), std::max(bottom - top, 0));
    }

    /// For a shader's own sampler, which sees the colours as the file has them.
    void bindImage(const std::string& name) {
        auto found = images_.find(name);
        if (found == images_.end()) {
            const Asset* asset = content_.find(AssetKind::Image, name);
            if (!asset) raise("{}", content_.missing(AssetKind::Image, name));
            found = images_.emplace(name, Texture()).first;
            const Bitmap pixels =
                Bitmap::decode(content_.read(asset->sources.empty() ? name : asset->sources[0])).frameOf(*asset, 0);
            if (std::max(pixels.width, pixels.height) > largestSide)
                raise("'{}' is larger than the {} pixels a side that this GPU takes for a sampler", name, largestSide);
            resize(found->second, pixels.width, pixels.height);
            gl.TexSubImage2D(
                GL_TEXTURE_2D, 0, 0, 0, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.pixels.data());
        }
        if (found->second.id != 0) bind(found->second, content_.manifest.isLinear());
    }

    void drawQuads(Texture& texture, bool linear, Shader& program, const Effect* effect, size_t first, size_t count,
        const Rect& held = {}) {
        bind(texture, linear);
        const Transform toUv = effect ? effect->toUv : Transform();
        const Region region = effect ? effect->region.value_or(Region()) : Region();
        const double up = view_.flipped ? -1 : 1;
        const std::array own = {
            uniform("clewView", 2.0 / view_.width, 2 * up / view_.height, -1, -up),
            uniform("clewPage", 0),
            uniform("clewSnaps", !linear),
            uniform("clewPageSize", texture.width, texture.height),
            uniform("clewToU", toUv.xAxis.x, toUv.yAxis.x, toUv.origin.x),
            uniform("clewToV", toUv.xAxis.y, toUv.yAxis.y, toUv.origin.y),
            uniform("clewRegion", region.left - held.x, region.top - held.y, region.right - region.left,
                region.bottom - region.top),
            uniform("time", seconds_),
            uniform("resolution", content_.manifest.width, content_.manifest.height),
        };
        program.use(own, effect ? std::span(effect->uniforms) : std::span<const Effect::Uniform>(),
            [this](const std::string& image) { bindImage(image); });
        gl.DrawElements(
            GL_TRIANGLES, static_cast<GLsizei>(count * 6), GL_UNSIGNED_INT, bufferOffset(first * 6 * sizeof(u32)));
    }

    const Content& content_;
    Atlas& atlas_;
    Diagnostics& errors_;
    Shader plain_;
    std::optional<Shader> enlarging_;
    std::map<std::string, Shader> shaders_;
    std::vector<Page> pages_;
    std::map<std::string, Texture> images_;
    GLuint vertexArray_ = 0;
    std::array<GLuint, 2> buffers_{};
    size_t indexedQuads_ = 0;
    double seconds_ = 0;
    struct {
        int width = 1;
        int height = 1;
        bool flipped = false;
    } view_;
};

Renderer::Renderer(const Content& content, Atlas& atlas) : device_(std::make_unique<Device>(content, atlas, errors)) {}
Renderer::~Renderer() = default;

void Renderer::limitTextures(int side) { device_->largestSide = std::min(device_->largestSide, side); }

void Renderer::render(const DrawList& list) {
    auto& [finished, beforeEffect] = device_->targets;
    device_->aim(list.screenEffect == 0 ? &finished : &beforeEffect, list.width, list.height, list.background);
    device_->draw(list);
    if (list.screenEffect == 0) return;
    device_->aim(&finished, list.width, list.height, std::nullopt);
    device_->copy(beforeEffect, {0, 0, static_cast<double>(list.width), static_cast<double>(list.height)},
        list.effects[list.screenEffect - 1], false);
}

unsigned Renderer::texture(bool linear) {
    device_->bind(device_->targets[0].texture, linear);
    return device_->targets[0].texture.id;
}

Bitmap Renderer::picture() const {
    const Device::Target& finished = device_->targets[0];
    Bitmap bitmap = device_->read(finished.framebuffer, finished.texture.width, finished.texture.height);
    for (Color& pixel : bitmap.pixels) {
        const auto straight = [&](u8 part) {
            return static_cast<u8>(std::min(255, (part * 255 + pixel.a / 2) / pixel.a));
        };
        if (pixel.a != 0 && pixel.a != 255) pixel = {straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a};
    }
    return bitmap;
}

void Renderer::present(int width, int height, const Rect& viewport) {
    Device::Target& finished = device_->targets[0];
    const bool evenly = std::fmod(viewport.w, finished.texture.width) == 0 &&
                        std::fmod(viewport.h, finished.texture.height) == 0;
    device_->aim(nullptr, width, height, colors::black);
    device_->copy(finished, viewport, {}, !evenly);
}

void Renderer::overlay(const DrawList& list) {
    device_->aim(nullptr, list.width, list.height, std::nullopt);
    device_->draw(list);
}

Bitmap Renderer::window(int width, int height) const {
    Bitmap bitmap = device_->read(0, width, height);
    for (int y = 0; y < height / 2; ++y)
        std::swap_ranges(&bitmap.at(0, y), &bitmap.at(0, y) + width, &bitmap.at(0, height - 1 - y));
    return bitmap;
}

void Renderer::prepare(const std::string& shader) { device_->shader(shader); }

Rect viewportFor(const Manifest& manifest, int width, int height) {
    double scale = maths::min(
        static_cast<double>(width) / manifest.width, static_cast<double>(height) / manifest.height);
    if (manifest.scaling == Scaling::Integer && scale >= 1) scale = std::floor(scale);
    const double w = maths::max(1, std::round(manifest.width * scale));
    const double h = maths::max(1, std::round(manifest.height * scale));
    return {std::floor((width - w) / 2), std::floor((height - h) / 2), w, h};
}

} // namespace clew
