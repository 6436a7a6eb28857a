// Image-driven simplification, after Lindstrom and Turk (2000). Whatever cannot be seen from outside goes at
// once. Then, round by round, facets are removed or joined with a neighbour, those first whose loss changes
// pictures from all round the least.
#pragma once

#include "compile/reduce/facet.h"

namespace difbuild::compile::reduce {

// At most `budget` facets. They may cross each other, but none overlap in a plane if none did before.
std::vector<Facet> simplify(std::vector<Facet> facets, std::size_t budget);

}  // namespace difbuild::compile::reduce
