#include "render/shader.h"

#include "core/strings.h"
#include "draw/atlas.h"
#include "render/shader_check.h"

#include <algorithm>

namespace clew {

constexpr const char* pageVersion = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
#ifdef __EMSCRIPTEN__
const char* const shaderVersion = pageVersion;
#else
const char* const shaderVersion = "#version 330 core\n";
#endif

namespace {

static_assert(Atlas::whiteTexel == 2);
constexpr std::string_view vertexSource = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 multiply;
layout(location = 3) in vec4 add;
uniform vec4 clewView;
uniform vec2 clewPageSize;
uniform vec3 clewToU, clewToV;
uniform bool clewSnaps, clewFineTexels;
out vec2 clewAt, clewUv;
out vec4 clewMultiply;
out vec3 clewAdd;
flat out vec2 clewTexel;
void main() {
    // An edge that ran through the middles of pixels would leave it to rounding which texel each of them shows. Odd
    // sixteenths are never there, and any GPU can place a corner on one. No round position is near a step.
    // Shapes, whose corners all have the atlas's white texel, stay as they are.
    vec2 place = clewSnaps && texel != vec2(2.0) ? (floor(position * 8.0 - 0.37) + 0.5) / 8.0 : position;
    gl_Position = vec4(place * clewView.xy + clewView.zw, 0.0, 1.0);
    clewAt = texel / clewPageSize;
    clewUv = vec2(dot(clewToU, vec3(position, 1.0)), dot(clewToV, vec3(position, 1.0)));
    clewMultiply = vec4(multiply.rgb * multiply.a, multiply.a);
    clewAdd = add.rgb * add.a;
    clewTexel = texel;
    if (clewFineTexels) {
        int sixteenths = int(add.a * 255.0 + 0.5);
        clewAt += vec2(sixteenths / 16, sixteenths % 16) / (16.0 * clewPageSize);
        clewAdd = add.rgb;
    }
})";

// Pages and targets hold colours with their alpha multiplied in. An effect sees and gives them without.
constexpr std::string_view fragmentStart = R"(
uniform sampler2D clewPage;
in vec2 clewAt, clewUv;
in vec4 clewMultiply;
in vec3 clewAdd;
out vec4 clewColor;
vec4 clewRead(vec2 at) {
    vec4 color = texture(clewPage, at) * clewMultiply;
    return vec4(color.rgb + clewAdd * color.a, color.a);
}
)";

constexpr std::string_view plainEnd = "void main() { clewColor = clewRead(clewAt); }";

constexpr std::string_view sharedStart = R"(
uniform vec4 clewRegion;
uniform vec2 clewPageSize;
uniform float time;
uniform vec2 resolution;
uniform sampler2D clewLight;
vec4 clewLit(vec4 color) {
    return vec4(color.rgb * texelFetch(clewLight, ivec2(gl_FragCoord.xy), 0).rgb * (255.0 / 128.0), color.a);
}
)";

constexpr std::string_view effectStart = R"(
uniform bool clewIsLit, clewIsOnOverlay;
vec4 effect(vec4 color, vec2 uv);
vec4 clewStraight(vec4 color) { return vec4(color.rgb / max(color.a, 0.0001), color.a); }
vec4 texel(vec2 uv) {
    if (clewRegion.z == 0.0) return clewStraight(clewRead(clewAt));
    return clewStraight(clewRead((clewRegion.xy + clamp(uv * clewRegion.zw, vec2(0.5), clewRegion.zw - 0.5)) / clewPageSize));
}
void main() {
    vec4 given = effect(clewStraight(clewRead(clewAt)), clewUv);
    vec4 color = clamp(given, 0.0, 1.0);
    clewColor = vec4(clewIsOnOverlay ? given.rgb * max(color.a, 0.0001) : color.rgb * color.a, color.a);
    if (clewIsLit) clewColor = clewLit(clewColor);
}
#line 1
)";

/// Drivers begin a complaint with "0:12(5): error: ", "ERROR: 0:12: " or "0(12) : error C0000: ".
Diagnostic complaintAbout(const Source& source, std::string_view log) {
    std::vector<std::string_view> lines = splitWords(log, "\n");
    std::erase_if(lines, [](std::string_view line) {
        return line.find("rror") == std::string_view::npos && line.find("ERROR") == std::string_view::npos;
    });
    std::string_view first = lines.empty() ? trim(log) : lines[0];
    if (first.starts_with("ERROR: ")) first.remove_prefix(7);
    const size_t messageAt = std::ranges::find_if(first, [](char c) { return isLetter(c) || c == '\''; }) -
                             first.begin();
    const std::vector<std::string_view> numbers = splitWords(first.substr(0, messageAt), ":() ");
    if (numbers.size() < 2)
        return {.file = source.name,
            .message = std::string(first),
            .notes = {"a shader must define: vec4 effect(vec4 color, vec2 uv)"}};

    std::string_view message = first.substr(messageAt);
    if (message.starts_with("error: ")) message.remove_prefix(7);
    const auto numberAt = [&](size_t i) {
        return i < numbers.size() ? static_cast<size_t>(maths::clamp(parseNumber(numbers[i]).value_or(1), 1, 1e9)) : 1;
    };
    size_t start = 0;
    for (size_t line = numberAt(1); line > 1 && source.text.find('\n', start) != std::string::npos; --line)
        start = source.text.find('\n', start) + 1;
    return source.problem(
        std::min({start + numberAt(2) - 1, source.text.find('\n', start), source.text.size()}), std::string(message));
}

std::string fragmentFor(const Source* effect) {
    if (!effect) return fmt::format("{}{}", fragmentStart, plainEnd);
    return fmt::format(
        "{}{}{}{}\n", fragmentStart, sharedStart, effect->name.starts_with('@') ? "" : effectStart, effect->text);
}

/// Gives the driver's complaints, if any. With a program, the shader is attached to it.
std::optional<std::string> compileStage(
    const Gl& gl, GLenum stage, std::string_view version, std::string_view body, GLuint program = 0) {
    std::array<char, 4096> log{};
    GLint worked = GL_TRUE;
    const std::string text = fmt::format("{}{}", version, body);
    const char* pointer = text.c_str();
    const GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 1, &pointer, nullptr);
    gl.CompileShader(shader);
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &worked);
    gl.GetShaderInfoLog(shader, log.size(), nullptr, log.data());
    if (program != 0) gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
    return worked == GL_FALSE ? std::optional<std::string>(log.data()) : std::nullopt;
}

} // namespace

std::optional<Diagnostic> checkShaderForPages(const Source& effect) {
    const Gl gl;
    if (compileStage(gl, GL_FRAGMENT_SHADER, pageVersion, fragmentFor(nullptr)))
        raise("this graphics driver has no GLSL ES, so try them in a page");
    const std::optional<std::string> log = compileStage(gl, GL_FRAGMENT_SHADER, pageVersion, fragmentFor(&effect));
    if (!log) return std::nullopt;
    Diagnostic problem = complaintAbout(effect, *log);
    problem.notes.emplace_back("shaders are GLSL ES 3.00, in which a float is written 2.0, and never 2");
    return problem;
}

Shader::Shader(const Gl& gl, const Source* effect, Diagnostics& problems) : gl_(gl), problems_(problems) {
    std::optional<std::string> log = build(effect);
    if (!log && effect) {
        file_ = effect->name;
        for (const std::string_view word : splitWords(effect->text, " \t\r\n,;[]()={}/*+-.")) words_.emplace(word);
    }
    if (log && effect) {
        problems.push_back(complaintAbout(*effect, *log));
        log = build(nullptr);
    }
    if (log) raise("this graphics driver cannot compile Clew's shader: {}", *log);

    GLint count = 0;
    gl.GetProgramiv(program_, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i) inputs_.emplace_back(gl, program_, i);
}

Shader::~Shader() { gl_.DeleteProgram(program_); }

std::optional<std::string> Shader::build(const Source* effect) {
    gl_.DeleteProgram(std::exchange(program_, gl_.CreateProgram()));
    if (auto log = compileStage(gl_, GL_VERTEX_SHADER, shaderVersion, vertexSource, program_)) return log;
    if (auto log = compileStage(gl_, GL_FRAGMENT_SHADER, shaderVersion, fragmentFor(effect), program_)) return log;
    std::array<char, 4096> log{};
    GLint worked = GL_TRUE;
    gl_.LinkProgram(program_);
    gl_.GetProgramiv(program_, GL_LINK_STATUS, &worked);
    gl_.GetProgramInfoLog(program_, log.size(), nullptr, log.data());
    return worked == GL_FALSE ? std::optional<std::string>(log.data()) : std::nullopt;
}

template <class Work> void Shader::attempt(Work work) {
    if (const std::optional<std::string> why = errorOf(work); why && reported_.insert(*why).second)
        problems_.push_back({.file = file_, .message = *why});
}

void Shader::checkName(const std::string& name) const {
    if (words_.empty() || std::ranges::count(inputs_, name, &ShaderInput::name) > 0) return;
    const auto member = std::ranges::find_if(inputs_, [&](const ShaderInput& each) {
        return std::string_view(each.name).substr(0, each.name.find_first_of("[.")) == name;
    });
    if (member != inputs_.end()) raise("the uniform '{}' is a struct; set each member, as in '{}'", name, member->name);
    if (words_.contains(std::string_view(name).substr(0, name.find_first_of("[.")))) return;
    std::vector<std::string_view> names;
    for (const ShaderInput& input : inputs_) {
        if (!input.name.starts_with("clew")) names.push_back(input.name);
    }
    raise("this shader has no uniform '{:.64}'{}", name, suggestion(name, names));
}

void Shader::use(std::span<const Constant> own, std::span<const Effect::Uniform> games, const ImageBinder& bindImage) {
    gl_.UseProgram(program_);
    for (const Effect::Uniform& given : games) attempt([&] { checkName(given.name); });
    int unit = lastOwnUnit;
    for (const ShaderInput& input : inputs_) {
        if (const auto constant = std::ranges::find(own, input.name, &Constant::name); constant != own.end()) {
            input.send(gl_, constant->numbers);
            continue;
        }
        const auto given = std::ranges::find(games, input.name, &Effect::Uniform::name);
        input.send(gl_, std::array{input.takesImage() ? 1.0 * ++unit : 0.0});
        if (input.takesImage()) {
            gl_.ActiveTexture(GL_TEXTURE0 + unit);
            gl_.BindTexture(GL_TEXTURE_2D, 0);
        }
        if (given != games.end()) attempt([&] { give(input, *given, bindImage); });
    }
    if (unit > lastOwnUnit) gl_.ActiveTexture(GL_TEXTURE0);
}

void Shader::give(const ShaderInput& input, const Effect::Uniform& value, const ImageBinder& bindImage) const {
    if (!input.takesImage()) return input.send(gl_, value);
    if (value.image.empty()) raise("the uniform '{}' is a sampler2D, and needs the name of an image", input.name);
    bindImage(value);
}

} // namespace clew
