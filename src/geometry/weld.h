// Gives near-equal points, and near-equal planes, one id. The first seen stands for the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "base/data/table.h"
#include "geometry/winding.h"

namespace difbuild::geometry {

enum class PointId : std::uint32_t {};

// A plane and its opposite differ in the lowest bit.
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

class PointWelder {
public:
    explicit PointWelder(std::size_t expected) : index_(expected) { points_.items.reserve(expected); }

    PointId add(const Vec3& point);
    const Table<PointId, Vec3>& points() const { return points_; }

private:
    Table<PointId, Vec3> points_;
    HashIndex index_;
};

class PlaneWelder {
public:
    // Faces should be near `centre`, for speed only.
    PlaneWelder(const Vec3& centre, std::size_t expected) : centre_(centre), index_(expected) {}

    // An earlier plane on which all of `face` lies, or else `plane` itself.
    PlaneId add(const Plane& plane, Ring face);
    const Table<PlaneId, Plane>& planes() const { return planes_; }

private:
    Vec3 centre_;
    Table<PlaneId, Plane> planes_;
    HashIndex index_;
};

}  // namespace difbuild::geometry
