# For the scripts that compile files into the programs.

# Sets `view` to the C++ for a std::string_view of the file's bytes.
function(view_of path)
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(view "{\"${bytes}\", ${size}}" PARENT_SCOPE)
endfunction()
