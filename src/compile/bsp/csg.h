// What remains of each face where brushes touch or overlap.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

// A convex part of a brush's face that no other brush hides.
struct Piece {
    SideId side{};
    Slice corners;  // Of Pieces::corners.
};

// The pieces are in the order of their sides.
struct Pieces {
    std::vector<Vec3> corners;
    std::vector<Piece> items;

    Ring ring(const Piece& piece) const { return piece.corners.of(corners); }
};

// A structural brush hides any face inside it or against it; a detail brush hides only detail faces. Of two
// faces that coincide the structural one stays, or else the later in the file. Of a portal brush only its
// largest face is considered.
Pieces exposed_pieces(const Solids& solids);

class Hiders;
struct BspMemo;
// The same, for a caller that has more use for the hiders. The memo may be null.
Pieces exposed_pieces(const Solids& solids, const Hiders& hiders, BspMemo* memo);

}  // namespace difbuild::compile
