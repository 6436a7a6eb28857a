set(layers base engine)
foreach(layer geometry formats compile scan assets)
  if(TARGET difbuild_${layer})
    list(APPEND layers ${layer})
  endif()
endforeach()

# The libraries whose version can change what a stage gives.
set(versions "")
foreach(module libpng libjpeg libdeflate libsquish stb zlib libzip yaml-cpp fmt)
  pkg_check_modules(version_of_${module} QUIET ${module})
  string(APPEND versions "${module}-${version_of_${module}_VERSION},")
endforeach()
find_package(embree QUIET)
string(APPEND versions "embree-${embree_VERSION}")

file(GLOB_RECURSE reachable CONFIGURE_DEPENDS ../*.h ../*.cpp ../*.inc)
list(FILTER reachable EXCLUDE REGEX "/src/(stages/\\.\\./)?(cli|project)/")
add_custom_command(OUTPUT registry.stamp BYPRODUCTS registry.cpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/src -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/registry.cpp
          -DLIBRARIES=${versions} -P ${CMAKE_CURRENT_SOURCE_DIR}/registry.cmake
  COMMAND ${CMAKE_COMMAND} -E touch registry.stamp
  DEPENDS registry.cmake table.txt ${reachable}
  COMMENT "Deriving the stages' code versions" VERBATIM)

difbuild_layer(stages USES ${layers})
target_sources(difbuild_stages PRIVATE registry.stamp registry.cpp)
