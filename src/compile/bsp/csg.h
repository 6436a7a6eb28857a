// What remains of each face where brushes touch or overlap.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

struct Piece {
    SideId side{};
    Slice corners;
};

// Convex, and in the order of their sides.
struct Pieces {
    std::vector<Vec3> corners;
    std::vector<Piece> items;

    Ring ring(const Piece& piece) const { return piece.corners.of(corners); }
};

// Structural brushes hide every face, and detail brushes hide detail faces. Of two faces that coincide the
// structural one stays, or else the later. Of a portal brush only its largest face is considered.
Pieces exposed_pieces(const Solids& solids);

}  // namespace difbuild::compile
