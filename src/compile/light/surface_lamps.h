// A lamp with `_surface` is copied across the faces that have its texture.
#pragma once

#include "compile/light/lamps.h"

namespace difbuild::compile::baking {

// Appends a copy for each square of 128 units that can be seen of such a face. The squares grow if there
// would be more than a few thousand.
void add_surface_lamps(const Level& level, const Lamp& lamp, std::vector<Lamp>& lamps);

}  // namespace difbuild::compile::baking
