if(WIN32)
  include(windows/platform.cmake)
  return()
endif()

pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)

difbuild_layer(platform USES base LIBRARIES PkgConfig::libuv)

# difbuild_libcurl and difbuild_libzip stand for those libraries. On Linux each is a file of forwarding
# functions, which loads the real library at the first call; posix/on_demand/shared_library.h says why.
foreach(module libcurl libzip)
  pkg_check_modules(${module} REQUIRED ${module})
  list(GET ${module}_LINK_LIBRARIES 0 library)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" match "${headers}")
  set_source_files_properties(posix/on_demand/${module}.cpp PROPERTIES
    COMPILE_DEFINITIONS DIFBUILD_SONAME="${CMAKE_MATCH_1}")
  target_include_directories(difbuild_platform SYSTEM PRIVATE ${${module}_INCLUDE_DIRS})
  add_library(difbuild_${module} INTERFACE)
  target_include_directories(difbuild_${module} SYSTEM INTERFACE ${${module}_INCLUDE_DIRS})
  target_link_libraries(difbuild_${module} INTERFACE $<LINK_ONLY:difbuild_platform>)
  set_property(GLOBAL APPEND PROPERTY difbuild_loaded_on_demand ${library})
endforeach()

pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
add_library(difbuild_http MODULE http_server_module.cpp)
set_target_properties(difbuild_http PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(difbuild_http PRIVATE ${PROJECT_BINARY_DIR}/layers/base/src ${PROJECT_BINARY_DIR}/layers/platform/src)
target_link_libraries(difbuild_http PRIVATE PkgConfig::httplib)
set_source_files_properties(posix/on_demand/http_server.cpp PROPERTIES COMPILE_DEFINITIONS DIFBUILD_SONAME="libdifbuild_http.so")
