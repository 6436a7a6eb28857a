# What `cmake --install` puts in the one folder that make-packages turns into the zip and the installer.
install(TARGETS difbuild map2dif DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
install(FILES ${DIFBUILD_THREE_LICENCE} DESTINATION licences RENAME three.js.txt)
install(DIRECTORY ${documents} DESTINATION . ${not_documents})

add_executable(edit_path edit_path.cpp)
target_link_options(edit_path PRIVATE -municode -s)
