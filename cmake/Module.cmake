# How one folder of src/ becomes one library.

# Each unity file instantiates the same templates again, so few large ones are quickest from cold.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 56 CACHE STRING "Files to a unity file; 8 rebuilds sooner after a small change")

# For Clew's libraries, over what the build type says. Code that no frame waits for is not worth -O2's build time.
if(CLEW_SANITIZE)
  set(hot_options -Og -g1)
  set(cold_options -O0 -g1)
elseif(CMAKE_BUILD_TYPE STREQUAL Release AND NOT EMSCRIPTEN)
  set(cold_options -O1)
endif()

# The standard headers and fmt cost more than most of Clew's files do, so they are parsed once. So is what nearly every
# module above sim includes. Compilers give no warnings in a precompiled header, but sim itself is built without that one.
set(standard_headers <algorithm> <array> <bit> <cmath> <cstring> <functional> <map> <memory> <numeric> <optional> <set> <span>
  <string> <string_view> <unordered_map> <unordered_set> <vector> <fmt/ranges.h>)
set(sim_headers ${standard_headers} <core/describe.h> <core/strings.h> <sim/tick.h>)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
foreach(headers standard_headers sim_headers)
  foreach(heat hot cold)
    set(name clew_${headers}_${heat})
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(${name} PRIVATE clew_options dep_fmt)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${name} PRIVATE ${${heat}_options})
    target_precompile_headers(${name} PRIVATE ${${headers}})
  endforeach()
endforeach()

# clew_module(kits/level ON sim USES dep_stb) makes clew::level from src/kits/level. ON names the modules
# that it stands on; the test of the module graph reads them back from modules.txt. HOT ones get the most optimisation,
# and GLUE, which spends its time in other modules, the least. NAME is for one that is not called after its folder,
# and WITHOUT lists folders inside it that are other modules.
function(clew_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT;GLUE" "NAME" "ON;USES;WITHOUT")
  cmake_path(GET folder FILENAME name)
  if(arg_NAME)
    set(name ${arg_NAME})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(inner ${arg_WITHOUT})
    list(FILTER sources EXCLUDE REGEX "/src/${folder}/${inner}/")
  endforeach()
  list(TRANSFORM arg_ON PREPEND clew:: OUTPUT_VARIABLE below)

  add_library(clew_${name} STATIC ${sources})
  add_library(clew::${name} ALIAS clew_${name})
  target_include_directories(clew_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<INSTALL_INTERFACE:include/clew>)
  set_property(GLOBAL APPEND PROPERTY CLEW_LIBRARIES clew_${name})
  target_link_libraries(clew_${name} PUBLIC dep_fmt ${below} PRIVATE clew_options ${arg_USES})
  set(headers standard_headers)
  foreach(lower ${arg_ON})
    get_target_property(theirs clew_${lower} PRECOMPILE_HEADERS_REUSE_FROM)
    if(lower STREQUAL sim OR theirs MATCHES sim_headers)
      set(headers sim_headers)
    endif()
  endforeach()
  # Only Clang with no optimisation needs a header of its own.
  if(CLEW_SANITIZE AND NOT arg_HOT)
    target_precompile_headers(clew_${name} REUSE_FROM clew_${headers}_cold)
  else()
    target_precompile_headers(clew_${name} REUSE_FROM clew_${headers}_hot)
  endif()
  target_compile_options(clew_${name} PRIVATE "$<IF:$<BOOL:${arg_HOT}>,${hot_options},${cold_options}>")
  if(arg_GLUE AND NOT CLEW_SANITIZE)
    target_compile_options(clew_${name} PRIVATE $<$<CONFIG:Release>:-Og>)
  endif()
  set_target_properties(clew_${name} PROPERTIES UNITY_BUILD ON EXPORT_NAME ${name})

  # Its script ui/screens.luau becomes the string screensScript, in the header "ui/screens.luau.h". So do tables,
  # shaders and a page's files.
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    ${folder}/*.luau ${folder}/*.js ${folder}/*.html ${folder}/*.tsv ${folder}/*.glsl)
  foreach(script ${scripts})
    cmake_path(GET script STEM stem)
    file(READ ${script} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/scripts/${script}.h @ONLY
      CONTENT "constexpr const char* @stem@Script = R\"luawe(@text@)luawe\";\n")
    target_include_directories(clew_${name} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/scripts)
  endforeach()

  list(JOIN arg_ON " " names)
  file(APPEND ${PROJECT_BINARY_DIR}/modules.txt "${folder} ${name} ${names}\n")
endfunction()
file(WRITE ${PROJECT_BINARY_DIR}/modules.txt "")
