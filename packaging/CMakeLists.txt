# What `cmake --install` installs, and the Debian package that `cpack` makes of it. The rules and the starters
# are inside the programs, which need none of the other files.
set(documents docs examples manifests rules)
list(TRANSFORM documents PREPEND ${PROJECT_SOURCE_DIR}/)
set(not_documents PATTERN ".*" EXCLUDE PATTERN "dist" EXCLUDE PATTERN "*.dif" EXCLUDE)
if(WIN32)
  add_subdirectory(windows)
  return()
endif()

include(GNUInstallDirs)

install(TARGETS difbuild map2dif)
install(TARGETS difbuild_http DESTINATION ${CMAKE_INSTALL_LIBDIR}/difbuild)
install(FILES ${DIFBUILD_THREE_LICENCE} TYPE DOC RENAME LICENSE.three.js)
foreach(program difbuild map2dif)
  install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${program})
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${documents} TYPE DOC ${not_documents})

find_program(HELP2MAN help2man)
if(HELP2MAN)
  set(pages ${CMAKE_CURRENT_BINARY_DIR}/man1)
  add_custom_command(OUTPUT ${pages}/difbuild.1
    COMMAND ${CMAKE_COMMAND} -E env HELP2MAN=${HELP2MAN}
            ${CMAKE_CURRENT_SOURCE_DIR}/make-man-pages $<TARGET_FILE_DIR:difbuild> ${pages}
    DEPENDS difbuild map2dif make-man-pages difbuild.h2m map2dif.h2m
    COMMENT "Writing the man pages" VERBATIM)
  add_custom_target(man ALL DEPENDS ${pages}/difbuild.1)
  install(DIRECTORY ${pages} TYPE MAN)
else()
  message(WARNING "Without help2man, no man pages will be installed.")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The difbuild maintainers")
set(CPACK_PACKAGE_DESCRIPTION "difbuild compiles brush maps into interiors for the Torque Game Engine,
Torque 3D and the Marble Blast games, and rebuilds only what an edit
touches. map2dif is the same compiler behind the original's command line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
get_property(CPACK_DIFBUILD_LOADED_ON_DEMAND GLOBAL PROPERTY difbuild_loaded_on_demand)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/dependencies.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
