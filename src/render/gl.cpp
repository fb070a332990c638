#include "render/gl.h"

#include "core/base.h"

#include <SDL3/SDL_video.h>

namespace clew {

void (*findGlFunction(const char* name))() {
    const SDL_FunctionPointer found = SDL_GL_GetProcAddress(name);
    if (!found) raise("this graphics driver has no {}; Clew needs OpenGL 3.3", name);
    return found;
}

Gl::Gl() {
    // NOLINTBEGIN(bugprone-macro-parentheses)
#define CLEW_GL_FIND_1(name) name = reinterpret_cast<decltype(name)>(findGlFunction("gl" #name));
#define CLEW_GL_FIND(name, NAME) CLEW_GL_FIND_1(name)
    CLEW_GL_1(CLEW_GL_FIND_1)
    CLEW_GL_LATER(CLEW_GL_FIND)
    // NOLINTEND(bugprone-macro-parentheses)
}

} // namespace clew
