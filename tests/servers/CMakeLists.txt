# End-to-end tests against servers that run inside the test program.
add_executable(servers_tests cache_servers_test.cpp)
set_target_properties(servers_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(servers_tests PRIVATE difbuild_test_support difbuild_formats PkgConfig::httplib)
add_dependencies(servers_tests difbuild)
add_test(NAME servers COMMAND servers_tests)
