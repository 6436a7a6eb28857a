#include "compile/surfaces/screens.h"

#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::on_plane;

std::vector<Box> boxes_of_drawn(const Solids& solids, const Shading& shading) {
    std::vector<Box> boxes = solids.brush_boxes();
    for (const BrushId brush : solids.brushes.ids()) {
        bool is_drawn = false;
        for (const SideId side : solids.sides_of(brush)) is_drawn = is_drawn || shading.drawn[side] != 0;
        if (!is_drawn) boxes[index_of(brush)] = {};
    }
    return boxes;
}

// The least and the greatest distance from the plane.
std::pair<double, double> span_of(Ring points, const Plane& plane) {
    double low = Box::far, high = -Box::far;
    for (const Vec3& point : points) {
        low = std::min(low, plane.distance(point));
        high = std::max(high, plane.distance(point));
    }
    return {low, high};
}

}  // namespace

Screens::Screens(const Solids& solids, const Shading& shading)
    : solids_(solids), shading_(shading), tree_(boxes_of_drawn(solids, shading)) {}

std::optional<Plane> Screens::middle_of(BrushId brush, const Plane& floor, Ring ring, double lumel) const {
    const Ring corners = solids_.corners_of(brush);
    const auto [bottom, top] = span_of(corners, floor);
    // More than this above the floor, the gap is one that lighting samples.
    const double height = 0.49 * lumel;
    if (bottom >= height || top < lumel) return std::nullopt;
    Winding section = Winding::on({floor.normal, floor.d - height}, Box::around(corners).grown(1));
    for (const SideId side : solids_.sides_of(brush)) {
        if (!section.clip(solids_.plane(side), on_plane)) return std::nullopt;
    }

    Plane middle;
    double thickness = 2 * lumel;
    for (std::size_t i = 0; i < section.size(); ++i) {
        const Plane edge = geometry::edge_plane(section, i, floor.normal);
        const double depth = -span_of(section, edge).first;
        if (!(depth < thickness - on_plane)) continue;
        thickness = depth;
        middle = {edge.normal, edge.d + depth / 2};
    }
    const auto [behind, ahead] = span_of(ring, middle);
    if (std::min(-behind, ahead) < thickness / 2 + 1) return std::nullopt;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (!section.clip(geometry::edge_plane(ring, i, floor.normal), on_plane)) return std::nullopt;
    }
    // Light goes round a post in any case.
    const auto [first, last] = span_of(section, {cross(middle.normal, floor.normal), 0});
    return last - first >= std::max(lumel, 2 * thickness) ? std::optional(middle) : std::nullopt;
}

std::optional<Plane> Screens::across(SideId side, Ring ring) const {
    const BrushId own = solids_.sides[side].brush;
    const double lumel = shading_.brushes[own].lumel;
    const Plane& floor = solids_.plane(side);
    const Box box = Box::around(ring);
    // On a smaller face there is no room for a screen and for light on both sides of it.
    if (length(box.size()) < lumel || geometry::area(ring) < lumel * lumel / 2) return std::nullopt;
    const Vec3 rise = floor.normal * (lumel / 2);
    std::optional<Plane> middle;
    tree_.any(Box{box.min + rise, box.max + rise}.grown(lumel / 32), [&](std::uint32_t brush) {
        if (BrushId{brush} != own) middle = middle_of(BrushId{brush}, floor, ring, lumel);
        return middle.has_value();
    });
    return middle;
}

}  // namespace difbuild::compile
