// Between a compiled level and its lumps, in both directions.
#pragma once

#include "compile/reduce/lump.h"
#include "compile/reduce/reduce.h"

namespace difbuild::compile::reduce {

// Its drawn surfaces.
std::vector<Facet> facets_of(const Solids& solids, const Surfaces& surfaces);
// Its brushes that have any. A face that is not drawn takes after one that is.
std::vector<Lump> lumps_of(const Solids& solids, const Surfaces& surfaces);

// Every facet is drawn that is not wholly inside other lumps.
Reduced level_of(std::span<const Lump> lumps, const Solids& original, const Shading& shading);

}  // namespace difbuild::compile::reduce
