// The page, which embed_page.cmake compiles into the program.
#pragma once

#include <span>
#include <string_view>

namespace difbuild::viewer {

struct PageFile {
    std::string_view path;  // As the browser asks for it.
    std::string_view type;
    std::string_view bytes;
};

std::span<const PageFile> page_files();
// A hash of them all. A page that finds another one in the state loads itself again.
std::string_view page_version();

}  // namespace difbuild::viewer
