set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_executable(helper helper.cpp)

if(WIN32)
  add_executable(on_linux on_linux.cpp)
  add_dependencies(difbuild_test_support on_linux)
  target_link_libraries(difbuild_test_support PRIVATE ws2_32)
  # The tools that tests may name in a rule or in after-build.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/linux)
  foreach(tool cat cp echo env false grep head ls mv printf rm sed sh sleep sort tail touch tr true wc)
    file(CREATE_LINK ../on_linux.exe ${PROJECT_BINARY_DIR}/tests/linux/${tool}.exe SYMBOLIC)
  endforeach()
endif()
