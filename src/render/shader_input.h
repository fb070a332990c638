#pragma once

#include "draw/draw_list.h"
#include "render/gl.h"

namespace clew {

/// One uniform of a linked program.
class ShaderInput {
public:
    ShaderInput(const Gl& gl, GLuint program, GLuint index);

    std::string name;

    [[nodiscard]] bool takesImage() const { return type_ == GL_SAMPLER_2D; }
    /// Whatever the numbers do not fill is 0.
    void send(const Gl& gl, std::span<const double> numbers) const;
    /// Refuses a value of another type.
    void send(const Gl& gl, const Effect::Uniform& value) const;

private:
    GLint location_ = 0;
    GLenum type_ = 0;
    GLint size_ = 0; ///< A driver may leave out the end of an array, if the shader never reads it.
    bool isArray_ = false;
};

} // namespace clew
