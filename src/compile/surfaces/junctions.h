// A corner of one polygon in the middle of another's edge shows as a line of sparkles, unless the edge has it
// too.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

struct Outline {
    Slice corners;
    bool takes_points = false;
    bool is_detail = false;  // Structural outlines take no points from these.
};

struct Junction {
    std::uint32_t corner = 0;  // Where the edge starts, as an index of all corners.
    PointId point{};
};

// In the order of the corners, and then along each edge.
std::vector<Junction> find_junctions(const Table<PointId, Vec3>& points, const std::vector<PointId>& corners,
                                     const std::vector<Outline>& outlines);

}  // namespace difbuild::compile
