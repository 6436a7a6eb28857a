// Where each game looks for the files that a mission names. docs/missions.md states the rules.
#pragma once

#include "formats/mission/references.h"
#include "scan/game_search.h"

namespace difbuild::scan {

// The paths of one mission, and of any other in its folder. A mission must have been read with "~" for its
// mod.
class MissionPaths {
public:
    MissionPaths(GameSearch& game, std::string_view mission_path);

    Lookup find(mission::FileKind kind, std::string_view name);
    // An image that is named by the file at `owner`.
    Lookup find_image(mission::FileKind owner_kind, const std::string& owner, const std::string& name);

    GameSearch& game() { return game_; }
    const std::string& folder() const { return folder_; }
    const std::string& mod() const { return mod_; }

private:
    std::vector<Place> starts(std::string_view name) const;
    std::vector<Place> torque_places(mission::FileKind kind, std::string_view name) const;
    std::vector<Place> tribes2_places(mission::FileKind kind, std::string_view name) const;
    std::optional<std::string> find_in_other_marble_blast(std::string_view path);

    GameSearch& game_;
    std::string folder_;
    std::string mod_;  // The mod folder, as a path of the project.
};

bool is_mission(std::string_view path);
bool is_marble_blast(dif::Target game);

// What follows the first "data/", which is all that Marbleland and the web port keep of a path.
std::optional<std::string> below_data(std::string_view path);
// Whether every player of the game has the file that a mission names so, even if `stock` does not list it.
bool comes_with_game(dif::Target game, std::string_view name);

}  // namespace difbuild::scan
