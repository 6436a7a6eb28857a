#include <fmt/core.h>

#include "assets/tileset/layout.h"
#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "stages/named_files.h"

namespace difbuild::stages {
namespace {

std::string file_of_key(Stage& stage, const Yaml& value) {
    const auto path = find_named(stage, value.key, value.path(), folder_of(stage.source_path()));
    if (!path)
        value.fail(fmt::format("there is no file {}; give its path from the layout's folder", value.text()));
    return *path;
}

}  // namespace

void tileset_solve(Stage& stage) {
    Diagnostics& diagnostics = stage.diagnostics();
    const Yaml layout = parse_yaml(stage.part("source"), stage.source_path());
    const tileset::LayoutSettings settings = tileset::read_settings(layout);
    const std::string set_path = file_of_key(stage, layout.at("set"));
    const nwn::Set set = in_file(set_path, diagnostics,
                                 [&](Diagnostics& own) { return nwn::read_set(stage.read(set_path), own); });
    if (diagnostics.failed()) return;
    std::vector<tileset::PaletteLink> palette;
    if (const Yaml* value = layout.find("palette")) {
        const std::string path = file_of_key(stage, *value);
        palette = in_file(path, diagnostics, [&](Diagnostics& own) {
            return tileset::link_palette(set, nwn::read_palette(stage.read(path)), own);
        });
    }
    const std::string& seed = stage.options().has("seed") ? stage.options().text("seed") : settings.seed;
    const tileset::Grid grid = tileset::paint_layout(layout, set, palette).solve(seed, diagnostics);
    if (diagnostics.failed()) return;
    stage.give("grid", tileset::to_text(set, grid));
    stage.give_value("plan", tileset::plan_of(set, grid, settings.assembly));
    const std::string prefabs = normal_path(settings.prefabs);
    stage.give("prefab-folder", is_absolute(prefabs)
                                    ? prefabs
                                    : normal_path(join_path(folder_of(stage.source_path()), prefabs)));
}

void tileset_prefabs(Stage& stage) {
    const ByteView folder = stage.part("prefab-folder");
    std::vector<std::string> paths;
    std::vector<std::string> missing;
    for (const std::string& model : stage.get<tileset::Plan>("plan").models) {
        if (model.find_first_of("/\\") != std::string::npos) {
            throw Error(fmt::format("the set's model '{}' is a path; give a plain name", model));
        }
        if (const auto path = find_named(stage, "prefab", model + ".map", folder)) {
            paths.push_back(*path);
        } else {
            missing.push_back(model + ".map");
        }
    }
    if (!missing.empty()) {
        throw Error(fmt::format("{}/ lacks {}: {}; add them, or name their folder as `prefabs` in the layout",
                                folder.empty() ? "." : folder, counted(missing.size(), "prefab"),
                                join(missing, ", ")));
    }
    stage.give_value("prefab-paths", paths);
}

void tileset_assemble(Stage& stage) {
    Diagnostics& diagnostics = stage.diagnostics();
    std::vector<tileset::Prefab> prefabs;
    for (const std::string& path : stage.get<std::vector<std::string>>("prefab-paths")) {
        prefabs.push_back({path, in_file(path, diagnostics, [&](Diagnostics& own) {
                               return map::read(stage.read(path), own);
                           })});
    }
    if (diagnostics.failed()) return;
    stage.give("map", map::write(tileset::assemble(stage.get<tileset::Plan>("plan"), prefabs, diagnostics)));
}

}  // namespace difbuild::stages
