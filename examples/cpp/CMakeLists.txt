# Three ways to use Clew from C++. Against an installed Clew:
#
#     cmake -S examples/cpp -B out -DCMAKE_PREFIX_PATH=/where/it/is && cmake --build out
#
# Or have CMake fetch and build as much of it as is used, with -DCLEW_GIT=URL.
cmake_minimum_required(VERSION 3.25)
project(clew_examples CXX)

if(CLEW_GIT)
  include(FetchContent)
  FetchContent_Declare(clew GIT_REPOSITORY ${CLEW_GIT} GIT_TAG ${CLEW_GIT_TAG})
  FetchContent_MakeAvailable(clew)
elseif(NOT TARGET clew::core)
  find_package(clew REQUIRED)
endif()

# A rules module by itself, with no window and no scripts.
add_executable(paths paths.cpp)
target_link_libraries(paths PRIVATE clew::rules)

if(TARGET clew::tool)
  # A whole game with no script.
  add_executable(cellar cellar.cpp)
  target_link_libraries(cellar PRIVATE clew::all clew::import clew::desktop)

  # A kit and a service of one's own, in a `clew` command and in a player for its exports.
  add_executable(weather-clew weather/tool.cpp weather/weather.cpp)
  target_link_libraries(weather-clew PRIVATE clew::all clew::tool)
  target_compile_definitions(weather-clew PRIVATE CLEW_HOME="${clew_HOME}")
  clew_add_player(weather-player SOURCES weather/player.cpp weather/weather.cpp)
endif()
