# Where the dependencies' sources come from.
#
# On Debian they come from the machine's own mirror, each pinned by SHA-256. Elsewhere the same version is
# taken from upstream, whose archives differ from Debian's repacked ones and are pinned by version alone.

include(FetchContent)

if(EXISTS /usr/lib/apt/apt-helper)
  execute_process(
    COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
    OUTPUT_VARIABLE mirrors)
  string(REGEX MATCH "^[^\n]+" CLEW_MIRROR "${mirrors}")
endif()

# Unpacks one dependency under CLEW_DEPS_DIR, once, and sets NAME_DIR.
function(clew_source name pool_path sha256 upstream)
  string(SUBSTRING ${sha256} 0 8 pin)
  set(dir ${CLEW_DEPS_DIR}/src/${name}-${pin})
  set(${name}_DIR ${dir} PARENT_SCOPE)
  if(EXISTS ${dir}.ready)
    return()
  endif()

  message(STATUS "Fetching ${name}")
  set(from URL ${upstream})
  if(CLEW_MIRROR)
    cmake_path(GET pool_path FILENAME archive)
    set(archive ${CLEW_DEPS_DIR}/downloads/${archive})
    file(MAKE_DIRECTORY ${CLEW_DEPS_DIR}/downloads)
    execute_process(
      COMMAND /usr/lib/apt/apt-helper -qq -o Acquire::Retries=3 -o APT::Sandbox::User=root
              download-file ${CLEW_MIRROR}pool/main/${pool_path} ${archive} SHA256:${sha256}
      COMMAND_ERROR_IS_FATAL ANY)
    set(from URL ${archive})
  endif()
  if(archive MATCHES "\\.deb$")
    execute_process(COMMAND dpkg-deb --extract ${archive} ${dir} COMMAND_ERROR_IS_FATAL ANY)
  else()
    FetchContent_Populate(${name} QUIET ${from} SOURCE_DIR ${dir} DOWNLOAD_EXTRACT_TIMESTAMP ON)
  endif()
  file(TOUCH ${dir}.ready)
endfunction()

clew_source(fmt f/fmtlib/fmtlib_10.1.1+ds1.orig.tar.gz
  7000f214d2628f04174822f8048c573f1608194408d7931121595a03f1c18a17
  https://github.com/fmtlib/fmt/archive/refs/tags/10.1.1.tar.gz)
clew_source(musl m/musl/musl_1.2.3.orig.tar.gz
  7d5b0b6062521e4627e099e4c9dc8248d32a30285e959b7eecaa780cf8cfd4a4
  https://musl.libc.org/releases/musl-1.2.3.tar.gz)
clew_source(zstd libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz
  0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  https://github.com/facebook/zstd/archive/refs/tags/v1.5.7.tar.gz)
clew_source(stb libs/libstb/libstb_0.0~git20241109.5c20573+ds.orig.tar.xz
  a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
  https://github.com/nothings/stb/archive/5c20573.tar.gz)
clew_source(freetype f/freetype/freetype_2.12.1+dfsg.orig.tar.xz
  7dedb6b9adf331559daea614a83b8de42a753e685ec8e1c4bdb4529eb880b0d1
  https://download.savannah.gnu.org/releases/freetype/freetype-2.12.1.tar.xz)
clew_source(noto f/fonts-noto/fonts-noto-core_20201225-1_all.deb
  58f4f0bb6720f919f92096b3508e1412a0f1544424ade6c5b5bf1eb694dd64ba
  https://github.com/notofonts/noto-fonts/archive/refs/tags/v20201206-phase3.tar.gz)

clew_source(motoya f/fonts-motoya-l-cedar/fonts-motoya-l-cedar_1.01-5_all.deb
  e107f9eca4c82752feed9917311a5dee8a98d7c762ca824d85b40cbf32e53cd1
  https://android.googlesource.com/platform/frameworks/base/+archive/refs/tags/android-4.4_r1/data/fonts.tar.gz)
clew_source(spleen f/fonts-spleen/fonts-spleen_1.9.1-1_all.deb
  30327f54c2ef1bf9b257cebe601df089b1791d68f05df5fa175bb7d8aa014cc6
  https://github.com/fcambus/spleen/releases/download/1.9.1/spleen-1.9.1.tar.gz)
clew_source(harfbuzz h/harfbuzz/harfbuzz_10.2.0.orig.tar.xz
  620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
  https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz)
clew_source(icu i/icu/icu_76.1.orig.tar.gz
  dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e
  https://github.com/unicode-org/icu/releases/download/release-76-1/icu4c-76_1-src.tgz)
clew_source(unibreak libu/libunibreak/libunibreak_6.1.orig.tar.gz
  890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
  https://github.com/adah1972/libunibreak/releases/download/libunibreak_6_1/libunibreak-6.1.tar.gz)

clew_source(miniaudio m/miniaudio/miniaudio_0.11.22+dfsg.orig.tar.gz
  c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
  https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz)
clew_source(ogg libo/libogg/libogg_1.3.5.orig.tar.xz
  c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
  https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz)
clew_source(vorbis libv/libvorbis/libvorbis_1.3.7.orig.tar.gz
  0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
  https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz)
clew_source(pugixml p/pugixml/pugixml_1.14.orig.tar.gz
  610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
  https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz)
clew_source(yyjson y/yyjson/yyjson_0.10.0+ds.orig.tar.xz
  ae6fde69a193e10afab426ef13f113d6903446405f9db9ee98bfb572bd6c961a
  https://github.com/ibireme/yyjson/archive/refs/tags/0.10.0.tar.gz)
clew_source(zlib z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz)

if(CLEW_PLAYER)
  clew_source(sdl libs/libsdl3/libsdl3_3.2.10+ds.orig.tar.xz
    dede2b1f08d2a7c6c5ec558258de75c846c5e3ea5e5687f8b2f9d896c8467335
    https://github.com/libsdl-org/SDL/archive/refs/tags/release-3.2.10.tar.gz)
  clew_source(cli11 c/cli11/cli11_2.4.1+ds.orig.tar.xz
    0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292
    https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz)
endif()
if(CLEW_PLAYER AND CLEW_TOOL)
  clew_source(imgui i/imgui/imgui_1.90.1+ds.orig.tar.xz
    ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
    https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz)
endif()
