#include <fmt/core.h>

#include "base/text/paths.h"
#include "engine/stage.h"
#include "stages/interior/texture_search.h"
#include "stages/interior/texture_sizes.h"

namespace difbuild::stages {

// A stage of its own, so that without stock games the textures do not depend on the target or the output.
void interior_stock(Stage& stage) {
    const Options& options = stage.options();
    stage.give_value("destination", scan::Destination{dif::target_named(options.text("target")),
                                                      {options.list("stock")},
                                                      std::string(folder_of(stage.output_path()))});
}

void interior_textures(Stage& stage) {
    const auto destination =
        stage.has("destination") ? stage.get<scan::Destination>("destination") : scan::Destination{};
    const auto embedded = stage.has("image-files") ? stage.get<std::vector<NamedFile>>("image-files")
                                                   : std::vector<NamedFile>{};
    const MeasuredTextures measured = measure_textures(
        stage, search_settings(stage.source_path(), stage.options()),
        stage.get<compile::TextureNames>("texture-names"), stage.diagnostics(), destination, embedded);
    for (const auto& [lookup, in_wad, size] : measured.textures) {
        stage.depend({"texture", lookup.name, lookup.path, lookup.tried});
        const std::string path = lookup.path.value_or("");
        const bool has_file = lookup.path && !in_wad;
        stage.fact(has_file ? std::string(name_of(path)) : lookup.name,
                   lookup.path ? fmt::format("{}x{}", size.width, size.height) : "missing");
    }
    for (const scan::Lookup& wad : measured.wads) stage.depend({"wad", wad.name, wad.path, wad.tried});
    stage.give_value("texture-sizes", measured.sizes);
    stage.give_value("textures-found", measured.textures);
}

}  // namespace difbuild::stages
