# Writes OUTPUT, which defines embedded_files() with the contents of ROOT's rules/ and manifests/.
file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/rules/* ${ROOT}/manifests/*)
list(SORT files)
set(entries "")
foreach(file IN LISTS files)
  file(READ ${ROOT}/${file} bytes HEX)
  file(SIZE ${ROOT}/${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "        {\"${file}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"project/embedded.h\"

std::span<const difbuild::EmbeddedFile> difbuild::embedded_files() {
    static constexpr EmbeddedFile files[]{
${entries}    };
    return files;
}
")
