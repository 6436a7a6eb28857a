// Casts rays into a compiled interior by the engines' rules.
#pragma once

#include "compiled.h"

namespace difbuild::test {

// Where the ray enters solid, if it does.
std::optional<Vec3> first_hit(const Compiled& compiled, const Vec3& start, const Vec3& end);

// The share of the exposed, drawn area where a short ray into the surface hits solid but names no face.
double share_without_a_face(const Compiled& compiled, int samples = 2000);

}  // namespace difbuild::test
