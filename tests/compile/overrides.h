#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>

#include "base/text/text.h"

namespace difbuild::test {

// How a test's compile differs from the usual one.
struct Overrides {
    // The rule's options, as the command line would give them: {{"sealed-rooms", "keep"}}.
    std::map<std::string, std::string> options;
    // Whether the texture of this name has an image, which is then 64 x 64. Quake's tool textures have none.
    std::function<bool(std::string_view)> has_image = [](std::string_view name) {
        return !name.starts_with("lost") &&
               std::ranges::count(split("clip skip caulk nodraw hint", " "), lower(name)) == 0;
    };
};

}  // namespace difbuild::test
