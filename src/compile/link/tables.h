// Fills an interior's points and planes, each once and only if something refers to it.
#pragma once

#include <bit>

#include "compile/units.h"

namespace difbuild::compile {

template <std::size_t N>
std::uint64_t hash_of(const std::array<float, N>& values) {
    std::uint64_t hash = 0;
    for (const float value : values) hash = mix(hash, std::bit_cast<std::uint32_t>(value));
    return hash;
}

class Tables {
public:
    // Planes are most exact near `pivot`.
    Tables(dif::Interior& interior, double scale, const Vec3& pivot, std::size_t expected_points)
        : interior_(interior), scale_(scale), pivot_(pivot), points_(expected_points) {}

    double scale() const { return scale_; }

    std::uint32_t point(const Vec3& position) {
        const dif::Vec stored = to_world(position, scale_);
        return points_.intern(interior_.points, stored, hash_of(stored));
    }

    // An index past the limit wraps; the limits are checked before anything is written.
    dif::PlaneRef plane(const Solids& solids, PlaneId id) {
        const dif::Plane stored = to_world(solids.planes[unflipped(id)], scale_, pivot_);
        const std::uint32_t index = planes_.intern(whole_planes_, stored, hash_of(stored));
        if (index == interior_.planes.size()) {
            const dif::Vec normal{stored[0], stored[1], stored[2]};
            interior_.planes.push_back(
                {normals_.intern(interior_.normals, normal, hash_of(normal)), stored[3]});
        }
        return static_cast<dif::PlaneRef>((index % dif::plane_flip) |
                                          (is_flipped(id) ? dif::plane_flip : 0U));
    }

private:
    dif::Interior& interior_;
    double scale_;
    Vec3 pivot_;
    HashIndex points_;
    HashIndex normals_;
    HashIndex planes_;
    std::vector<dif::Plane> whole_planes_;
};

template <class Items>
std::uint32_t size_of(const Items& items) {
    return static_cast<std::uint32_t>(items.size());
}

}  // namespace difbuild::compile
