// Makes a mesh into brushes. Its triangles are merged into panels (panels.h), and each panel becomes the
// front of a *slab*: a thin detail brush that lies behind it and gives it a hull. A slab's first side is its
// front, the second its back, and the others are its rim. Neighbours share the plane of the rim between them,
// which saves planes in the file and gives the tree (graft.h) a place to part them.
#pragma once

#include "compile/parse/brushes.h"

namespace difbuild::compile {

// In world units. Engines lose a solid that is not a few times thicker than their tolerance of 0.005, and the
// back of a face with two sides is drawn this far behind it.
constexpr double slab_thickness = 1.0 / 64;

inline bool is_mesh(const Draft& draft) {
    return !draft.brush->rings.empty() && draft.role != Role::portal;
}

// Appends the slabs of those drafts that are meshes. No other brush may follow them.
void add_slabs(std::span<const Draft> drafts, double geometry_scale, Shaped& shaped,
               Diagnostics& diagnostics);

}  // namespace difbuild::compile
