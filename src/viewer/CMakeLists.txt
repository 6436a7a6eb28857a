# The page is bundled in the build tree, so that npm leaves nothing among the sources.
find_program(NPM npm REQUIRED)
set(from ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
file(MAKE_DIRECTORY ${page})
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${from}/*)
set(DIFBUILD_THREE_LICENCE ${page}/node_modules/three/LICENSE PARENT_SCOPE)

add_custom_command(OUTPUT ${page}/node_modules/.package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${from}/package.json ${from}/package-lock.json .
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS ${from}/package.json ${from}/package-lock.json
  WORKING_DIRECTORY ${page} COMMENT "Installing the viewer's packages" VERBATIM)
add_custom_command(OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${page}/node_modules ${page}/node_modules/.bin/esbuild ${from}/main.ts
          --bundle --minify --format=esm --target=es2022 --log-level=warning --outfile=${page}/viewer.js
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DBUNDLE=${page}/viewer.js
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS ${page}/node_modules/.package-lock.json ${page_sources} embed_page.cmake
  COMMENT "Bundling the viewer's page" VERBATIM)

difbuild_layer(viewer USES base platform assets)
target_sources(difbuild_viewer PRIVATE page_files.cpp)
