#include "assets/tileset/palette_links.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "base/text/text.h"

namespace difbuild::tileset {
namespace {

bool is_brush(const nwn::Set& set, const std::string& name) {
    return nwn::index_of_name(set.terrains, name) || nwn::index_of_name(set.crossers, name) ||
           equal_ignoring_case(name, "eraser") || equal_ignoring_case(name, "raiselower");
}

}  // namespace

std::vector<PaletteLink> link_palette(const nwn::Set& set, const std::vector<nwn::PaletteEntry>& entries,
                                      Diagnostics& diagnostics) {
    std::map<std::string, std::vector<int>> tiles_of_model;
    for (std::size_t i = 0; i < set.tiles.size(); ++i) tiles_of_model[lower(set.tiles[i].model)].push_back(i);
    std::map<int, std::set<int>> groups_of_tile;
    for (std::size_t i = 0; i < set.groups.size(); ++i) {
        for (const int tile : set.groups[i].tiles) groups_of_tile[tile].insert(i);
    }

    std::vector<PaletteLink> links;
    std::vector<bool> reached(set.groups.size());
    for (const nwn::PaletteEntry& entry : entries) {
        const auto warn = [&](const std::string& problem, std::string_view kind) {
            diagnostics.warning(entry.line, fmt::format("the entry '{}' {}", entry.resref, problem), kind);
        };
        const std::vector<int>& tiles = tiles_of_model[lower(entry.resref)];
        if (entry.branch == nwn::Branch::terrain || (entry.branch == nwn::Branch::other && tiles.empty())) {
            if (is_brush(set, entry.resref)) continue;
            warn("names no terrain, crosser or tile of the set; correct or remove it", "terrain");
        } else if (tiles.size() != 1) {
            warn(fmt::format("is the model of {}; it must be that of exactly one",
                             counted(tiles.size(), "tile")),
                 "tiles");
        } else if (const std::set<int>& groups = groups_of_tile[tiles[0]]; groups.size() != 1) {
            warn(fmt::format("reaches tile {}, which is in {}; it must be in exactly one", tiles[0],
                             counted(groups.size(), "group")),
                 "groups");
        } else {
            links.push_back({entry.name, entry.resref, tiles[0], *groups.begin()});
            reached[*groups.begin()] = true;
        }
    }
    for (std::size_t i = 0; i < set.groups.size(); ++i) {
        if (reached[i]) continue;
        diagnostics.warning(0,
                            fmt::format("no entry reaches group {} ({}); add one with the model of its Tile0",
                                        i, set.groups[i].name),
                            "unreached");
    }
    return links;
}

}  // namespace difbuild::tileset
