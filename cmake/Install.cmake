# What `cmake --install` and `make package` lay out.

install(TARGETS clew DESTINATION bin)
install(DIRECTORY ${CLEW_PLAYERS_DIR}/ DESTINATION share/clew/players USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs examples share DESTINATION share/clew PATTERN __pycache__ EXCLUDE)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/clew)
install(FILES ${imgui_DIR}/LICENSE.txt DESTINATION share/clew RENAME LICENSE-Dear-ImGui)
install(FILES build/clew.vsix DESTINATION share/clew OPTIONAL) # `make package` builds it.

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_SYSTEM_NAME windows)
  include(CPack)
  return()
endif()

get_property(libraries GLOBAL PROPERTY CLEW_LIBRARIES)
list(REMOVE_ITEM libraries clew_web)
install(TARGETS ${libraries} clew_options dep_sdl EXPORT clew DESTINATION lib/clew)
install(FILES ${sdl_build}/libSDL3.a DESTINATION lib/clew)
install(DIRECTORY src/ DESTINATION include/clew FILES_MATCHING PATTERN *.h)
install(DIRECTORY ${fmt_DIR}/include/fmt DESTINATION include/clew)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(clewConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(CONFIGURE OUTPUT clewConfig.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/clewTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Player.cmake)
cmake_path(SET clew_HOME NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../../share/clew)
]])
install(EXPORT clew NAMESPACE clew:: FILE clewTargets.cmake DESTINATION lib/cmake/clew)
install(FILES ${PROJECT_BINARY_DIR}/clewConfig.cmake ${PROJECT_BINARY_DIR}/clewConfigVersion.cmake cmake/Player.cmake
  DESTINATION lib/cmake/clew)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES bin/clew)
set(CPACK_PACKAGE_CONTACT "The Clew project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6, libgl1, libegl1, libx11-6, libxext6")
include(CPack)
