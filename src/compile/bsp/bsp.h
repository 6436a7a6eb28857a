// Works out a level's solid and empty space, and its zones, in four steps:
//
//   csg.h        cuts away the parts of faces that other brushes hide, which leaves *pieces*
//   partition.h  divides space by the pieces' planes into a *tree* with convex leaves
//   cells.h      finds what fills each leaf, and the *facets* where leaves meet
//   zones.h      floods from leaf to leaf through open facets, and stops at portals
//
// division.h does the middle two limb by limb, so that those which an edit has not reached can be reused.
// Meshes take no part in these steps, and are grafted onto the result; see mesh/graft.h.
#pragma once

#include "base/diagnostics/diagnostic.h"
#include "compile/bsp/csg.h"
#include "compile/bsp/tree.h"

namespace difbuild::compile {

// A zone is a space that structural brushes and portals seal off. Zone 0 is the outside.
enum class ZoneId : std::uint32_t {};
// The zone of sealed rooms that were dropped.
constexpr ZoneId no_zone{0x0FFFFFFF};
// The zone of structural solid.
constexpr ZoneId in_structure{0x0FFFFFFE};

// In a Bsp's tree, a leaf's number is its zone, with this bit added if the leaf is solid. A leaf inside a
// detail brush is solid and still has the zone that the brush stands in.
constexpr std::uint32_t solid_mark = 0x40000000;
constexpr ZoneId zone_of(std::uint32_t leaf_number) {
    return ZoneId{leaf_number & ~solid_mark};
}
constexpr bool is_solid(std::uint32_t leaf_number) {
    return (leaf_number & solid_mark) != 0;
}

// An opening between two zones.
struct Portal {
    SideId side{};  // The largest face of the portal brush; `front` is the zone that it faces.
    ZoneId front{};
    ZoneId back{};
    std::vector<Vec3> outline;
};

struct Bsp {
    Pieces pieces;  // Without those of portals.
    Tree tree;
    std::uint32_t zone_count = 1;
    std::vector<Portal> portals;
    // If some portal seals nothing, a path from one side of it around to the other, to show the user the
    // hole.
    std::vector<Vec3> leak;
};

struct BspSettings {
    bool exhaustive = false;         // Searches much longer for a smaller tree.
    bool keep_sealed_rooms = false;  // Gives a zone to each room that no portal leads into.
};

// Warns of portals that seal nothing. Throws Error if the brushes cut each other into too many pieces. The
// result is the same with or without a memo; see memo.h.
Bsp build_bsp(const Solids& solids, const BspSettings& settings, Diagnostics& diagnostics,
              BspMemo* memo = nullptr);

// The tree as engines need it, where all solid is alike and in no zone.
Tree with_plain_solids(const Tree& tree);

}  // namespace difbuild::compile
