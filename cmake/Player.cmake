# A program starts on no C library that is older than the one it was linked with. CLEW_OLD_LIBC is a folder that
# tools/old-libc has made, with glibc 2.28 and a C++ library that was built for that.
function(clew_link_old_libc name)
  file(GLOB sysroot ${CLEW_OLD_LIBC}/*-conda-linux-gnu/sysroot)
  file(GLOB gcc ${CLEW_OLD_LIBC}/lib/gcc/*/*)
  # The C++ headers of a later one read this.
  file(CONFIGURE OUTPUT single_threaded.c CONTENT "char __libc_single_threaded;\n")
  target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/single_threaded.c)
  target_link_options(${name} PRIVATE --sysroot=${sysroot} -B${sysroot}/usr/lib64 -B${gcc} -L${gcc}
    -L${sysroot}/usr/lib64 -L${sysroot}/lib64 -pthread)
  target_link_libraries(${name} PRIVATE dl rt)
endfunction()

# clew_add_player(mine SOURCES main.cpp) makes a program that `clew export --player` can join a game to, for whichever
# platform is being built for. Its main calls clew::playExport.
function(clew_add_player name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE clew::all)
  if(EMSCRIPTEN)
    cmake_path(SET bridge NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/web/bridge.js)
    cmake_path(SET install NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/luawe/jit/backend/install.js)
    target_link_libraries(${name} PRIVATE clew::web)
    set_target_properties(${name} PROPERTIES LINK_DEPENDS "${bridge};${install}")
    target_link_options(${name} PRIVATE -fwasm-exceptions -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH
      -sALLOW_TABLE_GROWTH -sINVOKE_RUN=0 -sMODULARIZE -sEXPORT_NAME=createClew -sENVIRONMENT=web -sFILESYSTEM=0
      -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0 "SHELL:--js-library ${bridge}"
      "SHELL:--js-library ${install}"
      -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_clewFrame,_clewSetHidden,_clewSetContext,_clewSetFullscreen,_clewPlayTicks,_clewMerge,_clewTranslate,_clewBackUp,_clewRestore,_clewStartAgain,_clewResize,_clewEvent,_clewMix,_clewListControls)
    return()
  endif()

  # Of the copies of an inline function the linker keeps the first, and desktop's are hardly optimised.
  target_link_libraries(${name} PRIVATE clew::luawe clew::sim clew::desktop)
  if(APPLE)
    return()
  endif()
  target_link_options(${name} PRIVATE -Wl,--gc-sections)
  if(WIN32)
    # As iconRoom in src/export/icon.cpp. It holds a marker of 20 bytes, and then words of 4.
    set(icon_room 272000)
    math(EXPR words_before_last "(${icon_room} - 20) / 4 - 1")
    string(REPEAT "0L," ${words_before_last} zeros)
    string(APPEND zeros 0L)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.rc ${name}.rc @ONLY)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.rc)
    target_link_options(${name} PRIVATE -static -s -mwindows -Wl,--stack,8388608 -Wl,--no-insert-timestamp)
  elseif(NOT CLEW_SANITIZE)
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc -s)
    if(CLEW_OLD_LIBC)
      clew_link_old_libc(${name})
    endif()
  endif()
endfunction()
