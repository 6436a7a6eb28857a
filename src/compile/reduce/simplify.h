// Image-driven simplification, after Lindstrom and Turk (2000), but of solids. Round by round, lumps are
// removed, joined with a neighbour or given fewer facets, those first that change pictures from all round the
// least for each surface saved.
#pragma once

#include <functional>

#include "compile/reduce/lump.h"

namespace difbuild::compile::reduce {

struct Simplified {
    std::vector<Lump> lumps;
    double error_width = 0;  // See Pictures.
};

// Goes on until `fullness(lumps)` is at most 1, or one box is left. That is asked once there are not many
// more than `budget` surfaces. No lump that touched the rest is left floating.
Simplified simplify(std::span<const Facet> original, std::vector<Lump> lumps, std::size_t budget,
                    const std::function<double(std::span<const Lump>)>& fullness);

}  // namespace difbuild::compile::reduce
