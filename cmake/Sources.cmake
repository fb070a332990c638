# Where the dependencies' sources come from.
#
# On Debian they come from the machine's own mirror. Elsewhere, or once a file has left Debian's pool, the same version
# comes from upstream. Both are checked by SHA-256, but for AsmJit, cppdap, stb, tinygltf and the fonts, whose upstreams
# publish no hash.

include(FetchContent)

if(EXISTS /usr/lib/apt/apt-helper)
  execute_process(
    COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
    OUTPUT_VARIABLE mirrors)
  string(REGEX MATCH "^[^\n]+" CLEW_MIRROR "${mirrors}")
endif()

# Unpacks one dependency under CLEW_DEPS_DIR, once, and sets NAME_DIR. After upstream's URL comes its own hash, or SAME
# where Debian has not repacked the file.
function(clew_source name pool_path sha256 upstream)
  string(SUBSTRING ${sha256} 0 8 pin)
  set(dir ${CLEW_DEPS_DIR}/src/${name}-${pin})
  set(${name}_DIR ${dir} PARENT_SCOPE)
  if(EXISTS ${dir}.ready)
    return()
  endif()

  message(STATUS "Fetching ${name}")
  set(from URL ${upstream})
  if(ARGN)
    string(REPLACE SAME ${sha256} upstream_sha256 ${ARGN})
    list(APPEND from URL_HASH SHA256=${upstream_sha256})
  endif()
  if(CLEW_MIRROR)
    cmake_path(GET pool_path FILENAME archive)
    set(archive ${CLEW_DEPS_DIR}/downloads/${archive})
    file(MAKE_DIRECTORY ${CLEW_DEPS_DIR}/downloads)
    execute_process(
      COMMAND /usr/lib/apt/apt-helper -qq -o Acquire::Retries=3 -o APT::Sandbox::User=root
              download-file ${CLEW_MIRROR}pool/main/${pool_path} ${archive} SHA256:${sha256}
      RESULT_VARIABLE failed)
    if(failed)
      message(STATUS "Debian's mirror did not give ${pool_path}, so it comes from ${upstream}")
      unset(archive)
    endif()
  endif()
  if(archive MATCHES "\\.deb$")
    execute_process(COMMAND dpkg-deb --extract ${archive} ${dir} COMMAND_ERROR_IS_FATAL ANY)
  elseif(archive)
    file(MAKE_DIRECTORY ${dir})
    execute_process(COMMAND tar --extract --no-same-owner --strip-components=1 --file ${archive} --directory ${dir}
      COMMAND_ERROR_IS_FATAL ANY)
  else()
    FetchContent_Populate(${name} QUIET ${from} SOURCE_DIR ${dir} DOWNLOAD_EXTRACT_TIMESTAMP ON)
  endif()
  file(TOUCH ${dir}.ready)
endfunction()

clew_source(fmt f/fmtlib/fmtlib_11.1.1+ds1.orig.tar.xz
  7d8550c9c5fdc4d03d50b55e0697176a19d3f34a3070580fb54e282da1aca555
  https://github.com/fmtlib/fmt/archive/refs/tags/11.1.1.tar.gz
  482eed9efbc98388dbaee5cb5f368be5eca4893456bb358c18b7ff71f835ae43)
# Only its maths and its cases are used, and their every bit is in players' recordings, so it stays at this version.
clew_source(musl m/musl/musl_1.2.3.orig.tar.gz
  7d5b0b6062521e4627e099e4c9dc8248d32a30285e959b7eecaa780cf8cfd4a4
  https://musl.libc.org/releases/musl-1.2.3.tar.gz SAME)
clew_source(zstd libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz
  0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
  eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
clew_source(asmjit a/asmjit/asmjit_0.0~git20231115.1da9e4d.orig.tar.xz
  361308fc510137aa87d4dd6587ec84949b01ad654b77feea8ef145046587d493
  https://github.com/asmjit/asmjit/archive/1da9e4d.tar.gz)
clew_source(stb libs/libstb/libstb_0.0~git20250907.fede005+ds.orig.tar.xz
  f6dcc67fcf215d3e59ede31fa7b9e744826642519dc628d9edde7ffec01ed3b5
  https://github.com/nothings/stb/archive/fede005abaf93d9d7f3a679d1999b2db341b360f.tar.gz)
clew_source(freetype f/freetype/freetype_2.14.3+dfsg.orig.tar.xz
  dc1bec263a6fffa436029efe6428f601d6b1a0b800837508ee3e49bbab8f1006
  https://download.savannah.gnu.org/releases/freetype/freetype-2.14.3.tar.xz
  36bc4f1cc413335368ee656c42afca65c5a3987e8768cc28cf11ba775e785a5f)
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
  https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz SAME)
clew_source(icu i/icu/icu_76.1.orig.tar.gz
  dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e
  https://github.com/unicode-org/icu/releases/download/release-76-1/icu4c-76_1-src.tgz SAME)
clew_source(unibreak libu/libunibreak/libunibreak_6.1.orig.tar.gz
  890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
  https://github.com/adah1972/libunibreak/releases/download/libunibreak_6_1/libunibreak-6.1.tar.gz
  cc4de0099cf7ff05005ceabff4afed4c582a736abc38033e70fdac86335ce93f)

clew_source(miniaudio m/miniaudio/miniaudio_0.11.22+dfsg.orig.tar.gz
  c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
  https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
  bcb07bfb27e6fa94d34da73ba2d5642d4940b208ec2a660dbf4e52e6b7cd492f)
clew_source(ogg libo/libogg/libogg_1.3.6.orig.tar.xz
  5c8253428e181840cd20d41f3ca16557a9cc04bad4a3d04cce84808677fa1061
  https://downloads.xiph.org/releases/ogg/libogg-1.3.6.tar.xz SAME)
clew_source(vorbis libv/libvorbis/libvorbis_1.3.7.orig.tar.gz
  0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
  https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz SAME)
clew_source(opus o/opus/opus_1.5.2.orig.tar.gz
  65c1d2f78b9f2fb20082c38cbe47c951ad5839345876e46941612ee87f9a7ce1
  https://downloads.xiph.org/releases/opus/opus-1.5.2.tar.gz SAME)
clew_source(opusfile o/opusfile/opusfile_0.12.orig.tar.gz
  118d8601c12dd6a44f52423e68ca9083cc9f2bfe72da7a8c1acb22a80ae3550b
  https://downloads.xiph.org/releases/opus/opusfile-0.12.tar.gz SAME)
clew_source(xmp libx/libxmp/libxmp_4.6.2.orig.tar.gz
  acac1705be2c4fb4d2d70dc05759853ba6aab747a83de576b082784d46f5a4b9
  https://github.com/libxmp/libxmp/releases/download/libxmp-4.6.2/libxmp-4.6.2.tar.gz SAME)
clew_source(webp libw/libwebp/libwebp_1.5.0.orig.tar.gz
  7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c
  https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.5.0.tar.gz SAME)
# Its every bit is in players' recordings, and the physics kit names its private members, so it stays at this version.
clew_source(box2d b/box2d/box2d_2.4.1.orig.tar.gz
  d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
  https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz SAME)
clew_source(pugixml p/pugixml/pugixml_1.14.orig.tar.gz
  610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
  https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz SAME)
clew_source(yyjson y/yyjson/yyjson_0.10.0+ds.orig.tar.xz
  ae6fde69a193e10afab426ef13f113d6903446405f9db9ee98bfb572bd6c961a
  https://github.com/ibireme/yyjson/archive/refs/tags/0.10.0.tar.gz
  0d901cb2c45c5586e3f3a4245e58c2252d6b24bf4b402723f6179523d389b165)
clew_source(tinygltf t/tinygltf/tinygltf_2.9.7+dfsg.orig.tar.xz
  a492b29ff68cb8fc08baa8c16663047bc4de1c7632676989db8575b887ff09ca
  https://github.com/syoyo/tinygltf/archive/refs/tags/v2.9.7.tar.gz)
clew_source(json n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz
  0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
  https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz SAME)
clew_source(zlib z/zlib/zlib_1.3.dfsg+really1.3.2.orig.tar.gz
  7b6903eb019983987b7112eccf90f1703f1c6c0e0cede36564bf611d19ca579d
  https://github.com/madler/zlib/releases/download/v1.3.2/zlib-1.3.2.tar.xz
  d7a0654783a4da529d1bb793b7ad9c3318020af77667bcae35f95d0e42a792f3)

if(CLEW_PLAYER)
  clew_source(sdl libs/libsdl3/libsdl3_3.2.10+ds.orig.tar.xz
    dede2b1f08d2a7c6c5ec558258de75c846c5e3ea5e5687f8b2f9d896c8467335
    https://github.com/libsdl-org/SDL/releases/download/release-3.2.10/SDL3-3.2.10.tar.gz
    f87be7b4dec66db4098e9c167b2aa34e2ca10aeb5443bdde95ae03185ed513e0)
  clew_source(cli11 c/cli11/cli11_2.4.1+ds.orig.tar.xz
    0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292
    https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
    73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)
endif()
if(CLEW_PLAYER AND CLEW_TOOL)
  clew_source(cppdap c/cppdap/cppdap_1.58.0a.orig.tar.gz
    f8c80d6bfdd2e61bf527267629d723860feafee2ec9217901ab4bb4fe403b8ef
    https://github.com/google/cppdap/archive/252b568.tar.gz)
  clew_source(imgui i/imgui/imgui_1.92.2b+ds.orig.tar.xz
    e7bd201d56b5ee90d24d5dac85e5c12f98bdb95410252a62d27b7f89e4566d48
    https://github.com/ocornut/imgui/archive/refs/tags/v1.92.2b.tar.gz
    da3d453cce74e0fb3d67f8d798a2a8d04fcaf0b33ce0e0131d0695dfc4f64191)
endif()
