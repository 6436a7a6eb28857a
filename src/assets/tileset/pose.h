#pragma once

#include "formats/map/map.h"

namespace difbuild::tileset {

// Quarter turns about z, counter-clockwise, and then a move. The turns are exact.
struct Pose {
    int turns = 0;
    map::Vec3 offset;

    map::Vec3 turned(map::Vec3 vector) const;
    // Moves the entity's brushes, with their textures locked, and its keys `origin`, `direction`, `angle`,
    // `angles` and `rotation`. Throws Error, with the line, for a value or face that cannot be moved.
    void apply(map::Entity& entity) const;
};

}  // namespace difbuild::tileset
