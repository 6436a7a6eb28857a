#pragma once

#include "compile/reduce/facet.h"
#include "formats/dif/dif.h"

namespace difbuild::compile::reduce {

// The pixels that both cover as a share of those that either covers, averaged over the views from the 26
// faces, edges and corners of a cube. `radius` is that of the reference in pixels, as `min_pixels` is.
double silhouette_overlap(std::span<const Facet> reference, std::span<const Facet> other, int radius);

// Of the surfaces that the game draws, at the size where it stops drawing `level`.
double silhouette_overlap(const dif::Interior& finest, const dif::Interior& level);

}  // namespace difbuild::compile::reduce
