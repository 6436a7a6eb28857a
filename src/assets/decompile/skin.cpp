#include "assets/decompile/skin.h"

#include "base/text/text.h"
#include "formats/dif/queries.h"
#include "geometry/merge.h"
#include "geometry/tolerance.h"

namespace difbuild::decompile {
namespace {

using geometry::tolerance::nearly_parallel;
using geometry::tolerance::plane_weld;

// How far in front of a face the BSP is asked what is there.
constexpr double probe = 0.25;
// In repeats: a quarter of a pixel of a large texture.
constexpr double same_coordinate = 0.0005;

// The folders stay, since Tribes 2 needs them and the compiler's search peels them off.
std::string texture_name(std::string_view material) {
    std::string name = dif::image_path(material);
    for (char& c : name) {
        if (static_cast<unsigned char>(c) < ' ' || c == '"') c = '_';
    }
    return name;
}

Polygon polygon_of(const std::vector<dif::Vec>& stored, const dif::Plane& stored_plane) {
    std::vector<Vec3> corners;
    corners.reserve(stored.size());
    for (const dif::Vec& point : stored) corners.push_back(to_map(point));
    if (corners.size() < 3 || !std::ranges::all_of(corners, is_in_world)) return {};
    std::optional<Plane> plane = to_map(stored_plane);
    if (!plane || classify(corners, *plane, 3 * slack) != Lies::on) {
        const Vec3 area = geometry::area_vector(corners);
        if (length(area) < sliver * sliver) return {};
        plane = Plane::through(geometry::centre(corners), normalized(area));
    }
    for (Vec3& corner : corners) corner = corner - plane->normal * plane->distance(corner);
    return {geometry::convex_hull(std::move(corners), plane->normal), *plane};
}

double coordinate(const dif::Plane& axis, const Vec3& point) {
    return dot({axis[0], axis[1], axis[2]}, point) / map_scale + axis[3];
}

bool differ_by_whole_repeats(const dif::Plane& a, const dif::Plane& b, Ring ring) {
    const double repeats = std::round(coordinate(a, ring[0]) - coordinate(b, ring[0]));
    return std::ranges::all_of(ring, [&](const Vec3& point) {
        return std::abs(coordinate(a, point) - coordinate(b, point) - repeats) < same_coordinate;
    });
}

}  // namespace

bool look_alike(const Polygon& a, const Polygon& b, Ring ring) {
    if (&a == &b) return true;
    if (!equal_ignoring_case(a.texture, b.texture)) return false;
    return !a.texgen || !b.texgen ||
           (differ_by_whole_repeats(a.texgen->u, b.texgen->u, ring) &&
            differ_by_whole_repeats(a.texgen->v, b.texgen->v, ring));
}

Winding part_over(Ring ring, Ring face, const Vec3& normal, std::vector<Winding>* outside) {
    Winding inside(ring), front, back;
    std::vector<Winding> rest;
    for (std::size_t i = 0; i < face.size() && !inside.empty(); ++i) {
        // The direction of a tiny edge is mostly rounding.
        if (length(face[(i + 1) % face.size()] - face[i]) < geometry::tolerance::on_plane) continue;
        const Plane edge = geometry::edge_plane(face, i, normal);
        const Lies lies = classify(inside, edge, plane_weld);
        if (lies == Lies::front || lies == Lies::on) inside.clear();
        if (lies != Lies::across) continue;
        split(inside, edge, plane_weld, front, back);
        if (outside != nullptr && width(front) >= sliver) rest.push_back(front);
        inside = back;
    }
    if (inside.empty() || width(inside) < sliver) {
        inside.clear();
        rest.assign(1, Winding(ring));
    }
    if (outside != nullptr) outside->insert(outside->end(), rest.begin(), rest.end());
    return inside;
}

Skin::Skin(const dif::Interior& interior, bool is_force_field, Effort& effort)
    : interior_(interior), effort_(effort) {
    const std::vector<bool> drawn = is_force_field ? std::vector<bool>() : dif::drawn_surfaces(interior);
    const auto add = [&](const std::vector<dif::Vec>& ring, const auto& surface, bool is_drawn) -> Polygon& {
        effort.spend(ring.size());
        Polygon& polygon = polygons_.emplace_back(polygon_of(ring, dif::plane_of(interior, surface.plane)));
        polygon.is_detail = (surface.flags & dif::surface_detail) != 0;
        polygon.is_shut_in = !is_drawn && !polygon.ring.empty() && !faces_zone(polygon.ring, polygon.plane);
        return polygon;
    };
    for (std::size_t i = 0; i < interior.surfaces.size(); ++i) {
        const dif::Surface& surface = interior.surfaces[i];
        const bool is_drawn = is_force_field || drawn[i];
        Polygon& polygon = add(dif::ring_of(interior, surface), surface, is_drawn);
        if (is_force_field) {
            polygon.texture = "FORCEFIELD";
        } else if (is_drawn || polygon.is_shut_in) {
            polygon.texture = texture_name(interior.materials[surface.material]);
            polygon.texgen = interior.texgens[surface.texgen];
        }
    }
    for (const dif::NullSurface& surface : interior.null_surfaces)
        add(dif::ring_of(interior, surface.winding), surface, false);

    std::vector<Box> boxes;
    boxes.reserve(polygons_.size());
    for (const Polygon& polygon : polygons_) boxes.push_back(Box::around(polygon.ring));
    tree_ = geometry::BoxTree(boxes);
}

std::uint32_t Skin::index_of(dif::SurfaceRef surface) const {
    if ((surface & dif::null_surface_bit) == 0) return surface;
    return interior_.surfaces.size() + (surface & ~dif::vehicle_surface_bits);
}

std::vector<Contact> Skin::contacts(const Solid& solid) const {
    std::vector<Contact> contacts;
    for (std::uint32_t face = 0; face < solid.planes.size(); ++face) {
        const Plane& plane = solid.planes[face];
        const std::ptrdiff_t first = std::ssize(contacts);
        tree_.each(Box::around(solid.face(face)).grown(slack), [&](std::uint32_t i) {
            const Polygon& polygon = polygons_[i];
            effort_.spend(1);
            if (polygon.ring.empty() || dot(polygon.plane.normal, plane.normal) < nearly_parallel) return;
            const Lies lies = classify(polygon.ring, plane, slack);
            if (lies != Lies::on && classify(solid.face(face), polygon.plane, slack) != Lies::on) return;
            effort_.spend(solid.face(face).size() * polygon.ring.size());
            const Winding part = part_over(polygon.ring, solid.face(face), plane.normal);
            if (!part.empty()) contacts.push_back({face, i, area(part)});
        });
        std::sort(contacts.begin() + first, contacts.end(),
                  [](const Contact& a, const Contact& b) { return a.polygon < b.polygon; });
    }
    return contacts;
}

bool Skin::has_twin(const Polygon& polygon) const {
    return tree_.any(Box::around(polygon.ring).grown(slack), [&](std::uint32_t i) {
        const Polygon& other = polygons_[i];
        effort_.spend(other.ring.size());
        return other.is_drawn() && dot(other.plane.normal, polygon.plane.normal) < -nearly_parallel &&
               classify(other.ring, polygon.plane, slack) == Lies::on &&
               !part_over(other.ring, polygon.ring, polygon.plane.normal).empty();
    });
}

double Skin::share_on(const std::vector<Solid>& solids) const {
    std::vector<double> covered(polygons_.size());
    for (const Solid& solid : solids) {
        for (const Contact& contact : contacts(solid)) covered[contact.polygon] += contact.area;
    }
    double all = 0, on = 0;
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
        const double own = polygons_[i].is_drawn() ? area(polygons_[i].ring) : 0;
        all += own;
        on += std::min(own, covered[i]);
    }
    return all > 0 ? on / all : 1;
}

std::uint32_t Skin::leaf_at(const Vec3& point) const {
    const Vec3 world = point / map_scale;
    const dif::Vec at{static_cast<float>(world.x), static_cast<float>(world.y), static_cast<float>(world.z)};
    std::uint32_t child = 0;
    // As dif::leaf_at, but a tree that is one long chain or a cycle counts against the limit.
    for (std::size_t depth = 0; depth < interior_.nodes.size(); ++depth) {
        effort_.spend(1);
        const dif::Node& node = interior_.nodes[child];
        child = dif::distance(dif::plane_of(interior_, node.plane), at) >= 0 ? node.front : node.back;
        if ((child & dif::leaf_bit) != 0) return child;
    }
    return dif::leaf_bit;
}

bool Skin::faces_zone(Ring ring, const Plane& plane) const {
    return is_in_zone(geometry::centre(ring) + plane.normal * probe);
}

bool Skin::is_in_zone(const Vec3& point) const {
    const std::uint32_t leaf = leaf_at(point);
    return (leaf & dif::solid_bit) == 0 && (leaf & ~dif::leaf_bit) != dif::dead_zone;
}

}  // namespace difbuild::decompile
