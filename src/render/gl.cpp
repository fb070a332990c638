#include "render/gl.h"

#include "core/base.h"

#include <SDL3/SDL_video.h>

namespace clew {
namespace {

template <class F> void findFunction(F& function, const char* name) {
    function = reinterpret_cast<F>(SDL_GL_GetProcAddress(name));
    if (!function) raise("this graphics driver has no {}; Clew needs OpenGL 3.3", name);
}

} // namespace

Gl::Gl() {
#define CLEW_GL_FIND_1(name) findFunction(name, "gl" #name);
#define CLEW_GL_FIND(name, NAME) CLEW_GL_FIND_1(name)
    CLEW_GL_1(CLEW_GL_FIND_1)
    CLEW_GL_LATER(CLEW_GL_FIND)
}

} // namespace clew
