// The first stage: from a map to the parts that the later stages work on.
#pragma once

#include <functional>

#include "compile/source.h"
#include "formats/map/map.h"

namespace difbuild::compile {

struct ParseSettings {
    bool extrude = false;  // Sweeps the world's brushes by a player's size.
    // Draws two things as the original does, with a warning: a special name in a folder, such as
    // special/NULL, if there is such an image; and a texture that is projected edge on.
    bool keep_quirks = false;
    // Whether the texture search, with worldspawn's `wad`, finds an image file of this name. It is asked only
    // about names that mean something else without one, such as "clip" or "wall.png". If unset, there is
    // none.
    std::function<bool(std::string_view wad_key, std::string_view texture)> has_image;
};

struct ParseMemo;  // See world.h.

// Reports every problem and leaves out what it concerns, so the result is always fit for the later stages.
Source parse(map::Map map, const ParseSettings& settings, Diagnostics& diagnostics,
             ParseMemo* memo = nullptr);
// The same for the text of a .map.
Source parse(std::string_view text, const ParseSettings& settings, Diagnostics& diagnostics);

}  // namespace difbuild::compile
