# Writes OUTPUT, which defines what page_files.h declares. BUNDLE is the page's script.
include(${ROOT}/src/base/data/embed.cmake)

function(add_page_file path type file)
  view_of(${file})
  set(entries "${entries}        {\"${path}\", \"${type}; charset=utf-8\", ${view}},\n" PARENT_SCOPE)
endfunction()

set(entries "")
add_page_file(/ text/html ${ROOT}/src/viewer/page/index.html)
add_page_file(/viewer.css text/css ${ROOT}/src/viewer/page/viewer.css)
add_page_file(/icon.svg image/svg+xml ${ROOT}/src/viewer/page/icon.svg)
add_page_file(/viewer.js text/javascript ${BUNDLE})
string(SHA1 version "${entries}")
file(WRITE ${OUTPUT} "#include \"viewer/page_files.h\"

std::span<const difbuild::viewer::PageFile> difbuild::viewer::page_files() {
    static constexpr PageFile files[]{
${entries}    };
    return files;
}

std::string_view difbuild::viewer::page_version() {
    return \"${version}\";
}
")
