#include "assets/decompile/solid.h"

#include <fmt/core.h>

#include "formats/map/map.h"
#include "geometry/tolerance.h"

namespace difbuild::decompile {
namespace {

constexpr double reach = geometry::tolerance::world_extent / 2;

}  // namespace

void Effort::spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ > limit_) {
        throw Error(
            fmt::format("decompiling this takes more than the limit of {} steps; the file is "
                        "probably damaged",
                        limit_));
    }
}

Vec3 to_map(const dif::Vec& point) {
    return Vec3{point[0], point[1], point[2]} * map_scale;
}

std::optional<Plane> to_map(const dif::Plane& plane) {
    const Vec3 normal{plane[0], plane[1], plane[2]};
    const double size = length(normal);
    if (!std::isfinite(size) || size < 1e-6) return std::nullopt;
    const double d = plane[3] * map_scale / size;
    return std::abs(d) < 2 * reach ? std::optional(Plane{normal / size, d}) : std::nullopt;
}

bool is_in_world(const Vec3& point) {
    return Box{{}, {}}.grown(reach).contains(point);
}

bool Solid::contains(const Vec3& point, double tolerance) const {
    return std::ranges::all_of(planes,
                               [&](const Plane& plane) { return plane.distance(point) <= tolerance; });
}

std::optional<Solid> solid_from(std::span<const Plane> planes, Effort& effort) {
    effort.spend(planes.size() * planes.size());
    geometry::Polyhedron shape = geometry::polyhedron_from(planes);
    if (shape.fault != geometry::Polyhedron::Fault::none || !is_in_world(shape.box.min) ||
        !is_in_world(shape.box.max))
        return std::nullopt;
    Solid solid;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (shape.faces[i].count > 0) solid.planes.push_back(planes[i]);
    }
    if (solid.planes.size() < 4 || solid.planes.size() > map::max_faces_per_brush) return std::nullopt;
    std::erase_if(shape.faces, [](const Slice& face) { return face.count == 0; });
    solid.shape = std::move(shape);
    return solid;
}

std::optional<Solid> solid_from(const Box& box, Effort& effort) {
    if (!is_in_world(box.min) || !is_in_world(box.max)) return std::nullopt;
    std::vector<Plane> planes;
    for (int axis = 0; axis < 3; ++axis) {
        planes.push_back(Plane::through(box.min, -geometry::unit_axis(axis)));
        planes.push_back(Plane::through(box.max, geometry::unit_axis(axis)));
    }
    return solid_from(planes, effort);
}

std::optional<Solid> part_behind(const Solid& solid, const Plane& plane, Effort& effort) {
    std::vector<Plane> planes = solid.planes;
    planes.push_back(plane);
    std::optional<Solid> part = solid_from(planes, effort);
    if (part) part->role = solid.role;
    return part;
}

std::optional<Solid> plate_behind(Ring ring, const Plane& plane, double thickness, Effort& effort) {
    std::vector<Plane> planes{plane, {-plane.normal, -plane.d - thickness}};
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec3 outward = geometry::edge_plane(ring, i, plane.normal).normal;
        planes.push_back(Plane::through(ring[i], normalized(outward - plane.normal)));
    }
    std::optional<Solid> plate = solid_from(planes, effort);
    return plate && plate->planes[0] == plane ? plate : std::nullopt;
}

std::vector<Box> boxes_of(const std::vector<Solid>& solids) {
    std::vector<Box> boxes;
    boxes.reserve(solids.size());
    for (const Solid& solid : solids) boxes.push_back(solid.shape.box.grown(slack));
    return boxes;
}

}  // namespace difbuild::decompile
