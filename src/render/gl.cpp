#include "render/gl.h"

#include "core/base.h"

#include <SDL3/SDL_video.h>

namespace clew {

void (*findGlFunction(const char* name))() {
    const SDL_FunctionPointer found = SDL_GL_GetProcAddress(name);
    if (!found) raise("this graphics driver has no {}; Clew needs OpenGL 3.3", name);
    return found;
}

Gl::Gl() = default;

} // namespace clew
