#include "geometry/polyhedron.h"

#include "geometry/tolerance.h"

namespace difbuild::geometry {
namespace {

// A hundredth of the tolerance of later clipping, so that faces meet well within that.
constexpr double corner_tolerance = tolerance::on_plane / 100;

// Most brushes are boxes or have several axial faces, and starting from those saves nearly all clipping.
Box axial_bounds(std::span<const Plane> planes) {
    Box box = Box{{}, {}}.grown(2 * tolerance::world_extent);
    for (const Plane& plane : planes) {
        if (!plane.is_axial()) continue;
        const int axis = major_axis(plane.normal);
        if (plane.normal[axis] > 0) box.max[axis] = std::min(box.max[axis], -plane.d);
        if (plane.normal[axis] < 0) box.min[axis] = std::max(box.min[axis], plane.d);
    }
    return box;
}

Winding face_on(std::size_t i, std::span<const Plane> planes, const Box& bounds) {
    Winding face = Winding::on(planes[i], bounds);
    const int axis = major_axis(planes[i].normal);
    for (std::size_t k = 0; k < planes.size() && !face.empty(); ++k) {
        // The bounds have already cut the face along the other two axes.
        const bool has_cut = planes[k].normal[axis] == 0 && planes[k].is_axial();
        if (k != i && !has_cut) face.clip(planes[k], corner_tolerance);
    }
    if (face.empty() || width(face) < corner_tolerance) return {};
    for (std::size_t k = 0; k < i; ++k) {
        if (dot(planes[k].normal, planes[i].normal) > tolerance::nearly_parallel &&
            classify(face, planes[k], corner_tolerance) == Lies::on) {
            return {};
        }
    }
    return face;
}

}  // namespace

Polyhedron polyhedron_from(std::span<const Plane> planes) {
    Polyhedron solid;
    solid.corners.reserve(4 * planes.size());
    solid.faces.reserve(planes.size());
    const Box bounds = axial_bounds(planes);
    const bool possible =
        bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y && bounds.min.z < bounds.max.z;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        solid.faces.push_back(append_slice(solid.corners, possible ? face_on(i, planes, bounds) : Winding()));
    }
    solid.box = Box::around(solid.corners);

    const Box world = Box{{}, {}}.grown(tolerance::world_extent);
    if (solid.corners.empty()) {
        solid.fault = Polyhedron::Fault::empty;
    } else if (!world.contains(solid.box.min) || !world.contains(solid.box.max)) {
        solid.fault = Polyhedron::Fault::open;
    } else {
        for (const Plane& plane : planes) {
            const auto is_on = [&](const Vec3& p) {
                return std::abs(plane.distance(p)) <= tolerance::plane_weld;
            };
            if (std::all_of(solid.corners.begin(), solid.corners.end(), is_on))
                solid.fault = Polyhedron::Fault::empty;
        }
    }
    return solid;
}

std::vector<Plane> bevel_planes(const Polyhedron& solid, std::span<const Plane> planes) {
    std::vector<Plane> bevels;
    const auto offer = [&](const Vec3& point, const Vec3& direction) {
        for (const Vec3& normal : {direction, -direction}) {
            const Plane plane = Plane::through(point, normal);
            const auto parallel = [&](const Plane& other) { return dot(other.normal, normal) > 1 - 1e-9; };
            if (classify(solid.corners, plane, tolerance::on_plane) == Lies::back &&
                std::none_of(planes.begin(), planes.end(), parallel) &&
                std::none_of(bevels.begin(), bevels.end(), parallel)) {
                bevels.push_back(plane);
            }
        }
    };
    for (int axis = 0; axis < 3; ++axis) {
        offer(solid.box.min, unit_axis(axis));
        offer(solid.box.max, unit_axis(axis));
        for (std::size_t f = 0; f < solid.faces.size(); ++f) {
            const Ring face = solid.face(f);
            for (std::size_t i = 0; i < face.size(); ++i) {
                const Vec3 direction = cross(face[(i + 1) % face.size()] - face[i], unit_axis(axis));
                if (length(direction) > tolerance::point_weld) offer(face[i], normalized(direction));
            }
        }
    }
    return bevels;
}

Plane swept(const Plane& plane, const Box& sweep) {
    double reach = 0;
    for (int axis = 0; axis < 3; ++axis) {
        reach += std::max(plane.normal[axis] * sweep.min[axis], plane.normal[axis] * sweep.max[axis]);
    }
    return {plane.normal, plane.d - reach};
}

}  // namespace difbuild::geometry
