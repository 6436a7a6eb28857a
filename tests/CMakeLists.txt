find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

if(WIN32)
  file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/windows/*.cpp)
else()
  file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/posix/*.cpp)
endif()
add_library(difbuild_test_support STATIC ${support})
target_include_directories(difbuild_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(difbuild_test_support PUBLIC difbuild_platform doctest::doctest PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(difbuild_test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE DIFBUILD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DIFBUILD_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the product, so optimising them would only slow the build.
target_compile_options(difbuild_test_support PUBLIC -O0)

# One program for each folder. A suite named after a layer links that layer.
foreach(suite base platform geometry formats compile scan engine assets stages project viewer cli e2e)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${suite}_tests ${sources})
  set_target_properties(${suite}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${suite}_tests PRIVATE difbuild_test_support $<TARGET_NAME_IF_EXISTS:difbuild_${suite}>)
  if(NOT suite STREQUAL "e2e")
    add_test(NAME ${suite} COMMAND ${suite}_tests)
  endif()
endforeach()

add_subdirectory(tools)
if(NOT WIN32)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
  add_subdirectory(servers)
endif()
# The compiler's tests follow the interior rule, as both programs do.
target_link_libraries(compile_tests PRIVATE difbuild_project)
target_link_libraries(e2e_tests PRIVATE difbuild_formats ZLIB::ZLIB)
add_dependencies(e2e_tests difbuild map2dif helper)
target_link_libraries(viewer_tests PRIVATE PkgConfig::httplib nlohmann_json::nlohmann_json)
add_dependencies(viewer_tests difbuild helper)
# The longest by far, so it runs first, and in two halves.
set(half "*_edits_test.cpp,*/watch_test.cpp,*/split_test.cpp,*/input_limits_test.cpp,*/teams_test.cpp")
add_test(NAME e2e-1 COMMAND e2e_tests --source-file=${half})
add_test(NAME e2e-2 COMMAND e2e_tests --source-file-exclude=${half})
set_tests_properties(e2e-1 e2e-2 PROPERTIES COST 1000)
string(COMPARE NOTEQUAL "${DIFBUILD_SANITIZE}" "" sanitized)
set_source_files_properties(e2e/input_limits_test.cpp e2e/local_edits_test.cpp PROPERTIES
  COMPILE_DEFINITIONS DIFBUILD_SANITIZED=${sanitized})

if(DIFBUILD_SANITIZE STREQUAL "thread")
  target_sources(difbuild PRIVATE races/parallel.cpp)
endif()
