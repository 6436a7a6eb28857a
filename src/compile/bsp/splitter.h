// Chooses the plane that divides a node of the BSP.
//
// An engine names the face that a ray hit by the last node plane that the ray crossed, and does not count a
// plane as crossed if the ray comes to it already within tolerance::ray_on_plane. So where a splitter
// *grazes* a face, passing that close without being the face's own plane, rays find solid but no face. On a
// curve of nearly flat facets each face's plane grazes much of its neighbours. Such faces are first parted by
// *separators*: planes that stand across the surface on a face's edge.
#pragma once

#include "compile/bsp/csg.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {

// A piece, or the part of it that has come down to a node.
struct Polygon {
    Polygon(Ring corners, const Piece& whole, PlaneId on)
        : ring(corners), piece(&whole), plane(unflipped(on)) {
        const Box box = Box::around(ring);
        middle = box.centre();
        half_size = box.size() * 0.5;
    }

    Vec3 middle;  // These two give the box around the ring.
    Vec3 half_size;
    Ring ring;
    const Piece* piece;
    PlaneId plane;
};

using Polygons = std::vector<const Polygon*>;

class Splitter {
public:
    // `id` is the plane's among those of the brushes. A separator that no brush has comes without one.
    Splitter(const Plane& plane, std::optional<PlaneId> id)
        : id_(id),
          plane_(plane),
          reach_{std::abs(plane.normal.x), std::abs(plane.normal.y), std::abs(plane.normal.z)},
          axial_(plane.is_axial()) {}

    const Plane& plane() const { return plane_; }
    std::optional<PlaneId> id() const { return id_; }
    bool is_axial() const { return axial_; }

    geometry::Lies side_of(const Polygon& polygon) const {
        using geometry::tolerance::on_plane;
        if (polygon.plane == id_) return geometry::Lies::on;
        const double distance = plane_.distance(polygon.middle), reach = dot(reach_, polygon.half_size);
        if (!axial_ && std::abs(distance) - reach <= on_plane)
            return classify(polygon.ring, plane_, on_plane);
        return static_cast<geometry::Lies>((distance + reach > on_plane ? 1 : 0) |
                                           (distance - reach < -on_plane ? 2 : 0));
    }

    // How far the polygon's box stays from the plane; negative if the plane goes through it.
    double clearance(const Polygon& polygon) const {
        return std::abs(plane_.distance(polygon.middle)) - dot(reach_, polygon.half_size);
    }

private:
    std::optional<PlaneId> id_;
    Plane plane_;
    Vec3 reach_;
    bool axial_;
};

struct SplitterSettings {
    bool exhaustive = false;    // Rates the plane of every polygon instead of a sample.
    bool avoid_grazing = true;  // Without this, only the polygons' own planes are used.
};

struct SplitterChoice {
    Splitter splitter;
    bool avoids_grazing = false;  // A plane that would make a better tree was passed over.
};

// The plane of one of the polygons, or a separator with some of them on either side.
SplitterChoice choose_splitter(const Solids& solids, const Pieces& pieces, const Polygons& polygons,
                               const SplitterSettings& settings);

}  // namespace difbuild::compile
