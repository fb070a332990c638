#include "render/built_in.h"

#include "render/shaders/bloom.glsl.h"
#include "render/shaders/blur.glsl.h"
#include "render/shaders/bright.glsl.h"
#include "render/shaders/crt.glsl.h"
#include "render/shaders/enlarge.glsl.h"
#include "render/shaders/grade.glsl.h"
#include "render/shaders/light.glsl.h"
#include "render/shaders/lit.glsl.h"
#include "render/shaders/mask.glsl.h"
#include "render/shaders/normals.glsl.h"
#include "render/shaders/outline.glsl.h"
#include "render/shaders/palette.glsl.h"

namespace clew {

Source builtInShader(const std::string& name) {
    constexpr std::pair<std::string_view, const char*> all[] = {{"@bloom", bloomScript}, {"@blur", blurScript},
        {"@bright", brightScript}, {"@crt", crtScript}, {"@enlarge", enlargeScript}, {"@grade", gradeScript},
        {"@light", lightScript}, {"@lit", litScript}, {"@mask", maskScript}, {"@normals", normalsScript},
        {"@outline", outlineScript}, {"@palette", paletteScript}};
    for (const auto& [known, text] : all) {
        if (known == name) return {name, text};
    }
    raise("Clew has no such shader");
}

} // namespace clew
