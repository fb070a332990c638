#pragma once

#include "core/source.h"
#include "draw/draw_list.h"
#include "render/gl.h"

namespace clew {

/// The one program that draws every quad, alone or around an effect() of the game's own.
class Shader {
public:
    /// If the effect does not compile, this adds to `problems` and draws as if there were none.
    Shader(const Gl& gl, const Source* effect, Diagnostics& problems);
    Shader(const Shader&) = delete;
    Shader& operator=(const Shader&) = delete;
    ~Shader();

    /// Makes it current. A uniform that is in neither list is 0.
    void use(std::span<const Effect::Uniform> own, std::span<const Effect::Uniform> games) const;

private:
    struct Input {
        std::string name;
        GLint location;
        GLenum type;
    };
    /// Gives the driver's complaints, if any.
    std::optional<std::string> build(const Source* effect);

    const Gl& gl_;
    GLuint program_ = 0;
    std::vector<Input> inputs_;
};

} // namespace clew
