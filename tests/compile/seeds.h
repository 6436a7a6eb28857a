// What the property tests draw from their seeds.
#pragma once

#include <array>

#include "base/data/random.h"
#include "geometry/vec.h"
#include "support/seed_count.h"

namespace difbuild::test {

inline geometry::Vec3 random_vector(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

// At right angles to each other, and right-handed.
inline std::array<geometry::Vec3, 3> random_axes(Random& random) {
    const geometry::Vec3 x = normalized(random_vector(random, 1));
    const geometry::Vec3 y = normalized(cross(x, random_vector(random, 1)));
    return {x, y, cross(x, y)};
}

}  // namespace difbuild::test
