// Welding gives points that are nearly equal one id, and likewise planes. The first one added stands for all
// that come near it later, so the order of adding matters.
#pragma once

#include <cstdint>
#include <memory>

#include "base/data/table.h"
#include "geometry/winding.h"

namespace difbuild::geometry {

enum class PointId : std::uint32_t {};

// Planes are stored in pairs that face opposite ways, so the two ids of a pair differ in the lowest bit.
enum class PlaneId : std::uint32_t {};
constexpr PlaneId opposite(PlaneId id) {
    return PlaneId{index_of(id) ^ 1};
}
constexpr PlaneId unflipped(PlaneId id) {
    return PlaneId{index_of(id) & ~1U};
}
constexpr bool is_flipped(PlaneId id) {
    return (index_of(id) & 1) != 0;
}

// Of a plane and its opposite, the flipped one is that which faces down its major axis.
inline bool is_flipped(const Plane& plane) {
    return plane.normal[major_axis(plane.normal)] < 0;
}

// Which points, or planes, are in each cell of a grid.
struct WeldGrid;

class PointWelder {
public:
    explicit PointWelder(std::size_t expected);
    ~PointWelder();

    // An earlier point within tolerance::point_weld of this one, or else the point itself.
    PointId add(const Vec3& point);
    const Table<PointId, Vec3>& points() const { return points_; }

private:
    Table<PointId, Vec3> points_;
    std::unique_ptr<WeldGrid> grid_;
};

class PlaneWelder {
public:
    // The search is fastest for faces near `centre`.
    PlaneWelder(const Vec3& centre, std::size_t expected);
    ~PlaneWelder();

    // An earlier plane on which all of `face` lies, within tolerance::plane_weld, or else `plane` itself.
    PlaneId add(const Plane& plane, Ring face);
    const Table<PlaneId, Plane>& planes() const { return planes_; }

private:
    Vec3 centre_;
    Table<PlaneId, Plane> planes_;
    std::unique_ptr<WeldGrid> grid_;
};

}  // namespace difbuild::geometry
