// Convex solids on their way to becoming brushes, in map units.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/dif/dif.h"
#include "geometry/polyhedron.h"

namespace difbuild::decompile {

using geometry::Box;
using geometry::Lies;
using geometry::Plane;
using geometry::Ring;
using geometry::Vec3;
using geometry::Winding;

// A .dif does not say what its map's geometry_scale was. Any gives the same file again, and this is the
// usual.
constexpr double map_scale = 32;
// How far a stored point may be from where its planes meet, after rounding to floats and a compiler's
// welding.
constexpr double slack = 0.1;
// A piece of a face that is narrower than this is left over from rounding.
constexpr double sliver = 0.03;

// Bounds the work that a damaged or hostile file can cause.
class Effort {
public:
    explicit Effort(std::uint64_t limit) : limit_(limit) {}
    // Throws Error past the limit.
    void spend(std::uint64_t steps);

private:
    std::uint64_t limit_;
    std::uint64_t spent_ = 0;
};

Vec3 to_map(const dif::Vec& point);
// With a normal of unit length. Nothing if it has none, or lies outside the world.
std::optional<Plane> to_map(const dif::Plane& plane);
// Whether a map can hold the point, with room to spare. It cannot if that is not a number.
bool is_in_world(const Vec3& point);

enum class Role : std::uint8_t { unknown, structural, detail };

struct Solid {
    std::vector<Plane> planes;  // Each bounds it.
    geometry::Polyhedron shape;
    Role role = Role::unknown;
    std::vector<dif::SurfaceRef> listed;  // The surfaces that its hull lists.

    Ring face(std::size_t i) const { return shape.face(i); }
    Vec3 centre() const { return geometry::centre(shape.corners); }
    bool contains(const Vec3& point, double tolerance = 0) const;
};

// Nothing unless the planes enclose something that a map can hold as a brush.
std::optional<Solid> solid_from(std::span<const Plane> planes, Effort& effort);
std::optional<Solid> solid_from(const Box& box, Effort& effort);
// What is behind the plane, with the same role.
std::optional<Solid> part_behind(const Solid& solid, const Plane& plane, Effort& effort);
// A plate behind the polygon, which is its first face. Its rim is bevelled, so that this face is the largest
// and no other lies in the plane of a neighbour at a right angle.
std::optional<Solid> plate_behind(Ring ring, const Plane& plane, double thickness, Effort& effort);

std::vector<Box> boxes_of(const std::vector<Solid>& solids);

}  // namespace difbuild::decompile
