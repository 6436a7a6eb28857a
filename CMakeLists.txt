cmake_minimum_required(VERSION 3.25)
project(difbuild VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Builds Torque .dif interiors from .map files, and only those that changed")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

option(DIFBUILD_TESTS "Build the tests and the benchmark" ON)
option(DIFBUILD_WERROR "Treat warnings as errors" OFF)
option(DIFBUILD_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
set(DIFBUILD_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

# Contracted multiply-adds round differently, and outputs must be the same bytes everywhere.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(DIFBUILD_WERROR)
  add_compile_options(-Werror)
endif()
if(DIFBUILD_SANITIZE)
  add_compile_options(-fsanitize=${DIFBUILD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${DIFBUILD_SANITIZE})
endif()
if(DIFBUILD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(WIN32)
  include(packaging/windows/settings.cmake)
endif()

find_package(PkgConfig REQUIRED)

# A layer is a folder of src. It sees the headers of the layers in USES and no others: each is offered
# through a folder of its own in the build tree.
function(difbuild_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "_(main|module)\\.cpp$")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/platform/posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "/platform/windows/")
  endif()
  add_library(difbuild_${name} STATIC ${sources})
  set(headers ${PROJECT_BINARY_DIR}/layers/${name}/src)
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  target_include_directories(difbuild_${name} PUBLIC ${headers})
  list(TRANSFORM arg_USES PREPEND difbuild_)
  target_link_libraries(difbuild_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

foreach(layer base platform geometry formats compile scan engine assets stages project viewer cli map2dif)
  add_subdirectory(src/${layer})
endforeach()

add_subdirectory(packaging)

if(DIFBUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
