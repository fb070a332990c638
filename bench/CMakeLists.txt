find_package(benchmark REQUIRED)
add_custom_target(benchmarks)

# clew_bench(world SOURCES world.cpp LINKS clew::sim) makes bench_world, which bench/run runs.
function(clew_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(bench_${name} PRIVATE clew_options benchmark::benchmark_main ${arg_LINKS})
  add_dependencies(benchmarks bench_${name})
endfunction()

clew_bench(world SOURCES world.cpp LINKS clew::import)
clew_bench(content SOURCES content.cpp LINKS clew::import)
clew_bench(scale SOURCES scale.cpp LINKS clew::import)
find_library(tcod tcod REQUIRED)
clew_bench(rules SOURCES rules.cpp LINKS clew::rules ${tcod})
clew_bench(platformer SOURCES platformer.cpp LINKS clew::import clew::all)
clew_bench(updates SOURCES updates.cpp LINKS clew::import clew::all clew::session)
foreach(name platformer updates)
  target_compile_definitions(bench_${name} PRIVATE CLEW_HOME="${PROJECT_SOURCE_DIR}")
endforeach()

clew_bench(growth SOURCES growth.cpp LINKS clew::tool clew::all)

# These have a main of their own, and the scripts beside them run them.
foreach(name frames examples)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name} PRIVATE clew_options clew::import clew::player clew::all)
  add_dependencies(benchmarks ${name})
endforeach()
