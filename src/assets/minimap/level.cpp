#include "assets/minimap/level.h"

#include <fmt/core.h>

#include <map>
#include <memory>

#include "base/diagnostics/in_file.h"
#include "base/text/text.h"
#include "formats/battlefield/rfa.h"

namespace difbuild::minimap {
namespace {

struct Overlay {
    struct Place {
        std::size_t archive = 0;
        battlefield::Archive::Entry entry;
    };
    std::vector<std::string> paths;
    std::vector<battlefield::Archive> archives;
    std::map<std::string, Place> places;  // By name in lower case.
    std::string root;

    std::optional<LevelFile> read(std::string_view name) const {
        const auto found = places.find(root + lower(name));
        if (found == places.end()) return std::nullopt;
        const Place& place = found->second;
        return LevelFile{
            fmt::format("{}({})", paths[place.archive], place.entry.name),
            in_file(paths[place.archive], [&] { return archives[place.archive].read(place.entry); })};
    }
};

}  // namespace

Level level_in_archives(const std::vector<ArchiveFile>& archives) {
    const auto overlay = std::make_shared<Overlay>();
    for (const ArchiveFile& file : archives) {
        overlay->paths.push_back(file.path);
        overlay->archives.push_back(in_file(file.path, [&] { return battlefield::Archive(file.bytes); }));
        for (const battlefield::Archive::Entry& entry : overlay->archives.back().entries()) {
            overlay->places[lower(entry.name)] = {overlay->archives.size() - 1, entry};
        }
    }
    std::vector<std::string> roots;
    const std::string ending = '/' + lower(terrain_script);
    for (const auto& [name, place] : overlay->places) {
        if (('/' + name).ends_with(ending)) {
            roots.push_back(place.entry.name.substr(0, name.size() - terrain_script.size()));
        }
    }
    if (roots.size() != 1) {
        throw Error(roots.empty()
                        ? fmt::format("this archive has no {}; name the archive of a level", terrain_script)
                        : fmt::format("this archive holds {} levels; unpack it and name the folder of one",
                                      roots.size()),
                    archives[0].path);
    }
    overlay->root = lower(roots[0]);
    const auto folders = split(roots[0], "/");
    return {folders.empty() ? "" : std::string(folders.back()),
            [overlay](std::string_view name) { return overlay->read(name); }};
}

std::optional<battlefield::Script> script_of(const Level& level, std::string_view path) {
    const auto file = level.file(path);
    if (!file) return std::nullopt;
    return in_file(file->path, [&] { return battlefield::read_script(file->bytes); });
}

Frame frame_of(const Level& level) {
    const auto init = script_of(level, "Init.con");
    if (init && init->combat_area) {
        const auto [west, south, width, height] = *init->combat_area;
        if (width > 0 && height > 0) return {west, south, width, height};
    }
    const auto terrain = script_of(level, terrain_script);
    if (!terrain) {
        throw Error(fmt::format("found no {} here; name a level's folder or .rfa, a .dif, or a picture",
                                terrain_script));
    }
    const double size = terrain->world_size.value_or(0);
    if (size <= 0) {
        throw Error(fmt::format(
            "{} gives no world size; add a line like `GeometryTemplate.worldSize 2048`, or give `frame`",
            terrain_script));
    }
    return {0, 0, size, size};
}

}  // namespace difbuild::minimap
