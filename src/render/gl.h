#pragma once

// The part of OpenGL 3.3 core that WebGL 2 also has, found at run time.

// A page links only the functions that are named here.
#ifdef __EMSCRIPTEN__
#define GL_GLEXT_PROTOTYPES
#endif
// Otherwise SDL includes windows.h for it, whose macros take words such as "near".
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall
#endif
#include <SDL3/SDL_opengl.h>

namespace clew {

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define CLEW_GL_1(X) \
    X(ActiveTexture) X(BindTexture) X(Clear) X(ClearColor) X(DeleteTextures) X(Disable) X(DrawElements) X(Enable) X(GenTextures) \
    X(GetIntegerv) X(ReadPixels) X(Scissor) X(TexImage2D) X(TexParameteri) X(TexSubImage2D) X(Viewport)
#define CLEW_GL_LATER(X) \
    X(AttachShader, ATTACHSHADER) X(BindBuffer, BINDBUFFER) X(BindFramebuffer, BINDFRAMEBUFFER) \
    X(BindVertexArray, BINDVERTEXARRAY) X(BlendFuncSeparate, BLENDFUNCSEPARATE) X(BufferData, BUFFERDATA) \
    X(CompileShader, COMPILESHADER) X(CreateProgram, CREATEPROGRAM) X(CreateShader, CREATESHADER) \
    X(DeleteBuffers, DELETEBUFFERS) X(DeleteFramebuffers, DELETEFRAMEBUFFERS) X(DeleteProgram, DELETEPROGRAM) \
    X(DeleteShader, DELETESHADER) X(DeleteVertexArrays, DELETEVERTEXARRAYS) \
    X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) \
    X(GenBuffers, GENBUFFERS) X(GenFramebuffers, GENFRAMEBUFFERS) X(GenVertexArrays, GENVERTEXARRAYS) \
    X(GetActiveUniform, GETACTIVEUNIFORM) X(GetProgramInfoLog, GETPROGRAMINFOLOG) X(GetProgramiv, GETPROGRAMIV) \
    X(GetShaderInfoLog, GETSHADERINFOLOG) X(GetShaderiv, GETSHADERIV) X(GetUniformLocation, GETUNIFORMLOCATION) \
    X(LinkProgram, LINKPROGRAM) X(ShaderSource, SHADERSOURCE) X(UseProgram, USEPROGRAM) \
    X(Uniform1fv, UNIFORM1FV) X(Uniform2fv, UNIFORM2FV) X(Uniform3fv, UNIFORM3FV) X(Uniform4fv, UNIFORM4FV) \
    X(Uniform1iv, UNIFORM1IV) X(Uniform2iv, UNIFORM2IV) X(Uniform3iv, UNIFORM3IV) X(Uniform4iv, UNIFORM4IV) \
    X(Uniform1uiv, UNIFORM1UIV) X(Uniform2uiv, UNIFORM2UIV) X(Uniform3uiv, UNIFORM3UIV) X(Uniform4uiv, UNIFORM4UIV) \
    X(UniformMatrix2fv, UNIFORMMATRIX2FV) X(UniformMatrix3fv, UNIFORMMATRIX3FV) X(UniformMatrix4fv, UNIFORMMATRIX4FV) \
    X(VertexAttribPointer, VERTEXATTRIBPOINTER)

/// Refuses one that the driver lacks.
void (*findGlFunction(const char* name))();
/// What a shader's source begins with on this platform.
extern const char* const shaderVersion;

struct Gl {
    /// Needs a current context. Refuses one that lacks a function.
    Gl();

#ifdef __EMSCRIPTEN__
#define CLEW_GL_FOUND(name, Type) Type name = gl##name;
#else
#define CLEW_GL_FOUND(name, Type) Type name = reinterpret_cast<Type>(findGlFunction("gl" #name));
#endif
#define CLEW_GL_MEMBER_1(name) CLEW_GL_FOUND(name, decltype(&gl##name))
#define CLEW_GL_MEMBER(name, NAME) CLEW_GL_FOUND(name, PFNGL##NAME##PROC)
    CLEW_GL_1(CLEW_GL_MEMBER_1)
    CLEW_GL_LATER(CLEW_GL_MEMBER)
};
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

} // namespace clew
