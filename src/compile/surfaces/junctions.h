// Finds T-junctions: corners of one polygon that lie in the middle of another's edge. Such a place is drawn
// with a line of sparkles, unless the edge gets that point too.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

// A polygon, as a run of the list of all corners.
struct Outline {
    Slice corners;
    BrushId brush{};            // Only a hint of which outlines lie together.
    bool takes_points = false;  // False for one that is not drawn, which neither gets points nor gives any.
    bool is_detail = false;     // A structural outline gets no points from these.
};

// A point to put into an edge.
struct Junction {
    std::uint32_t corner = 0;  // Where the edge starts, as an index of all corners.
    PointId point{};
};

// The outlines are in batches, which start at `firsts`. Each batch's junctions come in the order of its
// outlines and their corners, and then in their order along each edge.
std::vector<std::vector<Junction>> find_junctions(const Table<PointId, Vec3>& points,
                                                  const std::vector<PointId>& corners,
                                                  const std::vector<Outline>& outlines,
                                                  const std::vector<std::size_t>& firsts);

}  // namespace difbuild::compile
