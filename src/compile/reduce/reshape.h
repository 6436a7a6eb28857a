// The simpler lumps that could take the place of one or two. Pictures decide between them.
#pragma once

#include "compile/reduce/lump.h"

namespace difbuild::compile::reduce {

// How much each face of the finest level is seen. A new facet takes after the old one that shows most.
using Prominence = std::span<const std::uint32_t>;

// Around both, with more facets and with fewer, and one that cuts their corners.
std::vector<Lump> joined(const Lump& a, const Lump& b, Prominence prominence);
// Roughly how much empty space that would fill.
double gap_between(const Lump& a, const Lump& b);

// With a facet less.
std::vector<Lump> plainer(const Lump& lump, Prominence prominence);

// With one facet moved by `step`, or tilted by as much, in each of a few ways.
std::vector<Lump> nudged(const Lump& lump, std::size_t facet, double step);

// Along the axes.
Lump box_around(std::span<const Lump> lumps, Prominence prominence);

}  // namespace difbuild::compile::reduce
