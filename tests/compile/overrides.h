#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>

#include "base/text/text.h"

namespace difbuild::test {

// Not one that starts with "lost", has an image's extension, or is one of the names that editors keep for
// tools.
inline bool is_usual_texture(std::string_view name) {
    const std::string folded = lower(name);
    return !folded.starts_with("lost") &&
           std::ranges::none_of(split("clip skip caulk nodraw hint __tb_empty .png .jpg", " "),
                                [&](std::string_view ending) { return folded.ends_with(ending); });
}

// The rule's options, as the command line would give them: {{"sealed-rooms", "keep"}}.
using OptionTexts = std::map<std::string, std::string>;

// How a test's compile differs from the usual one.
struct Overrides {
    OptionTexts options;
    // Whether the texture of this name has an image, which is then 64 x 64.
    std::function<bool(std::string_view)> has_image = is_usual_texture;
    std::string ending = ".map";  // Of the sources' names.
};

}  // namespace difbuild::test
