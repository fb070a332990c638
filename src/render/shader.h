#pragma once

#include "core/source.h"
#include "render/shader_input.h"

#include <functional>
#include <set>

namespace clew {

/// The program that draws quads: alone, around an effect() of the game's own, or with a main() of Clew's, whose name
/// begins with @.
class Shader {
public:
    /// If the effect does not compile, this adds to `problems` and draws as if there were none.
    Shader(const Gl& gl, const Source* effect, Diagnostics& problems);
    Shader(const Shader&) = delete;
    Shader& operator=(const Shader&) = delete;
    ~Shader();

    /// Texture units up to this are the renderer's.
    static constexpr int lastOwnUnit = 2;

    /// One of the renderer's own uniforms.
    struct Constant {
        std::string_view name;
        std::array<double, 4> numbers{};
    };
    /// Binds an image to the texture unit that is active. Refuses one that it cannot.
    using ImageBinder = std::function<void(const Effect::Uniform& image)>;
    /// Makes it current. A uniform that is in neither list is 0. Each mistake in the game's is reported once.
    void use(std::span<const Constant> own, std::span<const Effect::Uniform> games, const ImageBinder& bindImage);

private:
    void checkName(const std::string& name) const;
    void give(const ShaderInput& input, const Effect::Uniform& value, const ImageBinder& bindImage) const;
    template <class Work> void attempt(Work work);
    /// Gives the driver's complaints, if any.
    std::optional<std::string> build(const Source* effect);

    const Gl& gl_;
    GLuint program_ = 0;
    std::vector<ShaderInput> inputs_;
    Diagnostics& problems_;
    std::string file_;
    /// Every word of its effect, since a driver forgets a uniform that has no bearing on the colour. None if that did
    /// not compile.
    std::set<std::string, std::less<>> words_;
    std::set<std::string> reported_;
};

} // namespace clew
