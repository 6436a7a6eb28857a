// Chooses the plane that divides a node of the BSP.
//
// An engine names the face that a ray hit by the last node plane that the ray crossed, and does not count a
// plane as crossed if the ray comes to it already within tolerance::ray_on_plane. So where a splitter
// *grazes* a face, passing that close without being the face's own plane, rays find solid but no face. On a
// curve of nearly flat facets each face's plane grazes much of its neighbours. Such faces are first parted by
// *separators*: planes that stand across the surface on a face's edge.
#pragma once

#include "compile/bsp/forks.h"
#include "compile/bsp/polygon.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {

class Splitter {
public:
    // `id` is the plane's among those of the brushes. A separator that no brush has comes without one.
    Splitter(const Plane& plane, std::optional<PlaneId> id)
        : plane_(plane), id_(id.value_or(no_id)), axis_(axis_of(plane)) {}

    const Plane& plane() const { return plane_; }
    bool is(PlaneId id) const { return id == id_; }
    bool is_axial() const { return axis_ != slanted; }

    geometry::Lies side_of(const Polygon& polygon) const {
        using geometry::tolerance::on_plane;
        if (is(polygon.plane)) return geometry::Lies::on;
        const auto [distance, reach] = of_box(polygon);
        if (!is_axial() && std::abs(distance) - reach <= on_plane)
            return classify(polygon.ring, plane_, on_plane);
        return lies_between(distance - reach, distance + reach, on_plane);
    }

    // How far the polygon's box stays from the plane; negative if the plane goes through it.
    double clearance(const Polygon& polygon) const {
        const auto [distance, reach] = of_box(polygon);
        return std::abs(distance) - reach;
    }

private:
    static constexpr PlaneId no_id{~0U};

    // The distance of the box's middle, and by how much those of its corners differ from that.
    std::pair<double, double> of_box(const Polygon& polygon) const {
        const auto &middle = polygon.middle, &half = polygon.half_size;
        if (is_axial()) return {middle[axis_] + plane_.d, half[axis_]};
        const Vec3& normal = plane_.normal;
        return {plane_.distance({middle[0], middle[1], middle[2]}),
                std::abs(normal.x) * half[0] + std::abs(normal.y) * half[1] + std::abs(normal.z) * half[2]};
    }

    Plane plane_;
    PlaneId id_;
    std::uint32_t axis_;
};

struct SplitterSettings {
    bool exhaustive = false;    // Rates the plane of every polygon instead of a sample.
    bool avoid_grazing = true;  // Without this, only the polygons' own planes are used.
    InstructionSet instructions = best_instruction_set();
};

// A few of the polygons offer their planes, and those are rated on some dozens.
enum class Sampling : std::uint8_t {
    evenly,  // Through the list, which any edit shifts.
    by_rank  // Those of the lowest rank. Among many polygons, an edit seldom touches one of those.
};

struct SplitterChoice {
    Splitter splitter;
    bool avoids_grazing = false;  // A plane that would make a better tree was passed over.
};

// The plane of one of the polygons, or a separator with some of them on either side.
SplitterChoice choose_splitter(const Solids& solids, const Pieces& pieces, Polygons polygons,
                               const SplitterSettings& settings, Sampling sampling);

}  // namespace difbuild::compile
