#include "render/shader_input.h"

#include <algorithm>

namespace clew {
namespace {

struct UniformType {
    enum class Scalar : u8 { Float, Signed, Unsigned };
    GLenum id;
    std::string_view name;
    Scalar scalar;
    u32 rows;
    u32 columns = 1;
};

/// Null for one that a game cannot set.
const UniformType* findUniformType(GLenum id) {
    using enum UniformType::Scalar;
    static constexpr auto all = std::to_array<UniformType>({
        {GL_FLOAT, "float", Float, 1},
        {GL_FLOAT_VEC2, "vec2", Float, 2},
        {GL_FLOAT_VEC3, "vec3", Float, 3},
        {GL_FLOAT_VEC4, "vec4", Float, 4},
        {GL_FLOAT_MAT2, "mat2", Float, 2, 2},
        {GL_FLOAT_MAT3, "mat3", Float, 3, 3},
        {GL_FLOAT_MAT4, "mat4", Float, 4, 4},
        {GL_INT, "int", Signed, 1},
        {GL_INT_VEC2, "ivec2", Signed, 2},
        {GL_INT_VEC3, "ivec3", Signed, 3},
        {GL_INT_VEC4, "ivec4", Signed, 4},
        {GL_BOOL, "bool", Signed, 1},
        {GL_BOOL_VEC2, "bvec2", Signed, 2},
        {GL_BOOL_VEC3, "bvec3", Signed, 3},
        {GL_BOOL_VEC4, "bvec4", Signed, 4},
        {GL_UNSIGNED_INT, "uint", Unsigned, 1},
        {GL_UNSIGNED_INT_VEC2, "uvec2", Unsigned, 2},
        {GL_UNSIGNED_INT_VEC3, "uvec3", Unsigned, 3},
        {GL_UNSIGNED_INT_VEC4, "uvec4", Unsigned, 4},
        {GL_SAMPLER_2D, "sampler2D", Signed, 1},
    });
    const auto* found = std::ranges::find(all, id, &UniformType::id);
    return found == all.end() ? nullptr : found;
}

template <class Number> ScratchList<Number> narrowed(std::span<const double> numbers, size_t count) {
    using Limits = std::numeric_limits<Number>;
    ScratchList<Number> all;
    all.resize(count);
    for (size_t i = 0; i < std::min(count, numbers.size()); ++i)
        all[i] = std::isnan(numbers[i])
                     ? 0
                     : static_cast<Number>(std::clamp<double>(numbers[i], Limits::lowest(), Limits::max()));
    return all;
}

} // namespace

ShaderInput::ShaderInput(const Gl& gl, GLuint program, GLuint index) {
    std::array<char, 256> written{};
    gl.GetActiveUniform(program, index, written.size(), nullptr, &size_, &type_, written.data());
    location_ = gl.GetUniformLocation(program, written.data());
    name = written.data();
    isArray_ = name.ends_with("[0]");
    if (isArray_) name.resize(name.size() - 3);
}

void ShaderInput::send(const Gl& gl, std::span<const double> numbers) const {
    const UniformType* type = findUniformType(type_);
    if (!type) return;
    const size_t count = size_t{type->rows} * type->columns * size_;
    const size_t which = type->rows - 1;
    if (type->columns > 1) {
        std::array{gl.UniformMatrix2fv, gl.UniformMatrix3fv, gl.UniformMatrix4fv}[which - 1](
            location_, size_, GL_FALSE, narrowed<GLfloat>(numbers, count).data());
    } else if (type->scalar == UniformType::Scalar::Float) {
        std::array{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}[which](
            location_, size_, narrowed<GLfloat>(numbers, count).data());
    } else if (type->scalar == UniformType::Scalar::Signed) {
        std::array{gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv, gl.Uniform4iv}[which](
            location_, size_, narrowed<GLint>(numbers, count).data());
    } else {
        std::array{gl.Uniform1uiv, gl.Uniform2uiv, gl.Uniform3uiv, gl.Uniform4uiv}[which](
            location_, size_, narrowed<GLuint>(numbers, count).data());
    }
}

void ShaderInput::send(const Gl& gl, const Effect::Uniform& value) const {
    const UniformType* type = findUniformType(type_);
    if (!type) raise("the uniform '{}' has a type that a script cannot set", name);
    const u32 each = type->rows * type->columns;
    ScratchList<double> numbers;
    bool fits = !value.parts.empty();
    auto next = value.numbers.begin();
    for (const auto& [count, least] : value.parts) {
        const bool isVector = type->rows >= least && type->rows <= count;
        // A list that stands alone may hold a whole array.
        fits &= isVector || count == each || (value.parts.size() == 1 && least == count);
        numbers.insert(numbers.end(), next, next + (isVector ? type->rows : count));
        next += count;
    }
    if (!fits || (isArray_ ? numbers.size() % each != 0 : numbers.size() != each)) {
        raise("the uniform '{}' is of the type {}{}, and needs {}{}", name, type->name, isArray_ ? "[]" : "",
            each == 1 ? "a number" : fmt::format("{} numbers", each), isArray_ ? " for each item" : "");
    }
    send(gl, numbers);
}

} // namespace clew
