find_package(CLI11 REQUIRED)

difbuild_layer(cli USES project viewer LIBRARIES CLI11::CLI11)
set_source_files_properties(arguments/command_line.cpp PROPERTIES COMPILE_DEFINITIONS DIFBUILD_VERSION="${PROJECT_VERSION}")

# NAME_main.cpp is the program NAME.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_main.cpp)
foreach(main IN LISTS mains)
  string(REPLACE "_main.cpp" "" program ${main})
  add_executable(${program} ${main})
  target_link_libraries(${program} PRIVATE difbuild_cli)
endforeach()

if(TARGET difbuild_http)
  include(GNUInstallDirs)
  add_dependencies(difbuild difbuild_http)
  set_target_properties(difbuild PROPERTIES
    BUILD_RPATH $ORIGIN INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR}/difbuild)
endif()
