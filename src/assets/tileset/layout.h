// The YAML file that describes an area; docs/tileset.md lists its keys. Everything here throws Error.
#pragma once

#include <string>
#include <vector>

#include "assets/tileset/assembly.h"
#include "assets/tileset/palette_links.h"
#include "base/text/yaml.h"

namespace difbuild::tileset {

// The layout's keys `set` and `palette` name files too, which the caller reads. All paths are relative to the
// layout.
struct LayoutSettings {
    std::string prefabs = "prefabs";
    std::string seed = "0";
    Assembly assembly;
};

LayoutSettings read_settings(const Yaml& layout);
// A group may be called by its name or number in the set, or by a name or model in the palette.
Area paint_layout(const Yaml& layout, const nwn::Set& set, const std::vector<PaletteLink>& palette);

}  // namespace difbuild::tileset
