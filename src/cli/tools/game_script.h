// The script that reloads interiors in the running game. Its text serves every engine: a line
// "//@ TARGET..." starts a passage that is for those targets alone, and a bare "//@" one that is for all.
#pragma once

#include <string>
#include <string_view>

namespace difbuild {

struct Manifest;

// For the target of the manifest's first interiors.
std::string game_script(std::string_view text, const Manifest& manifest);

}  // namespace difbuild
