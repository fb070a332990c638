#include "render/shader.h"

#include "core/strings.h"
#include "render/shader_check.h"

#include <algorithm>

namespace clew {
namespace {

constexpr std::string_view pageVersion = "#version 300 es\nprecision highp float;\n";
#ifdef __EMSCRIPTEN__
constexpr std::string_view shaderVersion = pageVersion;
#else
constexpr std::string_view shaderVersion = "#version 330 core\n";
#endif

constexpr std::string_view vertexSource = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 multiply;
layout(location = 3) in vec4 add;
uniform vec4 clewView;
uniform vec2 clewPageSize;
uniform vec3 clewToU, clewToV;
out vec2 clewAt, clewUv;
out vec4 clewMultiply;
out vec3 clewAdd;
void main() {
    gl_Position = vec4(position * clewView.xy + clewView.zw, 0.0, 1.0);
    clewAt = texel / clewPageSize;
    clewUv = vec2(dot(clewToU, vec3(position, 1.0)), dot(clewToV, vec3(position, 1.0)));
    clewMultiply = vec4(multiply.rgb * multiply.a, multiply.a);
    clewAdd = add.rgb * add.a;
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

constexpr std::string_view effectStart = R"(
uniform vec4 clewRegion;
uniform vec2 clewPageSize;
uniform float time;
uniform vec2 resolution;
vec4 effect(vec4 color, vec2 uv);
vec4 clewStraight(vec4 color) { return vec4(color.rgb / max(color.a, 0.0001), color.a); }
vec4 texel(vec2 uv) {
    if (clewRegion.z == 0.0) return clewStraight(clewRead(clewAt));
    return clewStraight(clewRead((clewRegion.xy + clamp(uv * clewRegion.zw, vec2(0.5), clewRegion.zw - 0.5)) / clewPageSize));
}
void main() {
    vec4 color = clamp(effect(clewStraight(clewRead(clewAt)), clewUv), 0.0, 1.0);
    clewColor = vec4(color.rgb * color.a, color.a);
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
    return effect ? fmt::format("{}{}{}\n", fragmentStart, effectStart, effect->text)
                  : fmt::format("{}{}", fragmentStart, plainEnd);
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

Shader::Shader(const Gl& gl, const Source* effect, Diagnostics& problems) : gl_(gl) {
    std::optional<std::string> log = build(effect);
    if (log && effect) {
        problems.push_back(complaintAbout(*effect, *log));
        log = build(nullptr);
    }
    if (log) raise("this graphics driver cannot compile Clew's shader: {}", *log);

    GLint count = 0;
    gl.GetProgramiv(program_, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i) {
        std::array<char, 256> name{};
        GLint size = 0;
        GLenum type = 0;
        gl.GetActiveUniform(program_, i, name.size(), nullptr, &size, &type, name.data());
        inputs_.push_back({name.data(), gl.GetUniformLocation(program_, name.data()), type});
    }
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

void Shader::use(std::span<const Effect::Uniform> own, std::span<const Effect::Uniform> games) const {
    gl_.UseProgram(program_);
    for (const auto& [name, location, type] : inputs_) {
        std::array<float, 4> value{};
        for (const std::span<const Effect::Uniform> list : {games, own}) {
            if (const auto found = std::ranges::find(list, name, &Effect::Uniform::name); found != list.end())
                value = found->value;
        }
        if (type == GL_FLOAT) gl_.Uniform1fv(location, 1, value.data());
        if (type == GL_FLOAT_VEC2) gl_.Uniform2fv(location, 1, value.data());
        if (type == GL_FLOAT_VEC3) gl_.Uniform3fv(location, 1, value.data());
        if (type == GL_FLOAT_VEC4) gl_.Uniform4fv(location, 1, value.data());
        if (type == GL_INT || type == GL_BOOL)
            gl_.Uniform1i(location, static_cast<GLint>(maths::clamp(value[0], -1e9, 1e9)));
    }
}

} // namespace clew
