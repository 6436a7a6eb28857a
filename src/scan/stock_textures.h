// The last places where the compiler looks for a texture, all in the stock games: first by its own search,
// and then by the one that the game will make from the .dif's folder.
#pragma once

#include "scan/game_search.h"

namespace difbuild::scan {

// Where an interior is going. Without a stock game, nothing is found here.
struct Destination {
    dif::Target target = dif::Target::tge;
    Stock stock;
    std::string dif_folder;
};

class StockTextures {
public:
    StockTextures(FileView& files, SearchSettings settings, const Destination& destination)
        : settings_(std::move(settings)),
          dif_folder_(destination.dif_folder),
          game_(files, destination.target, destination.stock),
          view_(files, destination.stock) {}

    // For a texture that the project lacks. Throws an Error that names a damaged file.
    void find(Texture& texture);
    // To follow TextureSearch's description.
    std::string describe_missing() const;
    // Fills in the wads that the project lacks, if a texture was looked for in them.
    void complete(std::vector<Lookup>& wads) const;

private:
    SearchSettings settings_;
    std::string dif_folder_;
    GameSearch game_;
    StockView view_;
    std::optional<TextureSearch> search_;
};

}  // namespace difbuild::scan
