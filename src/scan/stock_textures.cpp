#include "scan/stock_textures.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/image/header.h"

namespace difbuild::scan {

void StockTextures::find(Texture& texture) {
    if (game_.stock().roots.empty()) return;
    if (!search_) search_.emplace(view_, settings_);
    Lookup& lookup = texture.lookup;

    Texture stocked = search_->find(lookup.name);
    for (const std::string& tried : stocked.lookup.tried) {
        for (std::string& path : game_.stock().counterparts(tried)) lookup.tried.push_back(std::move(path));
    }
    if (stocked.lookup.path) {
        lookup.path = std::move(stocked.lookup.path);
        texture.in_wad = stocked.in_wad;
        texture.size = stocked.size;
        return;
    }

    std::vector<Place> places =
        texture_places(game_.target(), dif_folder_, join_path(search_->wad_folder(), lookup.name));
    if (game_.target() == dif::Target::mbu) {
        // The images of its own materials.
        for (Place& place : texture_places(game_.target(), "marble/data/textures", lookup.name))
            places.push_back(std::move(place));
    }
    for (const Place& place : places) {
        // The .dif may be built straight into the game.
        std::optional<std::string> path =
            game_.stock().holds(place.folder) ? game_.find(place) : game_.find_in_stock(place);
        const image::Size size = path ? image::read_header(game_.files().read(*path)).size : image::Size{};
        if (size.width == 0 || size.height == 0) continue;
        lookup.path = std::move(path);
        texture.size = size;
        return;
    }
}

std::string StockTextures::describe_missing() const {
    if (game_.stock().roots.empty()) return {};
    return " (it is not in " + join(game_.stock().roots, " or ") + " either)";
}

void StockTextures::complete(std::vector<Lookup>& wads) const {
    if (!search_) return;
    for (const Lookup& stocked : search_->wads()) {
        const auto wad = std::ranges::find(wads, stocked.name, &Lookup::name);
        if (wad != wads.end() && !wad->path) wad->path = stocked.path;
    }
}

}  // namespace difbuild::scan
