// Smooth shading across faces. A flat region that is part of a curve gets normals at the corners of its
// outline, from its neighbours or from its mesh, and those are blended over it. So it makes no difference how
// the region has been cut into surfaces.
#pragma once

#include "base/data/hash.h"
#include "compile/steering.h"
#include "compile/surfaces/surfaces.h"

namespace difbuild::compile::baking {

struct Bend {
    struct Edge {
        Vec3 from;
        Vec3 to;
        Vec3 from_normal;
        Vec3 to_normal;
    };

    // Blended by mean value coordinates, which are linear along the outline and go on smoothly beyond it. The
    // result is a little shorter than 1 within the region, and may be longer outside.
    Vec3 normal_at(const Plane& plane, const Vec3& point) const;

    std::vector<Edge> outline;  // In no order. It may have holes.
    double size = 0;            // The diagonal of its box.
    Hash key;
};

class Bends {
public:
    Bends() = default;
    Bends(const Solids& solids, const Surfaces& surfaces, const FaceSteering& faces);

    // Null for a surface that is shaded flat.
    const Bend* of(SurfaceId surface) const {
        return numbers_.empty() || numbers_[index_of(surface)] == 0
                   ? nullptr
                   : &items_[numbers_[index_of(surface)] - 1];
    }

private:
    std::vector<Bend> items_;
    std::vector<std::uint32_t> numbers_;  // For each surface, from 1.
};

}  // namespace difbuild::compile::baking
