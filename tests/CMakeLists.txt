if(CLEW_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
  foreach(source ${fuzzers})
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE clew_options clew::all clew::import clew::session -fsanitize=fuzzer)
    target_compile_definitions(fuzz_${name} PRIVATE CLEW_HOME="${PROJECT_SOURCE_DIR}")
  endforeach()
endif()

if(CMAKE_CROSSCOMPILING)
  add_executable(compare-tiers luawe/jit/compare.cpp)
  target_link_libraries(compare-tiers PRIVATE clew_options clew::luawe $<$<PLATFORM_ID:Windows>:-static>)
  target_compile_options(compare-tiers PRIVATE -O0)
endif()
if(EMSCRIPTEN)
  target_link_options(compare-tiers PRIVATE -O1 -fwasm-exceptions -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH
    -sALLOW_TABLE_GROWTH -sENVIRONMENT=node "SHELL:--js-library ${PROJECT_SOURCE_DIR}/src/luawe/jit/backend/install.js")
endif()

if(NOT TARGET clew OR CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(GTest QUIET)
find_library(rapidcheck rapidcheck)
if(NOT TARGET GTest::gmock OR NOT rapidcheck)
  message(STATUS "The tests are left out, since they need GoogleTest and RapidCheck; `make test` installs those")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
# Apart from their program, which waits for those that the tests run, so that they compile beside the engine.
add_library(clew_test_objects OBJECT ${sources})
target_include_directories(clew_test_objects PRIVATE .)
target_link_libraries(clew_test_objects PUBLIC
  clew_options clew::all clew::editor dep_sdl GTest::gmock GTest::gtest_main ${rapidcheck})
target_compile_definitions(clew_test_objects PRIVATE CLEW_HOME="${PROJECT_SOURCE_DIR}" CLEW_BUILD="${PROJECT_BINARY_DIR}")
target_compile_definitions(clew_test_objects PRIVATE $<$<BOOL:${CLEW_SANITIZE}>:CLEW_SANITIZE>)
target_compile_options(clew_test_objects PRIVATE -O0)
target_precompile_headers(clew_test_objects PRIVATE
  <algorithm> <filesystem> <functional> <fmt/ranges.h> <gmock/gmock.h> <rapidcheck.h> <sim/tick.h>)
set_target_properties(clew_test_objects PROPERTIES UNITY_BUILD ON)
add_executable(clew_tests)
target_link_libraries(clew_tests PRIVATE clew_test_objects)
# Of the copies of an inline function the linker keeps the first, and the tests' own are not optimised. So the engine's
# libraries go before them too.
get_property(libraries GLOBAL PROPERTY CLEW_LIBRARIES)
list(REMOVE_ITEM libraries clew_rules clew_web)
list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>")
target_link_options(clew_tests PRIVATE ${libraries})
set_target_properties(clew_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_library(steam_api MODULE export/steam_stand_in.cpp)
target_link_libraries(steam_api PRIVATE clew_options)
target_compile_options(steam_api PRIVATE -O0)
add_dependencies(clew_tests clew clew-player steam_api)

# These take seconds each. CI runs them, and `make test` does not.
set(long Solver.GivesEach* Solver.Decides* Solver.Agrees* RealWindow.* Corpus.TiledMaps* Oracle.* Export.EachExample*
  Export.AProgramInAZip* Saves.DamageUnder* Folder.BeingKilled* Phones.EachExample* YarnUpdates.Typos*
  Each/Edited.*/examples_* Each/Example.HasTheSameFuture*/examples_*)
# These are too slow under the sanitizers, or spend their time in other programs. `make soak` runs them there.
set(unsanitized AdventureByKeyboard.TheExample* Commands.ACaseCompares* Commands.WithNoDisplay* Corpus.TiledMaps*
  Export.EachExample* Export.AProgramInAZip* FirstRelease.ItsSavesOfTheExamples* FirstRelease.ItsExamples* Fluent.AMistake*
  Folder.BeingKilled* Manual.* Novel.RollsBackThousands* Oracle.* Paths.OnUnevenGround* Phones.EachExample* Physics.APyramid*
  RealWindow.* Roguelite.* Saves.DamageUnder* Solver.Agrees* Solver.Decides* Solver.GivesEach* Solver.ItsWalkthrough*
  SteadyFrame.OfAnExample* Types.Agree* YarnCommands.SolveReads* YarnUpdates.Typos* Each/Edited.*/examples_topple
  */ARareDraw */WordsThatAnEndlessCountChooses */kits_rpg_columns */sim_tasks_fast_* *ItIsSavedAndLoaded/examples_topple)
foreach(example adventure delve dungeon roguelite shooter skirmish tides village)
  list(APPEND unsanitized */examples_${example})
endforeach()

# A process for each test would spend longer starting than testing, so ctest runs a few shards.
function(clew_shards name count filter) # The rest is their environment.
  string(REPLACE ";" ":" filter "${filter}")
  foreach(number RANGE 1 ${count})
    math(EXPR index "${number} - 1")
    add_test(NAME ${name}${number} COMMAND clew_tests --gtest_brief=1 --gtest_filter=${filter})
    set_tests_properties(${name}${number} PROPERTIES
      LABELS ${name} ENVIRONMENT "GTEST_TOTAL_SHARDS=${count};GTEST_SHARD_INDEX=${index};${ARGN}")
  endforeach()
endfunction()
if(CLEW_SANITIZE)
  # ASan would spend a third of the time noting where each block came from. Run a failed test by itself to be told that.
  clew_shards(sanitized 12 "-${unsanitized}" ASAN_OPTIONS=malloc_context_size=3)
else()
  clew_shards(quick 12 "-${long}")
  clew_shards(long 8 "${long}")
endif()
