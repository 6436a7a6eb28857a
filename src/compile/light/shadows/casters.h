// Finds the surfaces that may stand between a lamp and a lightmap.
#pragma once

#include "compile/light/shadows/loops.h"
#include "compile/surfaces/surfaces.h"

namespace difbuild::compile::baking {

// No surface is found that lies farther than this from the box around a lamp and its rectangle. It allows for
// single precision at the world's extent.
constexpr double caster_margin = 16;

// Thread-safe.
class Casters {
public:
    Casters(const Solids& solids, const Surfaces& surfaces, const std::vector<SurfaceId>& casters,
            InstructionSet set);

    // `base` is a parallelogram, and `up` its normal on the lamp's side. Whether a surface is found does not
    // depend on the others.
    void find(const std::array<Vec3, 4>& base, const Vec3& up, const Vec3& lamp,
              std::vector<std::uint32_t>& found) const;

    const Solids& solids;
    const Surfaces& surfaces;
    const ShadowLoops loops;

private:
    std::vector<BoxNode> nodes_;
};

}  // namespace difbuild::compile::baking
