// The texture search as the interior's options set it up, for the stages that ask it something.
#pragma once

#include "base/text/paths.h"
#include "engine/graph/options.h"
#include "scan/textures.h"

namespace difbuild::stages {

// The wad key is left empty, since only the parsed map has it.
inline scan::SearchSettings search_settings(const std::string& map, const Options& options) {
    const std::string start(options.has("textures") ? normal_path(options.text("textures")) : folder_of(map));
    return {map, start, "", options.flag("search-parents")};
}

// For compile::ParseSettings::has_image. It only looks files up, so repainting one parses no map again.
inline auto image_finder(FileView& files, scan::SearchSettings settings) {
    return [&files, settings](std::string_view wad_key, std::string_view texture) mutable {
        settings.wad_key = wad_key;
        return scan::has_image(files, settings, texture);
    };
}

}  // namespace difbuild::stages
