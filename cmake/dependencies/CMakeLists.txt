# One static library for each dependency, holding only the parts that Clew uses.

# Build trees share this folder, even those of other checkouts, and may configure at once. So nothing that is written
# there may depend on the tree or its options.
set(generated ${CLEW_DEPS_DIR}/generated)
# The standard headers of C++20 take longer to compile. Only fmt and Box2D share code with Clew's own files.
set(CMAKE_CXX_STANDARD 17)

function(clew_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 arg HOT "TEXT" "SOURCES;INCLUDE;DEFINE")
  if(arg_TEXT)
    file(CONFIGURE OUTPUT ${generated}/${name}.c CONTENT "${arg_TEXT}" @ONLY)
    list(APPEND arg_SOURCES ${generated}/${name}.c)
  endif()
  add_library(dep_${name} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
  set_property(GLOBAL APPEND PROPERTY CLEW_LIBRARIES dep_${name})
  target_include_directories(dep_${name} SYSTEM PUBLIC "$<BUILD_INTERFACE:${arg_INCLUDE}>")
  target_compile_definitions(dep_${name} PUBLIC ${arg_DEFINE})
  target_compile_options(dep_${name} PRIVATE $<IF:$<PLATFORM_ID:Emscripten>,$<IF:$<BOOL:${arg_HOT}>,-Os,-Oz>,$<IF:$<BOOL:${arg_HOT}>,-O2,-O1>>
    $<IF:$<STREQUAL:${name},musl>,-Werror=implicit-function-declaration,-w>)
endfunction()

clew_dependency(fmt SOURCES ${fmt_DIR}/src/format.cc INCLUDE ${fmt_DIR}/include)
target_compile_features(dep_fmt PRIVATE cxx_std_20)

file(GLOB zstd_sources ${zstd_DIR}/lib/common/*.c ${zstd_DIR}/lib/compress/*.c ${zstd_DIR}/lib/decompress/*.c)
clew_dependency(zstd HOT SOURCES ${zstd_sources} INCLUDE ${zstd_DIR}/lib)
target_compile_definitions(dep_zstd PRIVATE ZSTD_DISABLE_ASM DYNAMIC_BMI2=0
  $<$<PLATFORM_ID:Emscripten>:ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT>)
foreach(strategy GREEDY LAZY LAZY2 BTLAZY2 BTOPT)
  target_compile_definitions(dep_zstd PRIVATE ZSTD_EXCLUDE_${strategy}_BLOCK_COMPRESSOR)
endforeach()
if(NOT CLEW_TOOL)
  target_compile_definitions(dep_zstd PRIVATE ZSTD_EXCLUDE_BTULTRA_BLOCK_COMPRESSOR)
endif()

# Only its assembler for x86 and its pages of memory, as one file. On other processors it is empty.
set(asmjit_sources archtraits assembler codeholder codewriter constpool cpuinfo emithelper emitter emitterutils environment
    errorhandler func funcargscontext globals inst operand osutils string support target type virtmem zone zonehash zonelist
    zonestack zonetree zonevector)
list(TRANSFORM asmjit_sources PREPEND core/)
list(APPEND asmjit_sources x86/x86assembler x86/x86emithelper x86/x86func x86/x86instapi x86/x86instdb x86/x86operand)
list(TRANSFORM asmjit_sources REPLACE "(.+)" "#include <asmjit/\\1.cpp>\n")
string(JOIN "" asmjit_sources ${asmjit_sources})
file(CONFIGURE OUTPUT ${generated}/asmjit.cpp CONTENT "#ifdef __x86_64__\n${asmjit_sources}#endif\n")
set(asmjit_without FOREIGN DEPRECATED BUILDER COMPILER LOGGING TEXT VALIDATION INTROSPECTION)
list(TRANSFORM asmjit_without PREPEND ASMJIT_NO_)
clew_dependency(asmjit SOURCES ${generated}/asmjit.cpp INCLUDE ${asmjit_DIR}/src
  DEFINE ASMJIT_STATIC ASMJIT_BUILD_RELEASE ${asmjit_without})

# musl's maths, renamed so that neither the linker nor the compiler puts the system's in its place.
set(musl_functions acos asin atan atan2 cos cosh exp expm1 log log10 log2 pow sin sinh tan tanh
    cosf sinf __cosdf __sindf __rem_pio2f
    __cos __sin __tan __expo2 __rem_pio2 __rem_pio2_large
    __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow)
set(musl_tables exp_data log_data log2_data pow_data)
list(TRANSFORM musl_functions REPLACE "(.+)" "${musl_DIR}/src/math/\\1.c" OUTPUT_VARIABLE musl_sources)
list(TRANSFORM musl_tables REPLACE "(.+)" "${musl_DIR}/src/math/\\1.c" OUTPUT_VARIABLE musl_data)
set(renames "#include <math.h>\n#define hidden\n")
foreach(name ${musl_functions} __exp_data __log_data __log2_data __pow_log_data __sinl __cosl __tanl)
  string(APPEND renames "#define ${name} clew_${name}\n")
endforeach()
# Those that the others call, and that the system's header has declared only under their old names.
string(APPEND renames "double atan(double), exp(double), expm1(double);\n")
file(CONFIGURE OUTPUT ${generated}/musl/renames.h CONTENT "${renames}")
file(CONFIGURE OUTPUT ${generated}/musl/fp_arch.h CONTENT "")
file(COPY ${musl_DIR}/src/internal/libm.h DESTINATION ${generated}/musl)
# And its upper and lower case, which need no locale.
file(CONFIGURE OUTPUT ${generated}/musl/wctype.h CONTENT [[
#define wint_t unsigned
#define locale_t void*
#define towlower clew_towlower
#define towupper clew_towupper
#define __towlower_l clew_towlower_l
#define __towupper_l clew_towupper_l
#define weak_alias(old, new)
]])
clew_dependency(musl HOT SOURCES ${musl_sources} ${musl_data} ${musl_DIR}/src/ctype/towctrans.c)
target_include_directories(dep_musl PRIVATE ${generated}/musl)
if(WIN32 OR APPLE)
  file(CONFIGURE OUTPUT ${generated}/stubs/features.h CONTENT "")
  file(CONFIGURE OUTPUT ${generated}/stubs/endian.h CONTENT "#define __LITTLE_ENDIAN 1234\n#define __BIG_ENDIAN 4321\n#define __BYTE_ORDER 1234\n")
  target_include_directories(dep_musl PRIVATE ${generated}/stubs)
endif()
target_compile_options(dep_musl PRIVATE -include ${generated}/musl/renames.h)

clew_dependency(stb HOT INCLUDE ${stb_DIR} DEFINE STBI_NO_STDIO STBI_WRITE_NO_STDIO TEXT [[
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_MAX_DIMENSIONS 65536
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_rect_pack.h>
]])

# One file, in the namespace and with the settings that the physics kit's box2d.h gives it.
file(GLOB box2d_sources ${box2d_DIR}/src/collision/*.cpp ${box2d_DIR}/src/common/*.cpp ${box2d_DIR}/src/dynamics/*.cpp)
list(FILTER box2d_sources EXCLUDE REGEX "b2_timer")
list(TRANSFORM box2d_sources REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" box2d_sources ${box2d_sources})
file(CONFIGURE OUTPUT ${generated}/box2d.cpp CONTENT
  "#include <kits/physics/box2d.h>\nnamespace clew::box2d {\n${box2d_sources}}\n")
clew_dependency(box2d HOT SOURCES ${generated}/box2d.cpp INCLUDE ${box2d_DIR}/include)
target_include_directories(dep_box2d PRIVATE ${box2d_DIR}/src ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(dep_box2d PRIVATE dep_musl)
target_compile_features(dep_box2d PRIVATE cxx_std_20)

clew_dependency(pugixml SOURCES ${pugixml_DIR}/src/pugixml.cpp INCLUDE ${pugixml_DIR}/src
  DEFINE PUGIXML_NO_XPATH PUGIXML_NO_STL)
file(CONFIGURE OUTPUT ${generated}/tinygltf.cpp CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
clew_dependency(tinygltf SOURCES ${generated}/tinygltf.cpp INCLUDE ${tinygltf_DIR}
  DEFINE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_EXTERNAL_IMAGE)
target_include_directories(dep_tinygltf PRIVATE ${json_DIR}/single_include/nlohmann)
clew_dependency(yyjson SOURCES ${yyjson_DIR}/src/yyjson.c INCLUDE ${yyjson_DIR}/src
  DEFINE YYJSON_DISABLE_UTILS)
set(zlib_sources adler32 crc32 deflate inffast inflate inftrees trees zutil)
list(TRANSFORM zlib_sources REPLACE "(.+)" "${zlib_DIR}/\\1.c")
clew_dependency(zlib SOURCES ${zlib_sources} INCLUDE ${zlib_DIR} DEFINE Z_PREFIX ZLIB_CONST)

set(freetype_sources base/ftsystem base/ftinit base/ftdebug base/ftbase base/ftbitmap base/ftmm gzip/ftgzip
    truetype/truetype cff/cff sfnt/sfnt psaux/psaux psnames/psnames pshinter/pshinter smooth/smooth)
list(TRANSFORM freetype_sources REPLACE "(.+)" "${freetype_DIR}/src/\\1.c")
file(CONFIGURE OUTPUT ${generated}/freetype/modules.h CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
clew_dependency(freetype SOURCES ${freetype_sources} INCLUDE ${freetype_DIR}/include)
target_compile_definitions(dep_freetype PRIVATE
  FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H="${generated}/freetype/modules.h")
# Only fonts with no character map need the names of glyphs, which are 56 kB.
file(CONFIGURE OUTPUT ${generated}/freetype/options.h
  CONTENT "#include <freetype/config/ftoption.h>\n#undef FT_CONFIG_OPTION_ADOBE_GLYPH_LIST\n")
set_source_files_properties(${freetype_DIR}/src/psnames/psnames.c PROPERTIES
  COMPILE_DEFINITIONS FT_CONFIG_OPTIONS_H="${generated}/freetype/options.h")
# FreeType has its own copy of zlib, and this is the one name of both that Z_PREFIX leaves alone.
set_source_files_properties(${freetype_DIR}/src/gzip/ftgzip.c PROPERTIES COMPILE_DEFINITIONS z_errmsg=ft_z_errmsg)

clew_dependency(harfbuzz SOURCES ${harfbuzz_DIR}/src/harfbuzz.cc INCLUDE ${harfbuzz_DIR}/src)
target_compile_definitions(dep_harfbuzz PRIVATE HB_MINI HB_LEAN HB_OPTIMIZE_SIZE HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR NDEBUG)
# With HB_NO_OPEN it still calls the function that this leaves out.
file(CONFIGURE OUTPUT ${generated}/harfbuzz.h CONTENT "#undef HB_NO_OPEN\n")
target_compile_definitions(dep_harfbuzz PRIVATE HB_CONFIG_OVERRIDE_H="${generated}/harfbuzz.h")
target_compile_options(dep_harfbuzz PRIVATE -fno-exceptions -fno-rtti)

# The first line is for a linker that wants every name defined, even those that only unused code calls. They compile as
# one file, in this order.
set(icu_sources cstring ucptrie udataswp uinvchar
    cmemory uchar utrie2 ustring utf_impl ubidi_props ubidi ubidiln ubidiwrt)
list(TRANSFORM icu_sources REPLACE "(.+)" "${icu_DIR}/source/common/\\1.cpp")
clew_dependency(icu SOURCES ${icu_sources} INCLUDE ${icu_DIR}/source/common DEFINE U_STATIC_IMPLEMENTATION)
target_compile_definitions(dep_icu PRIVATE U_COMMON_IMPLEMENTATION)
set_target_properties(dep_icu PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${icu_DIR}/source/common/ubidi_props.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(unibreak_sources unibreakbase unibreakdef linebreak linebreakdata linebreakdef eastasianwidthdef emojidef graphemebreak)
list(TRANSFORM unibreak_sources REPLACE "(.+)" "${unibreak_DIR}/src/\\1.c")
clew_dependency(unibreak SOURCES ${unibreak_sources} INCLUDE ${unibreak_DIR}/src)

# Each built-in font, as a C array.
function(clew_font name folder pattern)
  set(source ${generated}/font${name}.c)
  if(NOT EXISTS ${source})
    file(GLOB_RECURSE found ${folder}/${pattern})
    list(GET found 0 found)
    file(READ ${found} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    file(WRITE ${source} "static const char bytes[] = \"${bytes}\";\n"
      "const struct { const char* bytes; unsigned size; } clew${name} = {bytes, sizeof bytes - 1};\n")
  endif()
  set(font_sources ${font_sources} ${source} PARENT_SCOPE)
endfunction()
clew_font(Sans ${noto_DIR} NotoSans-Regular.ttf)
clew_font(Bold ${noto_DIR} NotoSans-Bold.ttf)
clew_font(Arabic ${noto_DIR} NotoSansArabic-Regular.ttf)
clew_font(Hebrew ${noto_DIR} NotoSansHebrew-Regular.ttf)
clew_font(Symbols ${noto_DIR} NotoSansSymbols2-Regular.ttf)
clew_font(Japanese ${motoya_DIR} MTLc3m.ttf)
clew_font(Pixel ${spleen_DIR} spleen-8x16.otf)
clew_font(Small ${spleen_DIR} spleen-6x12.otf)
clew_dependency(fonts SOURCES ${font_sources})

file(CONFIGURE OUTPUT ${generated}/ogg/config_types.h CONTENT [[
#include <stdint.h>
typedef int16_t ogg_int16_t;
typedef uint16_t ogg_uint16_t;
typedef int32_t ogg_int32_t;
typedef uint32_t ogg_uint32_t;
typedef int64_t ogg_int64_t;
typedef uint64_t ogg_uint64_t;
]])
set(vorbis_sources bitrate block codebook envelope floor0 floor1 info lpc lsp mapping0 mdct psy registry res0 sharedbook
    smallft synthesis vorbisfile window)
list(TRANSFORM vorbis_sources REPLACE "(.+)" "${vorbis_DIR}/lib/\\1.c")
clew_dependency(vorbis SOURCES ${vorbis_sources} ${ogg_DIR}/src/bitwise.c ${ogg_DIR}/src/framing.c
  INCLUDE ${vorbis_DIR}/include ${ogg_DIR}/include ${generated})

# SDL owns the device, so miniaudio only decodes and mixes.
set(miniaudio_vorbis ${miniaudio_DIR}/extras/decoders/libvorbis)
set(miniaudio_reverb ${miniaudio_DIR}/extras/nodes/ma_reverb_node)
clew_dependency(miniaudio SOURCES ${miniaudio_vorbis}/miniaudio_libvorbis.c ${miniaudio_reverb}/ma_reverb_node.c
  INCLUDE ${miniaudio_DIR} ${miniaudio_vorbis} ${miniaudio_reverb}
  DEFINE MA_NO_DEVICE_IO MA_NO_THREADING MA_NO_RESOURCE_MANAGER MA_NO_ENCODING MA_NO_GENERATION
    $<$<NOT:$<BOOL:${CLEW_TOOL}>>:MA_NO_FLAC> TEXT [[
#define MINIAUDIO_IMPLEMENTATION
#include <miniaudio.h>
]])
target_link_libraries(dep_miniaudio PRIVATE dep_vorbis)

# What only importing and exporting need. No player has these.
clew_dependency(vorbis_encoder SOURCES ${vorbis_DIR}/lib/vorbisenc.c ${vorbis_DIR}/lib/analysis.c)
target_include_directories(dep_vorbis_encoder PRIVATE ${vorbis_DIR}/lib)
target_link_libraries(dep_vorbis_encoder PUBLIC dep_vorbis)

file(GLOB opus_sources ${opus_DIR}/celt/*.c ${opus_DIR}/silk/*.c ${opus_DIR}/src/opus.c ${opus_DIR}/src/opus_*decoder.c
  ${opus_DIR}/src/opus_multistream.c ${opusfile_DIR}/src/*.c)
list(FILTER opus_sources EXCLUDE REGEX
  "(demo|_encoder|enc_API|encode[a-z_]*|projection_decoder|NSQ[a-z_]*|VQ[A-Za-z_]*_EC|VAD|A2NLSF|control_[a-zA-Z_]+|http|wincerts)\\.c$")
clew_dependency(opus SOURCES ${opus_sources} INCLUDE ${opus_DIR}/include ${opusfile_DIR}/include)
target_include_directories(dep_opus PRIVATE ${opus_DIR}/celt ${opus_DIR}/silk ${opus_DIR}/silk/float)
target_compile_definitions(dep_opus PRIVATE OPUS_BUILD VAR_ARRAYS HAVE_LRINTF)
target_link_libraries(dep_opus PUBLIC dep_vorbis)

file(GLOB xmp_sources ${xmp_DIR}/src/lite/*.c)
clew_dependency(xmp SOURCES ${xmp_sources} INCLUDE ${xmp_DIR}/include DEFINE LIBXMP_STATIC)

file(GLOB webp_sources ${webp_DIR}/src/dec/*.c ${webp_DIR}/src/utils/*.c ${webp_DIR}/src/dsp/*.c)
list(FILTER webp_sources EXCLUDE REGEX "(_mips[a-z0-9_]*|_msa|_neon|_sse[0-9]+|enc|encode_utils|cost|ssim|writer_utils|idec_dec)\\.c$")
# With a configuration of its own, which is empty, it uses no processor's special instructions.
file(CONFIGURE OUTPUT ${generated}/webp/src/webp/config.h CONTENT "")
clew_dependency(webp SOURCES ${webp_sources} INCLUDE ${webp_DIR}/src)
target_include_directories(dep_webp PRIVATE ${webp_DIR} ${generated}/webp)
target_compile_definitions(dep_webp PRIVATE HAVE_CONFIG_H NDEBUG)

if(NOT CLEW_PLAYER)
  return()
endif()

clew_dependency(cli11 SOURCES ${cli11_DIR}/src/Precompile.cpp INCLUDE ${cli11_DIR}/include DEFINE CLI11_COMPILE)
set_source_files_properties(${cli11_DIR}/src/Precompile.cpp PROPERTIES COMPILE_OPTIONS -O0)

if(CLEW_TOOL)
  # As one file, and without its sockets. Messages are few, so it is not optimised, but for Windows: there it would have
  # 64,000 sections, over which MinGW's archiver takes minutes.
  set(cppdap_sources content_stream io nlohmann_json_serializer null_json_serializer protocol_events protocol_requests
      protocol_response protocol_types session typeinfo typeof)
  list(TRANSFORM cppdap_sources REPLACE "(.+)" "#include \"${cppdap_DIR}/src/\\1.cpp\"\n")
  string(JOIN "" cppdap_sources ${cppdap_sources})
  file(CONFIGURE OUTPUT ${generated}/cppdap.cpp CONTENT "${cppdap_sources}")
  clew_dependency(cppdap SOURCES ${generated}/cppdap.cpp INCLUDE ${cppdap_DIR}/include)
  target_include_directories(dep_cppdap SYSTEM PRIVATE ${json_DIR}/single_include)
  target_compile_definitions(dep_cppdap PRIVATE CPPDAP_JSON_NLOHMANN)
  target_compile_options(dep_cppdap PRIVATE $<IF:$<PLATFORM_ID:Windows>,-O1,-O0>)

  set(imgui_sources imgui imgui_draw imgui_tables imgui_widgets backends/imgui_impl_opengl3 backends/imgui_impl_sdl3
      misc/cpp/imgui_stdlib)
  list(TRANSFORM imgui_sources REPLACE "(.+)" "${imgui_DIR}/\\1.cpp")
  clew_dependency(imgui SOURCES ${imgui_sources} INCLUDE ${imgui_DIR} DEFINE IMGUI_DEFINE_MATH_OPERATORS
    IMGUI_USE_WCHAR32 IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_OBSOLETE_FUNCTIONS)
  target_compile_options(dep_imgui PRIVATE -Og)
  target_include_directories(dep_imgui SYSTEM PRIVATE ${sdl_DIR}/include)
endif()

include(Notices.cmake)
