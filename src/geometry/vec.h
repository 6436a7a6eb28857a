// Points, planes and boxes, in doubles and in map units.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

namespace difbuild::geometry {

struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    friend bool operator==(const Vec3&, const Vec3&) = default;
};

inline Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3 operator-(const Vec3& a) {
    return {-a.x, -a.y, -a.z};
}
inline Vec3 operator*(const Vec3& a, double k) {
    return {a.x * k, a.y * k, a.z * k};
}
inline Vec3 operator/(const Vec3& a, double k) {
    return {a.x / k, a.y / k, a.z / k};
}
inline Vec3& operator+=(Vec3& a, const Vec3& b) {
    return a = a + b;
}
inline double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length_squared(const Vec3& a) {
    return dot(a, a);
}
inline double length(const Vec3& a) {
    return std::sqrt(dot(a, a));
}
inline Vec3 normalized(const Vec3& a) {
    return a / length(a);
}

inline Vec3 unit_axis(int axis) {
    Vec3 result;
    result[axis] = 1;
    return result;
}

// The axis of the largest component; x before y before z on ties.
inline int major_axis(const Vec3& v) {
    constexpr double tie = 1e-9;
    const double x = std::abs(v.x), y = std::abs(v.y), z = std::abs(v.z);
    return x + tie >= y && x + tie >= z ? 0 : y + tie >= z ? 1 : 2;
}

// Some unit vector at right angles to the unit vector `normal`.
inline Vec3 perpendicular(const Vec3& normal) {
    return normalized(cross(normal, unit_axis((major_axis(normal) + 1) % 3)));
}

// The points where dot(normal, point) + d is 0. The normal has unit length, and points to the plane's front.
struct Plane {
    Vec3 normal;
    double d = 0;

    static Plane through(const Vec3& point, const Vec3& normal) { return {normal, -dot(normal, point)}; }
    // Facing the side from which the points run clockwise; nothing if they are in a line.
    static std::optional<Plane> through(const Vec3& a, const Vec3& b, const Vec3& c) {
        const Vec3 normal = cross(a - b, c - b);
        if (length_squared(normal) <= 1e-20 * length_squared(a - b) * length_squared(c - b))
            return std::nullopt;
        return through(b, normalized(normal));
    }

    // Positive in front.
    double distance(const Vec3& point) const { return dot(normal, point) + d; }
    Plane flipped() const { return {-normal, -d}; }
    bool is_axial() const { return (normal.x == 0) + (normal.y == 0) + (normal.z == 0) == 2; }
    // The point moved along `axis` onto the plane.
    Vec3 project(Vec3 point, int axis) const {
        point[axis] = 0;
        point[axis] = -distance(point) / normal[axis];
        return point;
    }
    friend bool operator==(const Plane&, const Plane&) = default;
};

// A box along the axes. It is empty until a point is added, and boxes that only touch overlap.
struct Box {
    static constexpr double far = std::numeric_limits<double>::max();
    Vec3 min{far, far, far};
    Vec3 max{-far, -far, -far};

    static Box around(std::span<const Vec3> points) {
        Box box;
        for (const Vec3& point : points) box.add(point);
        return box;
    }

    void add(const Vec3& point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
    }
    bool empty() const { return min.x > max.x; }
    Vec3 centre() const { return (min + max) * 0.5; }
    Vec3 size() const { return max - min; }
    Box grown(double margin) const {
        return {min - Vec3{margin, margin, margin}, max + Vec3{margin, margin, margin}};
    }
    bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
               min.z <= other.max.z && other.min.z <= max.z;
    }
    bool contains(const Vec3& point) const { return overlaps({point, point}); }
};

}  // namespace difbuild::geometry
