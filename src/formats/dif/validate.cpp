#include "formats/dif/validate.h"

#include <fmt/core.h>

#include <cmath>

#include "formats/dif/streams.h"

namespace difbuild::dif {
namespace {

// Engines take 32, but some exporters write more.
constexpr std::uint32_t max_winding = 255;

void within(std::size_t index, const auto& list, const char* what) {
    if (index >= list.size()) fail_damaged(fmt::format("it refers to {} {} of {}", what, index, list.size()));
}

void within(Run run, const auto& list, const char* what) {
    if (run.count > 0) within(std::size_t{run.start} + run.count - 1, list, what);
}

void check_polygon(const Interior& it, Run winding, PlaneRef plane) {
    if (winding.count > max_winding) fail_damaged(fmt::format("a polygon has {} corners", winding.count));
    within(winding, it.windings, "corner");
    within(plane & ~plane_flip, it.planes, "plane");
}

void check_surface_refs(const Interior& it, const std::vector<SurfaceRef>& refs) {
    for (const SurfaceRef ref : refs) {
        if ((ref & null_surface_bit) != 0) {
            within(ref & ~vehicle_surface_bits, it.null_surfaces, "null surface");
        } else {
            within(ref, it.surfaces, "surface");
        }
    }
}

void check_tree(const Interior& it) {
    for (const Node& node : it.nodes) {
        within(node.plane & ~plane_flip, it.planes, "plane");
        for (const std::uint32_t child : {node.front, node.back}) {
            if ((child & leaf_bit) == 0) {
                within(child, it.nodes, "BSP node");
            } else if ((child & solid_bit) != 0) {
                within(child & ~(leaf_bit | solid_bit), it.solid_leaves, "solid leaf");
            }
        }
    }
    for (const Run leaf : it.solid_leaves) within(leaf, it.leaf_surfaces, "leaf surface");
    check_surface_refs(it, it.leaf_surfaces);
}

void check_zoning(const Interior& it) {
    const Zoning& zoning = it.zoning;
    for (const Zone& zone : zoning.zones) {
        within(zone.portals, zoning.zone_portals, "zone portal");
        within(zone.surfaces, zoning.surfaces, "zone surface");
    }
    for (const std::uint16_t surface : zoning.surfaces) within(surface, it.surfaces, "surface");
    for (const std::uint16_t portal : zoning.zone_portals) within(portal, zoning.portals, "portal");
    for (const Portal& portal : zoning.portals) {
        within(portal.plane & ~plane_flip, it.planes, "plane");
        within(portal.fans, zoning.fans, "portal outline");
    }
    for (const Run fan : zoning.fans) check_polygon(it, fan, 0);
    for (const Mirror& mirror : it.mirrors) within(mirror.surfaces, it.surfaces, "surface");
}

void check_collision(const Interior& it) {
    const HullSet& set = it.collision;
    for (const Hull& hull : set.hulls) {
        within(hull.points, set.points, "hull point");
        within(hull.points, set.emit_offsets, "emit offset");
        within(hull.surfaces, set.surfaces, "hull surface");
    }
    for (const std::uint32_t point : set.points) within(point, it.points, "point");
    check_surface_refs(it, set.surfaces);
}

}  // namespace

void validate_shape(const Interior& it) {
    for (const auto* vectors : {&it.points, &it.normals}) {
        for (const Vec& v : *vectors) {
            if (!std::isfinite(v[0] + v[1] + v[2])) fail_damaged("a coordinate is not a number");
        }
    }
    for (const PlaneRecord& plane : it.planes) within(plane.normal, it.normals, "normal");
    for (const std::uint32_t point : it.windings) within(point, it.points, "point");
    for (const Surface& surface : it.surfaces) check_polygon(it, surface.winding, surface.plane);
    for (const NullSurface& surface : it.null_surfaces) check_polygon(it, surface.winding, surface.plane);
    check_tree(it);
}

void validate(const Interior& it) {
    validate_shape(it);
    for (const Surface& surface : it.surfaces) {
        within(surface.material, it.materials, "material");
        within(surface.texgen, it.texgens, "texture mapping");
    }
    check_zoning(it);
    check_collision(it);
    for (const AnimatedLight& light : it.lighting.lights)
        within(light.states, it.lighting.states, "light state");
}

}  // namespace difbuild::dif
