// Where a misc_external_map puts its prefab, and what that does to the prefab's entities.
#pragma once

#include "compile/parse/keys.h"
#include "formats/map/placement.h"

namespace difbuild::compile {

class Pose {
public:
    // `units` is how many of the placing map's units make one of the prefab's.
    Pose(const Keys& placer, double units);

    // Moves the entity's brushes, and the keys that say where it is, where it points and how far it shines.
    // False if a brush ends up outside the world.
    [[nodiscard]] bool apply(map::Entity& entity, Diagnostics& diagnostics, std::uint32_t number) const;

private:
    void move_controls(const Keys& light, map::Entity& entity) const;
    void turn_object(const Keys& keys, map::Entity& entity) const;

    map::Placement turn_;
    map::Placement whole_;
    double growth_ = 1;  // Of lengths, on average.
};

// Replaces every property of that key, and keeps the line. An empty value only removes them.
void set_key(map::Entity& entity, std::string_view key, std::string value);

}  // namespace difbuild::compile
