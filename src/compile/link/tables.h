// Fills an interior's points and planes, each once and only if something refers to it.
#pragma once

#include "compile/bsp/tree.h"
#include "compile/interner.h"
#include "compile/units.h"

namespace difbuild::compile {

class Tables {
public:
    // Planes are most exact near `pivot`.
    Tables(dif::Interior& interior, double scale, const Vec3& pivot, std::size_t expected_points)
        : interior_(interior), scale_(scale), pivot_(pivot), points_(expected_points) {}

    double scale() const { return scale_; }

    std::uint32_t point(const Vec3& position) {
        return points_.intern(interior_.points, to_world(position, scale_));
    }

    // Stores the plane the way that it faces, so the reference has no flip bit. An index past the limit
    // wraps; the limits are checked before anything is written.
    dif::PlaneRef plane(const Plane& exact) {
        const dif::Plane stored = to_world(exact, scale_, pivot_);
        const std::uint32_t index = planes_.intern(whole_planes_, stored);
        if (index == interior_.planes.size()) {
            const dif::Vec normal{stored[0], stored[1], stored[2]};
            interior_.planes.push_back({normals_.intern(interior_.normals, normal), stored[3]});
        }
        return static_cast<dif::PlaneRef>(index % dif::plane_flip);
    }

private:
    dif::Interior& interior_;
    double scale_;
    Vec3 pivot_;
    Interner<dif::Vec> points_;
    Interner<dif::Vec> normals_;
    Interner<dif::Plane> planes_;
    std::vector<dif::Plane> whole_planes_;
};

// The references to the planes of some solids, and to the separators of their tree.
class PlaneRefs {
public:
    PlaneRefs(Tables& tables, const Solids& solids, const Tree& tree)
        : tables_(tables),
          space_{tree, solids.planes},
          refs_((solids.planes.size() + tree.separators.size()) / 2) {}

    // The first call for a plane stores it. Later ones only read, so they may overlap with those of another
    // thread.
    dif::PlaneRef operator()(PlaneId id) {
        std::optional<dif::PlaneRef>& ref = refs_[index_of(id) / 2];
        if (!ref) ref = tables_.plane(space_.plane(unflipped(id)));
        return static_cast<dif::PlaneRef>(*ref | (is_flipped(id) ? dif::plane_flip : 0U));
    }

private:
    Tables& tables_;
    Space space_;
    std::vector<std::optional<dif::PlaneRef>> refs_;
};

template <class Items>
std::uint32_t size_of(const Items& items) {
    return static_cast<std::uint32_t>(items.size());
}

}  // namespace difbuild::compile
