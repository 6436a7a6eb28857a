// Surfaces, cut at the seams so that the parts meet corner to corner.
#pragma once

#include "compile/split/region.h"
#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

// What one part gets of a surface; for most surfaces, that is all.
struct Fragment {
    struct Point {
        Vec3 position;
        bool is_corner = true;  // Otherwise it only closes a T-junction.
    };
    SurfaceId whole{};
    std::vector<Point> ring;
};

// For each part, in the order of the surfaces.
std::vector<std::vector<Fragment>> cut_surfaces(const Solids& solids, const Surfaces& surfaces,
                                                const Region& space, double scale);

}  // namespace difbuild::compile
