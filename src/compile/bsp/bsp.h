// A level's solid and empty space, and its zones.
#pragma once

#include "base/diagnostics/diagnostic.h"
#include "compile/bsp/csg.h"
#include "compile/bsp/tree.h"

namespace difbuild::compile {

// Zone 0 is the outside.
enum class ZoneId : std::uint32_t {};
// That of structural solid, and of sealed rooms that were dropped.
constexpr ZoneId no_zone{0x0FFFFFFF};

// A leaf's number is its zone, with this bit if it is solid. Detail brushes stand in a zone.
constexpr std::uint32_t solid_mark = 0x40000000;
constexpr ZoneId zone_of(std::uint32_t leaf_number) {
    return ZoneId{leaf_number & ~solid_mark};
}
constexpr bool is_solid(std::uint32_t leaf_number) {
    return (leaf_number & solid_mark) != 0;
}

struct Portal {
    SideId side{};
    ZoneId front{};
    ZoneId back{};
    std::vector<Vec3> outline;
};

struct Bsp {
    Pieces pieces;  // Without those of portals.
    Tree tree;
    std::uint32_t zone_count = 1;
    std::vector<Portal> portals;
    // From one side of the first portal that seals nothing to its other side.
    std::vector<Vec3> leak;
};

struct BspSettings {
    bool exhaustive = false;
    bool keep_sealed_rooms = false;
};

Bsp build_bsp(const Solids& solids, const BspSettings& settings, Diagnostics& diagnostics);

// The tree as engines need it, where all solid is alike and in no zone.
Tree with_plain_solids(const Tree& tree);

}  // namespace difbuild::compile
