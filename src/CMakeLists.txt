# Lowest first. A module may include only itself and what it stands on.
clew_module(core USES dep_musl dep_zstd)
clew_module(luawe ON core)

# The interpreter is the one file worth its own flags. These keep GCC from merging its dispatch jumps.
set_source_files_properties(luawe/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(luawe/interpreter.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fno-tree-loop-distribute-patterns")
endif()
