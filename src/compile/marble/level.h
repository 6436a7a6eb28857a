// A Marble Blast level as its map describes it, in world units.
#pragma once

#include "compile/marble/pose.h"
#include "compile/marble/script.h"
#include "compile/parse/keys.h"

namespace difbuild::compile::marble {

// One object of the mission. A trigger has a volume, and anything else a pose.
struct Object {
    Keys entity;
    std::string_view game_class;
    std::string datablock;  // As the game spells it. Empty for what shows a file.
    Purpose purpose = Purpose::scenery;
    Pose pose;
    Volume volume;
    Fields fields;  // The entity's keys that mean nothing to the compiler.

    // As the map has it; empty if there is none.
    std::string_view name() const { return entity.entity().value("name"); }
};

struct Waypoint {
    Vec3 position;
    std::int64_t ms_to_next = 0;
    std::string_view smoothing;
};

struct Platform {
    Object object;
    std::vector<Waypoint> path;  // The last takes no time; on a loop it is where the first is.
    std::vector<Object> triggers;

    std::int64_t duration_ms() const;
};

struct Level {
    Game game = Game::gold;
    Keys world;
    Fields details;  // For MissionInfo.
    Fields weather;  // One for each of weather_keys() that is set or has a default.
    std::vector<Object> objects;
    std::vector<Platform> platforms;  // In the order of the interior's sub-objects.

    std::vector<const Object*> all(Purpose purpose) const;
    // What a trigger names, or null.
    const Object* checkpoint_of(const Object& trigger) const;
    const Object* destination_of(const Object& trigger) const;
    // It ends by the clock, so it needs no finish.
    bool is_hunt() const;
};

struct LevelSettings {
    Game game = Game::gold;
    std::vector<std::string> more_datablocks;  // Those that the game has and the catalogue lacks.
};

// Reports what it cannot use and leaves that out. The level refers to the map and to the diagnostics. What
// the compiler reports about the same map is not reported again. Throws Error if there is no worldspawn.
Level read_level(const map::Map& map, const LevelSettings& settings, Diagnostics& diagnostics);

}  // namespace difbuild::compile::marble
