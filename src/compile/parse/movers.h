// Doors, with the paths and triggers that belong to them, and force fields.
#pragma once

#include "compile/parse/brushes.h"
#include "compile/parse/faces.h"
#include "compile/parse/keys.h"

namespace difbuild::compile {

// A door, with the waypoints and triggers that belong to it.
struct BoundDoor {
    const Keys* door = nullptr;
    std::vector<const Keys*> path;
    std::vector<const Keys*> triggers;
    bool path_is_named = false;
};

// In the order of the interior's sub-objects. There must be at least one entity.
std::vector<BoundDoor> bind_doors(std::span<const Keys> entities);
// In map units: round one face, then their opposites. Nothing if the trigger is not one box.
std::optional<std::array<Vec3, 8>> trigger_corners(const Keys& trigger, Diagnostics& diagnostics);
// The key that holds a trigger's datablock, which may be its classname.
std::string_view datablock_key(const Keys& trigger);

// Fills the source's parts, doors, triggers and force fields. Its header must be set.
void read_movers(std::span<const Keys> entities, std::uint32_t lumel, const FaceSettler& faces,
                 TextureList& textures, Source& source, Diagnostics& diagnostics);

}  // namespace difbuild::compile
