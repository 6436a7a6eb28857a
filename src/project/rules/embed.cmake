# Writes OUTPUT, which defines embedded_files() with the contents of ROOT's rules/ and manifests/.
# Where PACKED has a FILE.packed for one of them, that goes in too.

include(${ROOT}/src/base/data/embed.cmake)

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/rules/* ${ROOT}/manifests/*)
list(SORT files)
set(entries "")
foreach(file IN LISTS files)
  view_of(${ROOT}/${file})
  string(APPEND entries "        {\"${file}\", ${view}")
  if(EXISTS ${PACKED}/${file}.packed)
    view_of(${PACKED}/${file}.packed)
    string(APPEND entries ", ${view}")
  endif()
  string(APPEND entries "},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"project/rules/embedded.h\"

std::span<const difbuild::EmbeddedFile> difbuild::embedded_files() {
    static constexpr EmbeddedFile files[]{
${entries}    };
    return files;
}
")
