// Brushes from collision hulls. A compiler makes one hull of each brush, uncut, so these are the designer's
// own.
#pragma once

#include "assets/decompile/skin.h"

namespace difbuild::decompile {

// One for each hull: from its planes or, where those are wrong as Constructor's are, from its points. Nothing
// for a hull that is flat or not convex.
std::vector<std::optional<Solid>> hull_solids(const dif::Interior& interior, const Skin& skin,
                                              Effort& effort);
// The same for the vehicle block. The original compiler stores wrong points there, so boxes are the check.
std::vector<std::optional<Solid>> hull_solids(const dif::VehicleCollision& vehicle, Effort& effort);

// The original compiler drops the hulls of a coarser level, but leaves their points, and their planes in one
// list. This cuts that list into the runs that enclose a solid whose corners are all among the points.
std::vector<Solid> solids_of_dropped_hulls(const dif::Interior& interior, Effort& effort);

}  // namespace difbuild::decompile
