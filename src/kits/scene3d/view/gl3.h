#pragma once

// What 3D needs of OpenGL beyond what every game does.

#include "render/gl.h"

namespace clew::scene3d {

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define CLEW_GL3_1(X) X(CullFace) X(DepthMask) X(FrontFace) X(PolygonOffset) X(ReadBuffer)
#define CLEW_GL3_LATER(X) \
    X(BindBufferBase, BINDBUFFERBASE) X(BindRenderbuffer, BINDRENDERBUFFER) X(BlitFramebuffer, BLITFRAMEBUFFER) \
    X(BufferSubData, BUFFERSUBDATA) X(DeleteRenderbuffers, DELETERENDERBUFFERS) X(DrawBuffers, DRAWBUFFERS) \
    X(DrawElementsInstanced, DRAWELEMENTSINSTANCED) X(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER) \
    X(GenerateMipmap, GENERATEMIPMAP) X(GenRenderbuffers, GENRENDERBUFFERS) \
    X(RenderbufferStorageMultisample, RENDERBUFFERSTORAGEMULTISAMPLE) X(VertexAttribDivisor, VERTEXATTRIBDIVISOR)

struct Gl3 : Gl {
    CLEW_GL3_1(CLEW_GL_MEMBER_1)
    CLEW_GL3_LATER(CLEW_GL_MEMBER)
};
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

} // namespace clew::scene3d
