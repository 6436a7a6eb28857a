# The built-in rules are parsed here and now, as rules/packed_yaml.h explains. A cross-build cannot run the tool for that,
# so its programs parse them when they start.
set(packed "")
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(pack_yaml rules/pack_yaml_main.cpp rules/packed_yaml.cpp)
  set_target_properties(pack_yaml PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(pack_yaml PRIVATE ${PROJECT_BINARY_DIR}/layers/project/src)
  target_link_libraries(pack_yaml PRIVATE difbuild_base)
  file(GLOB rules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/rules/*.yaml)
  foreach(rule IN LISTS rules)
    add_custom_command(OUTPUT ${rule}.packed COMMAND pack_yaml ${PROJECT_SOURCE_DIR}/${rule} ${rule}.packed
      DEPENDS pack_yaml ${PROJECT_SOURCE_DIR}/${rule} VERBATIM)
    list(APPEND packed ${CMAKE_CURRENT_BINARY_DIR}/${rule}.packed)
  endforeach()
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/rules)
endif()

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/* ${PROJECT_SOURCE_DIR}/manifests/*)
add_custom_command(OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DPACKED=${CMAKE_CURRENT_BINARY_DIR}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/rules/embed.cmake
  DEPENDS rules/embed.cmake ${embedded} ${packed}
  COMMENT "Embedding rules/ and manifests/" VERBATIM)

difbuild_layer(project USES base engine stages registry)
target_sources(difbuild_project PRIVATE embedded.cpp)
