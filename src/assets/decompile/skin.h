// The surfaces and null surfaces of one block, which tell how the faces of its brushes looked.
#pragma once

#include <string>

#include "assets/decompile/solid.h"
#include "geometry/box_tree.h"

namespace difbuild::decompile {

// NOLINTNEXTLINE(bugprone-exception-escape): moving it copies the Winding, so that is not noexcept.
struct Polygon {
    Winding ring;  // Convex and flat. Empty if the file's has no area.
    Plane plane;
    std::string texture;  // As a map can name it; empty for a null surface.
    std::optional<dif::Texgen> texgen;
    bool is_detail = false;
    // It is not drawn, and faces solid or a discarded cavity, so it does not matter how it looks.
    bool is_shut_in = false;

    bool is_drawn() const { return !ring.empty() && !is_shut_in && !texture.empty(); }
};

// Whether the two show the same at the corners of `ring`.
bool look_alike(const Polygon& a, const Polygon& b, Ring ring);

// Where a polygon lies on a face of a solid.
struct Contact {
    std::uint32_t face = 0;
    std::uint32_t polygon = 0;
    double area = 0;
};

class Skin {
public:
    // The shape of a force field has neither materials nor zones.
    Skin(const dif::Interior& interior, bool is_force_field, Effort& effort);

    // The surfaces, then the null surfaces.
    const std::vector<Polygon>& polygons() const { return polygons_; }
    std::uint32_t index_of(dif::SurfaceRef surface) const;
    // For one that belongs to no visible brush.
    void remove(std::uint32_t polygon) { polygons_[polygon].ring.clear(); }

    // In the order of the faces, and then of the polygons.
    std::vector<Contact> contacts(const Solid& solid) const;
    // Whether a drawn polygon lies back to back with this one.
    bool has_twin(const Polygon& polygon) const;
    // The share of the drawn area that lies on these solids; 1 if nothing is drawn.
    double share_on(const std::vector<Solid>& solids) const;

    // The BSP's leaf at this point, as a node's child value.
    std::uint32_t leaf_at(const Vec3& point) const;
    // False in solid, and in a discarded cavity.
    bool is_in_zone(const Vec3& point) const;
    // Whether the BSP has a zone just in front of the middle of this face.
    bool faces_zone(Ring ring, const Plane& plane) const;

private:
    const dif::Interior& interior_;
    Effort& effort_;
    std::vector<Polygon> polygons_;
    geometry::BoxTree tree_{{}};
};

// The part of `ring` that lies over `face`, or none if that is a sliver. The rest is added to `outside`.
Winding part_over(Ring ring, Ring face, const Vec3& normal, std::vector<Winding>* outside = nullptr);

}  // namespace difbuild::decompile
