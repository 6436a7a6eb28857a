add_executable(bench main.cpp inputs.cpp measure.cpp rows.cpp)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bench PRIVATE difbuild_test_support difbuild_formats)
add_dependencies(bench difbuild map2dif)
