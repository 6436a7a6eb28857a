set(layers base geometry formats compile scan engine assets)
difbuild_layer(stages USES ${layers})

# The rest of this file makes difbuild_registry, the table of the built-in stages with their code versions. The two
# scripts in registry/ explain how a version is derived.

# Every source that a stage may call is compiled through a launcher, which records what went into the object. The
# launcher's own digest is on its command line, so that a change to it renews the records.
set(launcher ${CMAKE_CURRENT_SOURCE_DIR}/registry/compile_and_record.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${launcher})
file(SHA1 ${launcher} launcher_digest)
set(objects "")
set(targets ${layers} stages)
list(TRANSFORM targets PREPEND difbuild_)
foreach(target IN LISTS targets)
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
    ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/src -DGENERATED=${PROJECT_BINARY_DIR}/src -DNM=${CMAKE_NM}
    -DDIGEST=${launcher_digest} -P ${launcher} -- ${CMAKE_CXX_COMPILER_LAUNCHER})
  list(APPEND objects $<TARGET_OBJECTS:${target}>)
endforeach()
file(GENERATE OUTPUT objects.txt CONTENT "$<JOIN:${objects},\n>\n")

# The libraries whose version can change what a stage gives: each one's pkg-config module, and a piece of its
# headers' path. A library counts for the stages whose code reads such a header.
find_package(Boost REQUIRED CONFIG)
set(libraries "boost ${Boost_VERSION} /boost/\n")
foreach(library
    "expat /expat.h" "fmt /fmt/" "libdeflate /libdeflate.h" "libhwy /hwy/" "libjpeg /jpeglib.h" "libpng /png.h"
    "libsquish /squish.h" "libzip /zip.h" "lzo2 /lzo/" "nlohmann_json /nlohmann/" "stb /stb_" "tinygltf /tiny_gltf.h"
    "yaml-cpp /yaml-cpp/" "zlib /zlib.h")
  separate_arguments(library)
  list(POP_FRONT library module header)
  pkg_check_modules(version_of_${module} QUIET ${module})
  string(APPEND libraries "${module} ${version_of_${module}_VERSION} ${header}\n")
endforeach()
file(GENERATE OUTPUT libraries.txt CONTENT "${libraries}")

set(script ${CMAKE_CURRENT_SOURCE_DIR}/registry/write_registry.cmake)
add_custom_command(OUTPUT code_versions.txt BYPRODUCTS built_in_stages.cpp interior_stages.cpp
  COMMAND ${CMAKE_COMMAND} -DTABLE=${CMAKE_CURRENT_SOURCE_DIR}/table.txt -DOBJECTS=objects.txt
          -DLIBRARIES=libraries.txt -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR} -P ${script}
  DEPENDS ${script} table.txt ${objects} ${CMAKE_CURRENT_BINARY_DIR}/objects.txt ${CMAKE_CURRENT_BINARY_DIR}/libraries.txt
  COMMENT "Deriving the stages' code versions" VERBATIM)
add_library(difbuild_registry STATIC code_versions.txt built_in_stages.cpp interior_stages.cpp)
target_link_libraries(difbuild_registry PUBLIC difbuild_stages)
