# Lowest first. A module may include only itself and what it stands on.
clew_module(core USES dep_musl dep_zstd)
clew_module(luawe ON core)
clew_module(content ON luawe USES dep_stb)
clew_module(draw ON content USES dep_stb)
clew_module(text ON draw USES dep_freetype dep_harfbuzz dep_icu dep_unibreak)
clew_module(sim ON text)
clew_module(ui ON sim)
clew_module(kits/level ON sim)
clew_module(kits/all ON ui level)
clew_module(session ON sim)
clew_module(import ON sim USES dep_pugixml dep_yyjson dep_zlib dep_zstd dep_fonts dep_miniaudio)
if(CLEW_PLAYER)
  clew_module(render ON draw USES dep_sdl)
  clew_module(audio ON sim USES dep_miniaudio)
  clew_module(player ON session render audio USES dep_sdl dep_cli11)
  clew_module(tool ON player import USES dep_cli11 dep_yyjson)
  target_compile_definitions(clew_tool PRIVATE CLEW_VERSION="${PROJECT_VERSION}")

  add_executable(clew tool/main.cpp)
  target_link_libraries(clew PRIVATE clew_options clew::tool clew::all)
  target_compile_definitions(clew PRIVATE CLEW_HOME="${PROJECT_SOURCE_DIR}")
  set_target_properties(clew PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

# The interpreter is the one file worth its own flags. These keep GCC from merging its dispatch jumps.
set_source_files_properties(luawe/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_EXPORT_COMPILE_COMMANDS) # Clang's tools refuse them.
  set_source_files_properties(luawe/interpreter.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fno-tree-loop-distribute-patterns")
endif()
