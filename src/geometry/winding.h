// Convex polygons, clockwise seen from the front.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>

#include "geometry/vec.h"

namespace difbuild::geometry {

// The corners of a polygon in order, stored elsewhere.
using Ring = std::span<const Vec3>;

// A polygon that owns its corners. Clipping makes millions of small ones, so those stay off the heap.
class Winding {
public:
    Winding() {}  // Not defaulted: `Winding()` would then fill the room for the corners with zeros.
    explicit Winding(Ring ring) : corners_(ring.data(), ring.data() + ring.size()) {}
    // Moving would copy the corners all the same, and GCC 12 warns wrongly about a small_vector's move.
    Winding(const Winding&) = default;
    Winding& operator=(const Winding&) = default;

    // The part of `plane` that lies over `box`, seen along the plane's major axis.
    static Winding on(const Plane& plane, const Box& box);

    const Vec3* begin() const { return corners_.data(); }
    const Vec3* end() const { return corners_.data() + corners_.size(); }
    std::size_t size() const { return corners_.size(); }
    bool empty() const { return corners_.empty(); }
    const Vec3& operator[](std::size_t i) const { return corners_[i]; }

    void clear() { corners_.clear(); }
    void push_back(const Vec3& point) { corners_.push_back(point); }
    void assign(Ring ring) { corners_.assign(ring.data(), ring.data() + ring.size()); }

    // Keeps what is behind the plane, and all of a polygon that lies on it. False if nothing is left.
    bool clip(const Plane& plane, double tolerance);
    // Keeps what is inside the box.
    bool clip(const Box& box, double tolerance);

private:
    boost::container::small_vector<Vec3, 10> corners_;
};

// Where a polygon is, seen from a plane. `across` has the bits of both `front` and `back`.
enum class Lies : std::uint8_t { on = 0, front = 1, back = 2, across = 3 };

// Corners within `tolerance` of the plane count for neither side.
inline Lies classify(Ring ring, const Plane& plane, double tolerance) {
    double low = Box::far, high = -Box::far;
    for (const Vec3& point : ring) {
        const double distance = plane.distance(point);
        low = std::min(low, distance);
        high = std::max(high, distance);
    }
    return static_cast<Lies>((high > tolerance ? 1 : 0) | (low < -tolerance ? 2 : 0));
}

// Cuts a ring that lies across the plane. Corners within `tolerance` of it go to both halves.
void split(Ring ring, const Plane& plane, double tolerance, Winding& front, Winding& back);

// The normal times the area.
Vec3 area_vector(Ring ring);
inline double area(Ring ring) {
    return length(area_vector(ring));
}
// The mean of the corners.
Vec3 centre(Ring ring);
// A cheap measure of how thin the polygon is: its area over its box's diagonal. That comes to between about
// half of its least width and all of it.
double width(Ring ring);
// The plane that stands on the edge from corner `i`, facing out of the polygon.
Plane edge_plane(Ring ring, std::size_t i, const Vec3& normal);
// The point of the polygon, which lies on `plane`, that is nearest to `point`.
Vec3 nearest_point(Ring ring, const Plane& plane, const Vec3& point);
Vec3 nearest_on_segment(const Vec3& a, const Vec3& b, const Vec3& point);

}  // namespace difbuild::geometry
