# Run by CPack. dpkg-shlibdeps finds the libraries that are linked; this adds those that are loaded on demand.
foreach(library IN LISTS CPACK_DIFBUILD_LOADED_ON_DEMAND)
  file(REAL_PATH ${library} library)
  execute_process(COMMAND dpkg-query --search ${library} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  list(APPEND packages ${package})
endforeach()
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
