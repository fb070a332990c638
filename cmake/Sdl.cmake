# SDL, as dep_sdl.

add_library(dep_sdl INTERFACE)
target_include_directories(dep_sdl SYSTEM INTERFACE $<BUILD_INTERFACE:${sdl_DIR}/include>)
if(EMSCRIPTEN) # A page has only its declarations.
  return()
endif()

# SDL configures slowly and on one core, so it is a project of its own that builds beside the engine, once
# for all the presets of a platform.
include(ExternalProject)
set(sdl_build ${CLEW_DEPS_DIR}/${CMAKE_SYSTEM_NAME}/sdl)
set(sdl_off SHARED TEST_LIBRARY INSTALL GPU RENDER CAMERA VULKAN SENSOR POWER DIALOG HAPTIC ASSEMBLY KMSDRM JACK SNDIO LIBURING)
list(TRANSFORM sdl_off REPLACE "(.+)" "-DSDL_\\1=OFF")
# It would try to compile a program for each of these, though every C library has them.
set(standard_c float_h inttypes_h limits_h math_h signal_h stdarg_h stdbool_h stddef_h stdint_h stdio_h stdlib_h string_h
    time_h wchar_h abs acos acosf asin asinf atan atan2 atan2f atanf atof atoi ceil ceilf copysign copysignf cos cosf exp
    expf fabs fabsf floor floorf fmod fmodf getenv log log10 log10f logf lround lroundf malloc memcmp memcpy memmove memset
    modf modff pow powf round roundf scalbn scalbnf sin sinf sqrt sqrtf sscanf strchr strcmp strlen strncmp strpbrk strrchr
    strstr strtod strtol strtoll strtoul strtoull tan tanf trunc truncf vsnprintf vsscanf wcscmp wcslen wcsncmp wcsstr wcstol)
string(TOUPPER "${standard_c}" standard_c)
list(TRANSFORM standard_c REPLACE "(.+)" "-DLIBC_HAS_\\1=1")
set(sdl_flags -O1)
if(CMAKE_CROSSCOMPILING)
  set(sdl_flags "-Os -ffunction-sections")
  list(APPEND sdl_off -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE})
endif()
ExternalProject_Add(sdl_project
  SOURCE_DIR ${sdl_DIR}
  BINARY_DIR ${sdl_build}
  CMAKE_ARGS ${sdl_off} ${standard_c} -DSDL_STATIC=ON -DCMAKE_BUILD_TYPE=Release
             "-DCMAKE_C_FLAGS_RELEASE=${sdl_flags} -DNDEBUG -DSDL_LEAN_AND_MEAN=1"
  INSTALL_COMMAND ""
  LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON
  BUILD_BYPRODUCTS ${sdl_build}/libSDL3.a)
target_link_libraries(dep_sdl INTERFACE
  $<BUILD_INTERFACE:${sdl_build}/libSDL3.a> $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/clew/libSDL3.a>)
if(WIN32)
  target_link_libraries(dep_sdl INTERFACE imm32 winmm version setupapi ole32 oleaut32 uuid)
elseif(APPLE)
  set(frameworks AudioToolbox Carbon Cocoa CoreAudio CoreHaptics CoreVideo ForceFeedback GameController IOKit Metal QuartzCore
      UniformTypeIdentifiers)
  list(TRANSFORM frameworks PREPEND "-framework ")
  target_link_libraries(dep_sdl INTERFACE ${frameworks})
else()
  find_package(Threads REQUIRED)
  target_link_libraries(dep_sdl INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()
