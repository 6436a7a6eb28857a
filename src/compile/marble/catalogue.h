// What the Marble Blast games have: their datablocks, and the keys of a level and of a platform. The mission,
// its checks and the editor's entity definitions are all made from this one table.
#pragma once

#include <span>
#include <string>

#include "compile/entity_table.h"
#include "geometry/vec.h"

namespace difbuild::compile::marble {

enum class Game : std::uint8_t { gold = 1, platinum = 2, openmbu = 4 };

// From the words of the rule's option `game`.
Game game_named(std::string_view name);
std::string_view title_of(Game game);

// What an object means to the level as a whole.
enum class Purpose : std::uint8_t {
    scenery,
    start,
    finish,
    gem,
    power_up,
    spawn_point,
    gem_spawn,
    checkpoint,
    file,  // It has no datablock, and shows the file that its first key names.
    platform,
    platform_trigger,
    bounds,
    out_of_bounds,
    checkpoint_trigger,
    other_trigger,
};

struct Datablock {
    std::string_view name;  // Also the class name in a map.
    std::string_view game_class;
    Purpose purpose = Purpose::scenery;
    unsigned games = 0;  // A sum of Games.
    std::string_view help;
    geometry::Box box;  // For the editor, in map units at the usual 32 to a world unit.
    std::vector<KeyInfo> keys;
    std::string_view platinum_name;  // Where Platinum calls it something else.

    bool is_in(Game game) const { return (games & static_cast<unsigned>(game)) != 0; }
    std::string_view name_in(Game game) const {
        return game == Game::platinum && !platinum_name.empty() ? platinum_name : name;
    }
    bool is_trigger() const { return game_class == "Trigger"; }
};

std::span<const Datablock> datablocks();
// By either of its names, ignoring case.
const Datablock* find_datablock(std::string_view name);
// "Gold and Platinum".
std::string games_of(const Datablock& datablock);

// Worldspawn keys: those that go into MissionInfo, and those of the sky and the sun.
std::span<const KeyInfo> detail_keys();
std::span<const KeyInfo> weather_keys();
// Those of a door_elevator, besides the compiler's own.
std::span<const KeyInfo> platform_keys();

}  // namespace difbuild::compile::marble
