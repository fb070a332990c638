// Rules:
//
// - Texture unit 0 is active between calls. It has the page, unit 1 the light, and unit 2 the normals.
// - WebGL refuses to draw into a texture that a program's sampler is bound to, even if it is never read. So each list
//   binds units 1 and 2 afresh.

#include "render/device.h"

#include "render/built_in.h"

#include <algorithm>

namespace clew {
namespace {

template <class... Numbers> Shader::Constant uniform(std::string_view name, Numbers... numbers) {
    return {name, {static_cast<double>(numbers)...}};
}

const void* bufferOffset(size_t bytes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    return reinterpret_cast<const void*>(bytes);
}

} // namespace

RenderDevice::RenderDevice(const Content& content, Atlas& atlas, Diagnostics& errors)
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
        gl.VertexAttribPointer(
            index++, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE, sizeof(Vertex), bufferOffset(offset));
    };
    attribute(2, GL_FLOAT, offsetof(Vertex, x));
    attribute(2, GL_UNSIGNED_SHORT, offsetof(Vertex, u));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, multiply));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, add));
}

RenderDevice::~RenderDevice() {
    for (Page& page : pages_) cut(page, {});
    for (const auto& [name, texture] : images_) gl.DeleteTextures(1, &texture.id);
    gl.DeleteTextures(1, &table_.id);
    gl.DeleteBuffers(2, buffers_.data());
    gl.DeleteVertexArrays(1, &vertexArray_);
}

GLuint RenderDevice::aim(Target* target, int width, int height, std::optional<Color> clear) {
    if (target && resize(target->texture, width, height)) {
        if (target->framebuffer == 0) gl.GenFramebuffers(1, &target->framebuffer);
        gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture.id, 0);
    }
    const GLuint framebuffer = target ? target->framebuffer : 0;
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.Viewport(0, 0, width, height);
    gl.Disable(GL_SCISSOR_TEST);
    view_ = {width, height, target == nullptr};
    if (!clear) return framebuffer;
    const float opacity = static_cast<float>(clear->a) / 255;
    const auto part = [&](u8 value) { return static_cast<float>(value) / 255 * opacity; };
    gl.ClearColor(part(clear->r), part(clear->g), part(clear->b), opacity);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    return framebuffer;
}

void RenderDevice::release(const Target& target) const {
    gl.DeleteTextures(1, &target.texture.id);
    gl.DeleteFramebuffers(1, &target.framebuffer);
}

void RenderDevice::draw(const DrawList& list, const Sources& sources) {
    isListSent_ = false;
    seconds_ = list.seconds;
    gl.Enable(GL_BLEND);
    bindTo(1, sources.light, false);
    bindTo(2, sources.normals, false);
    for (size_t i = 0; i < list.batches.size(); ++i) {
        const Pass& pass = list.batches[i].pass;
        const Effect* effect = pass.effect == 0 ? nullptr : &list.effects[pass.effect - 1];
        setBlend(pass.blend, list.isOverlay);
        Shader& program = effect ? shader(effect->shader) : pass.lit && sources.light ? shader("@lit") : plain_;
        drawBatch(list, i, {pass, program, effect, sources, sources.normals != nullptr});
    }
}

void RenderDevice::drawNormals(const DrawList& list, size_t firstBatch, size_t endBatch, const Sources& sources) {
    isListSent_ = false;
    gl.Enable(GL_BLEND);
    setBlend(Blend::Normal, false);
    for (size_t i = firstBatch; i < endBatch; ++i) {
        const Pass& pass = list.batches[i].pass;
        if (!pass.lit) continue;
        const bool hasTwin = atlas_.hasNormals(pass.page) && pages_[pass.page].pieces.size() == 1;
        bindTo(2, hasTwin ? &pages_[pass.page].normals : nullptr, pass.linear);
        drawBatch(list, i, {pass, shader("@normals"), nullptr, sources, hasTwin});
    }
}

void RenderDevice::drawBatch(const DrawList& list, size_t batch, const Call& call) {
    const size_t first = list.batches[batch].first;
    const size_t count = (batch + 1 < list.batches.size() ? list.batches[batch + 1].first : list.quads.size()) - first;
    clipTo(call.pass.clip);
    Page* page = call.pass.page < Region::offscreen ? &pages_[call.pass.page] : nullptr;
    if (!page || page->pieces.size() == 1) {
        if (!std::exchange(isListSent_, true)) send(list.quads);
        return drawQuads(textureOf(call.pass.page, call.sources), call, first, count);
    }
    isListSent_ = false;
    for (const Corners& quad : std::span(list.quads).subspan(first, count)) {
        for (size_t i = 0; i < page->pieces.size(); ++i) {
            const std::optional<Corners> part = page->pieces[i].partOf(quad);
            if (!part) continue;
            send({&*part, 1});
            drawQuads(page->textures[i], call, 0, 1, page->pieces[i].held);
        }
    }
}

void RenderDevice::copy(Target& from, const Rect& to, bool enlarges) {
    stretch(from.texture, to, enlarges, enlarges ? shader("@enlarge") : plain_);
}

void RenderDevice::stretch(Texture& from, const Rect& to, bool linear, Shader& program) {
    const auto right = static_cast<u16>(from.width);
    const auto bottom = static_cast<u16>(from.height);
    const auto corner = [](double x, double y, u16 u, u16 v) {
        return Vertex{static_cast<float>(x), static_cast<float>(y), u, v, colors::white, colors::black};
    };
    send(std::array<Corners, 1>{Corners{corner(to.x, to.y, 0, 0), corner(to.right(), to.y, right, 0),
        corner(to.right(), to.bottom(), right, bottom), corner(to.x, to.bottom(), 0, bottom)}});
    gl.Disable(GL_BLEND);
    const Pass pass{.linear = linear};
    const Sources none;
    drawQuads(from, {pass, program, nullptr, none}, 0, 1);
}

void RenderDevice::join(u16 page) {
    if (page >= Region::offscreen || pages_[page].pieces.size() == 1 || pages_[page].joined.framebuffer != 0) return;
    Page& own = pages_[page];
    const Rect last = own.pieces.back().held;
    const int width = std::min(static_cast<int>(last.right()), largestSide);
    const int height = std::min(static_cast<int>(last.bottom()), largestSide);
    const Transform shrunk = Transform::placing({}, 0, {width / last.right(), height / last.bottom()});
    aim(&own.joined, width, height, std::nullopt);
    for (size_t i = 0; i < own.pieces.size(); ++i)
        stretch(own.textures[i], shrunk.bounds(own.pieces[i].held), true, plain_);
}

RenderDevice::Whole RenderDevice::wholeOf(u16 page, const Sources& sources) {
    if (page < Region::offscreen && pages_[page].pieces.size() > 1) {
        const Rect last = pages_[page].pieces.back().held;
        return {pages_[page].joined.texture, {last.right(), last.bottom()}};
    }
    Texture& texture = textureOf(page, sources);
    return {texture, {1.0 * texture.width, 1.0 * texture.height}};
}

void RenderDevice::setBlend(Blend blend, bool keepsAlpha) const {
    const bool keeps = keepsAlpha && blend != Blend::Normal;
    gl.BlendFuncSeparate(blend == Blend::Multiply ? GL_DST_COLOR : GL_ONE,
        blend == Blend::Add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, keeps ? GL_ZERO : GL_ONE,
        keeps ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void RenderDevice::bind(Texture& texture, bool linear) const {
    gl.BindTexture(GL_TEXTURE_2D, texture.id);
    if (std::exchange(texture.linear, linear) != linear) {
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            gl.TexParameteri(GL_TEXTURE_2D, filter, linear ? GL_LINEAR : GL_NEAREST);
    }
}

void RenderDevice::bindTo(int unit, Texture* texture, bool linear) const {
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    if (texture)
        bind(*texture, linear);
    else
        gl.BindTexture(GL_TEXTURE_2D, 0);
    gl.ActiveTexture(GL_TEXTURE0);
}

Shader& RenderDevice::shader(const std::string& name) {
    if (const auto found = shaders_.find(name); found != shaders_.end()) return found->second;
    Result<Source> source = Diagnostic{.file = name};
    if (std::optional<std::string> why = errorOf([&] {
            source = name.starts_with('@') ? builtInShader(name) : Source::fromBytes(name, content_.read(name));
        }))
        source = Diagnostic{.file = name, .message = std::move(*why)};
    if (!source) errors_.push_back(source.problem());
    return shaders_.try_emplace(name, gl, source ? &*source : nullptr, errors_).first->second;
}

Bitmap RenderDevice::read(GLuint framebuffer, int width, int height) const {
    Bitmap bitmap(width, height);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    return bitmap;
}

void RenderDevice::cut(Page& page, std::vector<Piece> pieces) const {
    for (; page.textures.size() > pieces.size(); page.textures.pop_back())
        gl.DeleteTextures(1, &page.textures.back().id);
    if (pieces.empty()) gl.DeleteTextures(1, &page.normals.id);
    if (page.joined.framebuffer != 0) release(std::exchange(page.joined, {}));
    page.textures.resize(pieces.size());
    page.pieces = std::move(pieces);
}

bool RenderDevice::resize(Texture& texture, int width, int height) const {
    if (texture.id == 0) gl.GenTextures(1, &texture.id);
    gl.BindTexture(GL_TEXTURE_2D, texture.id);
    if (texture.width == width && texture.height == height) return false;
    texture = {texture.id, width, height};
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl.TexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    return true;
}

void RenderDevice::upload() {
    for (; pages_.size() > atlas_.pageCount(); pages_.pop_back()) cut(pages_.back(), {});
    for (const Atlas::Upload& each : atlas_.uploads) {
        if (each.page >= pages_.size()) pages_.resize(each.page + 1);
        Page& page = pages_[each.page];
        cut(page, Piece::allOf(each.pageWidth, each.pageHeight, largestSide));
        for (size_t i = 0; i < page.pieces.size(); ++i) {
            const Rect& held = page.pieces[i].held;
            if (each.isNormals && page.pieces.size() > 1) break;
            resize(
                each.isNormals ? page.normals : page.textures[i], static_cast<int>(held.w), static_cast<int>(held.h));
            // A page that is in pieces is one image, and comes whole.
            const Bitmap part = page.pieces.size() > 1 ? each.pixels.part(held) : Bitmap();
            const Bitmap& pixels = page.pieces.size() > 1 ? part : each.pixels;
            gl.TexSubImage2D(GL_TEXTURE_2D, 0, each.x, each.y, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE,
                pixels.pixels.data());
        }
    }
    atlas_.uploads.clear();
}

bool RenderDevice::hasNormals() const {
    for (size_t page = 0; page < pages_.size(); ++page) {
        if (atlas_.hasNormals(static_cast<u16>(page))) return true;
    }
    return false;
}

RenderDevice::Texture& RenderDevice::tableOf(std::span<const float> lights) {
    if (table_.id == 0) gl.GenTextures(1, &table_.id);
    bind(table_, false);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, DrawList::lightRow / 4,
        static_cast<GLsizei>(lights.size() / DrawList::lightRow), 0, GL_RGBA, GL_FLOAT, lights.data());
    return table_;
}

void RenderDevice::send(std::span<const Corners> quads) {
    // Another renderer may share the context.
    gl.BindVertexArray(vertexArray_);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
    gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads.size_bytes()), quads.data(), GL_STREAM_DRAW);
    if (quads.size() <= indexedQuads_) return;
    indexedQuads_ = std::bit_ceil(quads.size());
    std::vector<u32> indices;
    for (u32 first = 0; first < indexedQuads_ * 4; first += 4)
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    gl.BufferData(
        GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(u32)), indices.data(), GL_STATIC_DRAW);
}

void RenderDevice::clipTo(const std::optional<Rect>& clip) const {
    if (!clip) return gl.Disable(GL_SCISSOR_TEST);
    const auto pixel = [](double position) { return static_cast<int>(std::round(maths::clamp(position, 0, 65536))); };
    const int left = pixel(clip->x), right = pixel(clip->right()), top = pixel(clip->y), bottom = pixel(clip->bottom());
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(left, view_.flipped ? view_.height - bottom : top, std::max(right - left, 0), std::max(bottom - top, 0));
}

/// For a shader's own sampler, which sees the colours as the file has them.
void RenderDevice::bindImage(const Effect::Uniform& image, const Sources& sources) {
    if (image.page != 0) return bind(sources.offscreen(image.page), true);
    const std::string& name = image.image;
    auto found = images_.find(name);
    if (found == images_.end()) {
        const Asset* asset = content_.find(AssetKind::Image, name);
        if (!asset) raise("{}", content_.missing(AssetKind::Image, name));
        if (!atlas_.hasArrived(name)) return;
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

void RenderDevice::drawQuads(Texture& texture, const Call& call, size_t first, size_t count, const Rect& held) {
    bind(texture, call.pass.linear);
    const Effect* effect = call.effect;
    const Transform toUv = effect ? effect->toUv : Transform();
    const Region region = effect ? effect->region.value_or(Region()) : Region();
    const double up = view_.flipped ? -1 : 1;
    const std::array own = {
        uniform("clewView", 2.0 / view_.width, 2 * up / view_.height, -1, -up),
        uniform("clewPage", 0),
        uniform("clewSnaps", !call.pass.linear),
        uniform("clewFineTexels", call.pass.fineTexels),
        uniform("clewPageSize", texture.width, texture.height),
        uniform("clewToU", toUv.xAxis.x, toUv.yAxis.x, toUv.origin.x),
        uniform("clewToV", toUv.xAxis.y, toUv.yAxis.y, toUv.origin.y),
        uniform("clewRegion", region.left - held.x, region.top - held.y, region.width(), region.height()),
        uniform("clewLight", 1),
        uniform("clewIsLit", call.pass.lit && call.sources.light),
        uniform("clewNormals", 2),
        uniform("clewHasNormals", call.hasNormals),
        uniform("clewIsOnOverlay", effect && effect->isOnOverlay),
        uniform("time", seconds_),
        uniform("resolution", content_.manifest.width, content_.manifest.height),
    };
    call.program.use(own, effect ? std::span(effect->uniforms) : std::span<const Effect::Uniform>(),
        [this, &call](const Effect::Uniform& image) { bindImage(image, call.sources); });
    gl.DrawElements(
        GL_TRIANGLES, static_cast<GLsizei>(count * 6), GL_UNSIGNED_INT, bufferOffset(first * 6 * sizeof(u32)));
}

} // namespace clew
