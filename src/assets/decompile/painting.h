// Gives each face of each solid the look of the surfaces that lie on it.
//
// Where faces overlap in one plane, the compiler shows the brush that is later in the file, so the solids are
// put in an order in which the same faces win as in the .dif. Where no order does that, or one face carries
// surfaces that look different, the solid is cut between them.
#pragma once

#include "assets/decompile/skin.h"

namespace difbuild::decompile {

struct Paint {
    const Polygon* like = nullptr;  // None for a NULL face.
    bool is_aligned = true;         // If not, it only borrows the texture, and is projected afresh.
};

struct PaintedSolid {
    Solid solid;
    std::vector<Paint> faces;
};

// A part of a polygon that lies neither on a solid nor inside them.
// NOLINTNEXTLINE(bugprone-exception-escape): moving it copies the Winding, so that is not noexcept.
struct Scrap {
    std::uint32_t polygon = 0;
    Winding ring;
};

struct Painting {
    std::vector<PaintedSolid> solids;  // Those of one role are in the order that the map must keep.
    std::vector<Scrap> scraps;
};

// Every solid must have a role.
Painting paint(std::vector<Solid> solids, const Skin& skin, Effort& effort);

}  // namespace difbuild::decompile
