// The YAML file that describes an area; docs/tileset.md lists its keys. Everything here throws Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assets/tileset/area.h"
#include "assets/tileset/palette_links.h"
#include "base/yaml.h"

namespace difbuild::tileset {

struct Assembly {
    double tile_size = 320;  // In map units; ten metres at the usual scale.
    std::optional<double> height_step;
    std::vector<std::pair<std::string, std::string>> worldspawn;
};

// The paths are as written, relative to the layout.
struct LayoutSettings {
    std::string set;
    std::string palette;  // May be empty.
    std::string prefabs = "prefabs";
    std::string seed = "0";
    Assembly assembly;
};

LayoutSettings read_settings(const Yaml& layout);
// A group may be called by its name or number in the set, or by a name or model in the palette.
Area paint_layout(const Yaml& layout, const nwn::Set& set, const std::vector<PaletteLink>& palette);

}  // namespace difbuild::tileset
