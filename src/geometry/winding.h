// Convex polygons, clockwise seen from the front.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include "geometry/vec.h"

namespace difbuild::geometry {

using Ring = std::span<const Vec3>;

// A polygon that owns its corners. Clipping makes millions of small ones, so those stay off the heap.
class Winding {
public:
    Winding() {}  // Not defaulted: that would clear the corners.
    explicit Winding(Ring ring) { assign(ring); }
    Winding(const Winding& other) { assign(other); }
    Winding& operator=(const Winding& other) {
        if (this != &other) assign(other);
        return *this;
    }

    // The part of `plane` that lies over `box`, seen along the plane's major axis.
    static Winding on(const Plane& plane, const Box& box);

    const Vec3* begin() const { return data_; }
    const Vec3* end() const { return data_ + size_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Vec3& operator[](std::size_t i) const { return data_[i]; }

    void clear() { size_ = 0; }
    void push_back(const Vec3& point) {
        if (size_ == capacity_) reserve(2 * capacity_);
        data_[size_++] = point;
    }
    void assign(Ring ring) {
        size_ = 0;
        if (ring.size() > capacity_) reserve(ring.size());
        for (const Vec3& point : ring) data_[size_++] = point;
    }

    // Keeps what is behind the plane, and all of a polygon that lies on it. False if nothing is left.
    bool clip(const Plane& plane, double tolerance);
    bool clip(const Box& box, double tolerance);

private:
    void reserve(std::size_t capacity);

    static constexpr std::uint32_t inline_capacity = 10;
    union {
        Vec3 inline_[inline_capacity];
    };
    std::unique_ptr<Vec3[]> heap_;
    Vec3* data_ = inline_;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = inline_capacity;
};

enum class Lies : std::uint8_t { on = 0, front = 1, back = 2, across = 3 };

inline Lies classify(Ring ring, const Plane& plane, double tolerance) {
    double low = Box::far, high = -Box::far;
    for (const Vec3& point : ring) {
        const double distance = plane.distance(point);
        low = std::min(low, distance);
        high = std::max(high, distance);
    }
    return static_cast<Lies>((high > tolerance ? 1 : 0) | (low < -tolerance ? 2 : 0));
}

// For a ring that lies across the plane.
void split(Ring ring, const Plane& plane, double tolerance, Winding& front, Winding& back);

// The normal times the area.
Vec3 area_vector(Ring ring);
inline double area(Ring ring) {
    return length(area_vector(ring));
}
// The mean of the corners.
Vec3 centre(Ring ring);
// Between half of the polygon's least width and all of it.
double width(Ring ring);
// The plane that stands on the edge from corner `i`, facing out of the polygon.
Plane edge_plane(Ring ring, std::size_t i, const Vec3& normal);
Vec3 nearest_point(Ring ring, const Plane& plane, const Vec3& point);
Vec3 nearest_on_segment(const Vec3& a, const Vec3& b, const Vec3& point);

}  // namespace difbuild::geometry
