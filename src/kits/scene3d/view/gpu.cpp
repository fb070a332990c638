// Draws a Frame. Rules:
//
// - Texture unit 0 has a surface's picture, 1 the bones and 2 the shadows. All are bound anew for each frame, since the
//   2D renderer uses the same units.
// - WebGL refuses a draw call if a sampler of its program has no texture of its own kind, or the one being drawn into.
// - A picture's first row is its top, so the front of a triangle runs clockwise.

#include "kits/scene3d/view/block.glsl.h"
#include "kits/scene3d/view/fragment.glsl.h"
#include "kits/scene3d/view/resident.h"
#include "kits/scene3d/view/vertex.glsl.h"
#include "render/device.h"

namespace clew::scene3d {
namespace {

constexpr size_t bonesInRow = 256;
/// A model that no frame has drawn for this many leaves the GPU.
constexpr u64 framesResident = 600;

/// Its block `Setting` is at binding 0, as blocks are by default.
struct Program {
    GLuint id = 0;
    GLint isSkinned = -1;
    GLint baseColor = -1;
    GLint emission = -1;
    GLint source = -1;
    GLint treatment = -1;
    GLint page = -1;

    Program(const Gl3& gl, const char* definitions) : id(gl.CreateProgram()) {
        std::array<char, 1024> log{};
        for (const auto& [stage, text] :
            {std::pair(GL_VERTEX_SHADER, vertexScript), {GL_FRAGMENT_SHADER, fragmentScript}}) {
            const GLuint shader = gl.CreateShader(stage);
            const std::array parts{shaderVersion, definitions, blockScript, text};
            gl.ShaderSource(shader, parts.size(), parts.data(), nullptr);
            gl.CompileShader(shader);
            if (log[0] == 0) gl.GetShaderInfoLog(shader, log.size(), nullptr, log.data());
            gl.AttachShader(id, shader);
            gl.DeleteShader(shader);
        }
        gl.LinkProgram(id);
        GLint isLinked = 0;
        gl.GetProgramiv(id, GL_LINK_STATUS, &isLinked);
        if (log[0] == 0) gl.GetProgramInfoLog(id, log.size(), nullptr, log.data());
        if (isLinked == 0) raise("this graphics driver cannot draw 3D: {}", log.data());
        gl.UseProgram(id);
        for (GLint unit = 0; const char* name : {"picture", "bones", "shadows"}) {
            gl.Uniform1iv(gl.GetUniformLocation(id, name), 1, &unit);
            ++unit;
        }
        isSkinned = gl.GetUniformLocation(id, "isSkinned");
        baseColor = gl.GetUniformLocation(id, "baseColor");
        emission = gl.GetUniformLocation(id, "emission");
        source = gl.GetUniformLocation(id, "source");
        treatment = gl.GetUniformLocation(id, "treatment");
        page = gl.GetUniformLocation(id, "page");
    }
};

class Gpu {
public:
    Gpu() {
        gl_.GenBuffers(1, &instances_);
        gl_.GenBuffers(1, &setting_);
        gl_.GenFramebuffers(1, &framebuffer_);
        gl_.GenFramebuffers(1, &shadowFramebuffer_);
        gl_.GenRenderbuffers(2, renderbuffers_.data());
        gl_.GetIntegerv(GL_MAX_SAMPLES, &mostSamples_);
        bones_ = makeTexture(GL_NEAREST);
        shadows_ = makeTexture(GL_LINEAR);
        gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, Frame::shadowSide, Frame::shadowSide, 0,
            GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, nullptr);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl_.BindTexture(GL_TEXTURE_2D, 0);
        gl_.BindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer_);
        gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows_, 0);
        constexpr GLenum none = GL_NONE;
        gl_.DrawBuffers(1, &none);
        gl_.ReadBuffer(none);
    }
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu() {
        for (const GLuint buffer : {instances_, setting_}) gl_.DeleteBuffers(1, &buffer);
        for (const GLuint framebuffer : {framebuffer_, shadowFramebuffer_}) gl_.DeleteFramebuffers(1, &framebuffer);
        for (const GLuint texture : {bones_, shadows_}) gl_.DeleteTextures(1, &texture);
        for (const GLuint program : {lit_.id, shadow_.id}) gl_.DeleteProgram(program);
        gl_.DeleteRenderbuffers(2, renderbuffers_.data());
    }

    void draw(const Frame& frame, const CustomCall& call) {
        ++frames_;
        gather(frame, call.device);
        send(frame);
        gl_.Enable(GL_DEPTH_TEST);
        gl_.Disable(GL_BLEND);
        if (frame.setting.toSun[3] > 0) drawShadows(call);

        bindUnit(2, shadows_);
        aim(call.list, frame.setting.measures[3] > 0 ? std::min(mostSamples_, 4) : 0);
        gl_.UseProgram(lit_.id);
        for (const Run& run : runs_) drawRun(run, lit_, call);
        gl_.DepthMask(GL_TRUE);
        gl_.Disable(GL_DEPTH_TEST);
        gl_.Disable(GL_CULL_FACE);
        for (const int unit : {2, 1, 0}) bindUnit(unit, 0);
        const int width = call.list.width;
        const int height = call.list.height;
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, call.framebuffer);
        gl_.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        std::erase_if(
            residents_, [this](const auto& each) { return each.second.lastDrawn + framesResident < frames_; });
    }

private:
    /// One draw call.
    struct Run {
        const Style* style;
        const Resident* resident;
        size_t first;
        size_t count;
    };

    GLuint makeTexture(GLint filter) const {
        GLuint id = 0;
        gl_.GenTextures(1, &id);
        gl_.BindTexture(GL_TEXTURE_2D, id);
        for (const GLenum which : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            gl_.TexParameteri(GL_TEXTURE_2D, which, filter);
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            gl_.TexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
        return id;
    }

    void bindUnit(int unit, GLuint texture) const {
        gl_.ActiveTexture(GL_TEXTURE0 + unit);
        gl_.BindTexture(GL_TEXTURE_2D, texture);
        gl_.ActiveTexture(GL_TEXTURE0);
    }

    void gather(const Frame& frame, RenderDevice& device) {
        runs_.clear();
        size_t count = 0;
        const auto add = [&](const Batch& batch, size_t more) {
            if (runs_.empty() || runs_.back().style != &batch.style) {
                Resident& resident =
                    residents_.try_emplace(batch.model.get(), gl_, batch.model, device.largestSide).first->second;
                resident.lastDrawn = frames_;
                if (batch.style.hasPicture) device.join(batch.style.page);
                runs_.push_back({&batch.style, &resident, count, 0});
            }
            runs_.back().count += more;
            count += more;
        };
        for (const Batch& batch : frame.batches) {
            if (!batch.instances.empty()) add(batch, batch.instances.size());
        }
        sorted_.clear();
        for (const Frame::Translucent& each : frame.translucent) {
            add(frame.batches[each.batch], 1);
            sorted_.push_back(each.instance);
        }
    }

    void send(const Frame& frame) {
        gl_.BindBufferBase(GL_UNIFORM_BUFFER, 0, setting_);
        gl_.BufferData(GL_UNIFORM_BUFFER, sizeof frame.setting, &frame.setting, GL_STREAM_DRAW);

        const size_t rows = frame.bones.size() / bonesInRow + 1;
        padded_.assign(frame.bones.begin(), frame.bones.end());
        padded_.resize(rows * bonesInRow);
        gl_.BindTexture(GL_TEXTURE_2D, bones_);
        gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * bonesInRow, static_cast<GLsizei>(rows), 0, GL_RGBA, GL_FLOAT,
            padded_.data());
        bindUnit(1, bones_);

        const size_t count = runs_.empty() ? 0 : runs_.back().first + runs_.back().count;
        gl_.BindBuffer(GL_ARRAY_BUFFER, instances_);
        gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * sizeof(Instance)), nullptr, GL_STREAM_DRAW);
        GLintptr sent = 0;
        const auto append = [&](std::span<const Instance> more) {
            const auto size = static_cast<GLsizeiptr>(more.size_bytes());
            if (size > 0) gl_.BufferSubData(GL_ARRAY_BUFFER, sent, size, more.data());
            sent += size;
        };
        for (const Batch& batch : frame.batches) append(batch.instances);
        append(sorted_);
    }

    void drawShadows(const CustomCall& call) {
        bindUnit(2, 0);
        gl_.BindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer_);
        gl_.Viewport(0, 0, Frame::shadowSide, Frame::shadowSide);
        gl_.Clear(GL_DEPTH_BUFFER_BIT);
        gl_.Enable(GL_POLYGON_OFFSET_FILL);
        gl_.PolygonOffset(2, 2);
        gl_.UseProgram(shadow_.id);
        for (const Run& run : runs_) {
            if (run.style->castsShadow && run.style->blend == Blend::Normal) drawRun(run, shadow_, call);
        }
        gl_.Disable(GL_POLYGON_OFFSET_FILL);
    }

    void aim(const DrawList& list, int samples) {
        gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        if (const std::array size{list.width, list.height, samples}; std::exchange(size_, size) != size) {
            for (size_t i = 0; i < 2; ++i) {
                gl_.BindRenderbuffer(GL_RENDERBUFFER, renderbuffers_[i]);
                gl_.RenderbufferStorageMultisample(
                    GL_RENDERBUFFER, samples, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, list.width, list.height);
                gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                    GL_RENDERBUFFER, renderbuffers_[i]);
            }
        }
        gl_.Viewport(0, 0, list.width, list.height);
        // The colour to clear to is still that of the list's own picture.
        gl_.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    void drawRun(const Run& run, const Program& program, const CustomCall& call) const {
        using Alpha = Model::Material::Alpha;
        const Style& style = *run.style;
        const Model::Material& material = style.model->model.meshes[style.mesh].material;
        const bool isShadow = &program == &shadow_;
        const bool isBlended = style.isTranslucent && !isShadow;
        // What is flat shows one side at a time.
        const Box3& box = style.model->meshBounds[style.mesh];
        const bool isFlat = box.low.x == box.high.x || box.low.y == box.high.y || box.low.z == box.high.z;
        const bool drawsBackFirst = isBlended && material.isDoubleSided && !isFlat;
        if (isBlended) {
            gl_.DepthMask(GL_FALSE);
            gl_.Enable(GL_BLEND);
            call.device.setBlend(style.blend, true);
        }
        ((material.isDoubleSided && !drawsBackFirst) || isShadow ? gl_.Disable : gl_.Enable)(GL_CULL_FACE);
        gl_.FrontFace(style.isMirrored ? GL_CCW : GL_CW);

        const GLuint own = material.texture == Model::none ? 0 : run.resident->texture(material.texture);
        const auto set = [&](GLint where, float a, float b, float c, float d) {
            gl_.Uniform4fv(where, 1, std::array{a, b, c, d}.data());
        };
        if (style.hasPicture) {
            const auto [texture, size] = call.device.wholeOf(style.page, call.sources);
            call.device.bind(texture, style.isLinear);
            set(program.page, static_cast<float>(size.x), static_cast<float>(size.y),
                static_cast<float>(size.x / texture.width), static_cast<float>(size.y / texture.height));
        } else {
            gl_.BindTexture(GL_TEXTURE_2D, own != 0 ? own : bones_);
        }
        const GLint source = style.hasPicture ? 2 : own != 0 ? 1 : 0;
        const GLint isSkinned = style.isSkinned ? 1 : 0;
        gl_.Uniform1iv(program.source, 1, &source);
        gl_.Uniform1iv(program.isSkinned, 1, &isSkinned);

        const auto share = [](u8 part) { return static_cast<float>(part) / 255; };
        const Alpha alpha = !style.hasPicture ? material.alpha : style.isTranslucent ? Alpha::Blend : Alpha::Mask;
        const Color color = material.color;
        set(program.baseColor, share(color.r), share(color.g), share(color.b), share(color.a));
        set(program.emission, share(material.emission.r), share(material.emission.g), share(material.emission.b), 0);
        set(program.treatment, share(material.cutoff), static_cast<float>(alpha),
            !style.isTranslucent           ? 0
            : style.blend == Blend::Normal ? 1
                                           : 2,
            style.isUnlit || material.isUnlit || style.blend != Blend::Normal ? 0 : 1);
        if (!drawsBackFirst) return run.resident->draw(style.mesh, run.first, run.count);
        for (size_t i = 0; i < run.count; ++i) {
            for (const GLenum hidden : {GL_FRONT, GL_BACK}) {
                gl_.CullFace(hidden);
                run.resident->draw(style.mesh, run.first + i, 1);
            }
        }
    }

    Gl3 gl_;
    Program lit_{gl_, ""};
    Program shadow_{gl_, "#define SHADOW\n"};
    std::map<const Loaded*, Resident> residents_;
    std::vector<Run> runs_;
    std::vector<Instance> sorted_;
    std::vector<Rows> padded_;
    GLuint instances_ = 0;
    GLuint setting_ = 0;
    GLuint bones_ = 0;
    GLuint shadows_ = 0;
    GLuint framebuffer_ = 0;
    GLuint shadowFramebuffer_ = 0;
    std::array<GLuint, 2> renderbuffers_{};
    std::array<int, 3> size_{}; ///< Of those: the width, the height and the samples.
    GLint mostSamples_ = 0;
    u64 frames_ = 0;
};

} // namespace

void Frame::draw(const CustomCall& call) const {
    std::shared_ptr<void>& gpu = call.device.customState[&bonesInRow];
    if (!gpu) gpu = std::make_shared<Gpu>();
    static_cast<Gpu*>(gpu.get())->draw(*this, call);
}

} // namespace clew::scene3d
