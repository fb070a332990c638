# Lowest first. A module may include only itself and what it stands on.
clew_module(core HOT USES dep_musl dep_zstd)
clew_module(luawe HOT ON core USES dep_asmjit)
# The VM writes its registers one by one. Reading two at once, or calling memmove for a few values, would stall it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_EXPORT_COMPILE_COMMANDS) # Clang's tools refuse them.
  target_compile_options(clew_luawe PRIVATE -fno-tree-slp-vectorize -fno-tree-loop-distribute-patterns)
endif()
clew_module(content ON luawe USES dep_stb dep_miniaudio dep_vorbis)
clew_module(draw HOT ON content USES dep_stb)
clew_module(text ON draw USES dep_musl dep_freetype dep_harfbuzz dep_icu dep_unibreak)

# A genre's rules are linked only by its kit.
clew_module(rules HOT NAME rules_base ON core WITHOUT stats quests actors battle board dungeon overworld)
clew_module(rules/stats NAME rules_stats ON rules_base)
clew_module(rules/quests NAME rules_quests ON rules_base)
clew_module(rules/actors NAME rules_actors ON rules_stats)
clew_module(rules/battle NAME rules_battle ON rules_stats)
clew_module(rules/board NAME rules_board ON rules_base)
clew_module(rules/dungeon HOT NAME rules_dungeon ON rules_base)
clew_module(rules/overworld NAME rules_overworld ON rules_base)
add_library(clew_rules INTERFACE)
add_library(clew::rules ALIAS clew_rules)
set_target_properties(clew_rules PROPERTIES EXPORT_NAME rules)
set_property(GLOBAL APPEND PROPERTY CLEW_LIBRARIES clew_rules)
target_link_libraries(clew_rules INTERFACE clew::rules_quests clew::rules_actors clew::rules_battle clew::rules_board
  clew::rules_dungeon clew::rules_overworld)

clew_module(sim HOT ON text rules_base)
clew_module(ui ON sim)
clew_module(kits/level ON sim)
clew_module(kits/actors ON sim rules_actors)
clew_module(kits/adventure ON ui)
clew_module(kits/battle ON sim rules_battle)
clew_module(kits/board ON sim rules_board)
clew_module(kits/overworld ON sim rules_overworld rules_stats)
clew_module(kits/physics HOT ON sim USES dep_box2d)
# Box2D has no way to read or set all of its state, so the kit reaches into it.
target_compile_options(clew_physics PRIVATE -fno-access-control)
clew_module(kits/platformer HOT ON sim)
clew_module(kits/roguelike ON sim rules_dungeon rules_stats)
clew_module(kits/rpg ON ui rules_quests)
clew_module(kits/story ON sim)
if(CLEW_PLAYER)
  clew_module(render HOT ON draw USES dep_sdl)
  clew_module(kits/scene3d HOT ON sim render USES dep_sdl)
endif()
clew_module(kits/all ON ui ${CLEW_KITS})
clew_module(session ON sim)
clew_module(solver HOT ON session ui)
clew_module(debug HOT ON session)
clew_module(import ON sim USES dep_pugixml dep_yyjson dep_zlib dep_zstd dep_fonts dep_miniaudio
  dep_vorbis dep_opus dep_xmp dep_webp dep_tinygltf)
clew_module(export ON text USES dep_zlib dep_harfbuzz dep_miniaudio dep_vorbis_encoder)

# These include windows.h, whose macros would reach the rest of a unity file.
set_source_files_properties(core/bytes/files.cpp desktop/process.cpp desktop/speech.cpp luawe/jit/backend/x64.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The compiler declares its one function by itself, wherever there is a thread_local.
set_source_files_properties(core/memory/thread_exit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_features(clew_core PUBLIC cxx_std_20)
target_compile_options(clew_core INTERFACE -ffp-contract=off)
target_compile_definitions(clew_content PRIVATE CLEW_VERSION="${PROJECT_VERSION}")
list(TRANSFORM CLEW_KITS REPLACE "(.+)" "KIT(\\1)" OUTPUT_VARIABLE kits)
list(JOIN kits "" kits)
target_compile_options(clew_all PRIVATE "-DCLEW_KITS=${kits}")

if(CLEW_PLAYER)
  clew_module(audio ON sim USES dep_miniaudio)
  clew_module(player ON session render audio USES dep_sdl dep_notices)
  file(GLOB_RECURSE played RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp *.h *.js *.luau *.glsl)
  list(FILTER played EXCLUDE REGEX "^(import|export|solver|debug|tool|editor)/")
  # Windows takes no command as long as this list.
  set(list ${CMAKE_CURRENT_BINARY_DIR}/played.txt)
  file(CONFIGURE OUTPUT ${list} CONTENT "${played}")
  add_custom_command(OUTPUT build_id.cpp DEPENDS ${played} ${list} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DLIST=${list} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp
      -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake COMMENT "Hashing the players' source")
  target_sources(clew_player PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  clew_module(desktop GLUE ON player USES dep_sdl dep_cli11)
  clew_module(web ON player USES dep_sdl)
  set_target_properties(clew_web PROPERTIES EXCLUDE_FROM_ALL ON)

  clew_add_player(clew-player SOURCES player/main.cpp)
  target_link_libraries(clew-player PRIVATE clew_options)
  set_target_properties(clew-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLEW_PLAYERS_DIR}
    OUTPUT_NAME $<IF:$<PLATFORM_ID:Emscripten>,web,$<LOWER_CASE:${CMAKE_SYSTEM_NAME}>>)
endif()

if(CLEW_PLAYER AND EMSCRIPTEN)
  # With this a page unpacks its player. Browsers have only gzip, which leaves a fifth more than zstd.
  add_executable(clew-unpack web/unpack/main.cpp)
  target_include_directories(clew-unpack PRIVATE .)
  target_compile_options(clew-unpack PRIVATE -O2)
  target_link_libraries(clew-unpack PRIVATE clew_options dep_zstd)
  target_link_options(clew-unpack PRIVATE -nostdlib++ --no-entry -sINITIAL_MEMORY=64MB
    -sEXPORTED_FUNCTIONS=_ZSTD_decompress,_joinStreams,_malloc)
  set_target_properties(clew-unpack PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLEW_PLAYERS_DIR} OUTPUT_NAME unpack SUFFIX .wasm)

  # The same player before it is optimised, which takes a second to link and still says what refers to what.
  clew_add_player(clew-player-linked SOURCES player/main.cpp)
  target_link_libraries(clew-player-linked PRIVATE clew_options)
  target_link_options(clew-player-linked PRIVATE --oformat=bare -Wno-experimental -Wl,--emit-relocs)
  set_target_properties(clew-player-linked PROPERTIES SUFFIX .wasm)
  add_dependencies(clew-player clew-unpack clew-player-linked)

  # A large function that is inlined cannot be left out, and it compresses worse. A second pass takes 1% more off.
  target_link_options(clew-player PRIVATE --emit-symbol-map -Wl,--no-demangle
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60,-Oz)
  set(parts ${PROJECT_SOURCE_DIR}/cmake/parts)
  set_property(TARGET clew-player APPEND PROPERTY LINK_DEPENDS ${parts}/parts.mjs ${parts}/linked.mjs)
  add_custom_command(TARGET clew-player POST_BUILD VERBATIM COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${parts}/parts.mjs
    $<TARGET_FILE:clew-player-linked> ${CLEW_PLAYERS_DIR}/web.wasm ${CLEW_PLAYERS_DIR}/web.js.symbols)
endif()

if(CLEW_PLAYER AND CLEW_TOOL)
  clew_module(tool GLUE ON desktop import export solver debug USES dep_cli11 dep_cppdap dep_yyjson dep_sdl)
  list(JOIN clew_all_kits " " kits)
  target_compile_definitions(clew_tool PRIVATE CLEW_VERSION="${PROJECT_VERSION}" CLEW_ALL_KITS="${kits}")

  clew_module(editor GLUE ON tool level adventure USES dep_imgui dep_sdl)

  add_executable(clew tool/main.cpp)
  # Of the copies of an inline function the linker keeps the first, so the best optimised modules lead.
  target_link_libraries(clew PRIVATE clew_options clew::luawe clew::sim clew::solver clew::import clew::editor clew::all)
  target_link_options(clew PRIVATE $<$<PLATFORM_ID:Windows>:-static -s LINKER:--stack,8388608>)
  target_compile_definitions(clew PRIVATE CLEW_HOME="${PROJECT_SOURCE_DIR}")
  set_target_properties(clew PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

# The interpreter is the one file worth its own flags. These keep GCC from merging its dispatch jumps.
set_source_files_properties(luawe/vm/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_EXPORT_COMPILE_COMMANDS) # Clang's tools refuse them.
  set_source_files_properties(luawe/vm/interpreter.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize")
elseif(EMSCRIPTEN)
  # A page is built for size, but for what runs for each instruction or each thing.
  set_source_files_properties(luawe/vm/interpreter.cpp luawe/vm/compiled.cpp luawe/jit/runtime.cpp
    sim/binding/shortcuts.cpp sim/actions/fast_tween.cpp sim/things/motion.cpp
    sim/view/plain_sprites.cpp kits/scene3d/view/collect.cpp kits/scene3d/things/solid.cpp kits/scene3d/things/figure.cpp
    kits/scene3d/pose.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()
