#include "assets/preview/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/diagnostics/diagnostic.h"
#include "base/text/text.h"
#include "formats/dif/queries.h"

namespace difbuild::preview {
namespace {

constexpr Colour outside_zone_colour{0.8, 0.8, 0.78};
constexpr Colour portal_colour{1, 0.1, 0.9};
constexpr Colour cut_colour{0.16, 0.15, 0.17};

// Keeps a cut at a round height clear of the floors and ceilings that lie there. In world units.
constexpr double cut_clearance = 1e-3;

Plane widen(const dif::Plane& plane) {
    return {{plane[0], plane[1], plane[2]}, plane[3]};
}

Mapping widen(const dif::Texgen& texgen) {
    return {widen(texgen.u), widen(texgen.v)};
}

Winding widen(const std::vector<dif::Vec>& ring) {
    Winding wide;
    for (const dif::Vec& p : ring) wide.push_back({p[0], p[1], p[2]});
    return wide;
}

// Steps of the golden ratio round the hues keep neighbouring numbers apart. Magenta is left to portals.
Colour numbered_colour(std::size_t number) {
    const double hue = std::fmod(static_cast<double>(number) * 0.618034, 1.0) * 4.3;
    const auto channel = [&](double peak) {
        return 0.4 + 0.55 * std::clamp(2 - std::abs(std::remainder(hue - peak, 6.0)), 0.0, 1.0);
    };
    return {channel(0), channel(2), channel(4)};
}

Polygon shape_of(const dif::Interior& interior, const dif::Surface& surface) {
    return {widen(dif::ring_of(interior, surface)), widen(dif::plane_of(interior, surface.plane))};
}

void add_surfaces(const dif::Interior& interior, const Settings& settings, std::vector<Polygon>& polygons) {
    const std::vector<bool> drawn = dif::drawn_surfaces(interior);
    const std::vector<dif::Sheet>& sheets = interior.lighting.sheets;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        if (!drawn[i]) continue;
        const dif::Surface& surface = interior.surfaces[i];
        Polygon& polygon = polygons.emplace_back(shape_of(interior, surface));
        if (settings.show != Show::lightmaps)
            polygon.material = dif::image_name(interior.materials[surface.material]);
        polygon.texture = widen(interior.texgens[surface.texgen]);
        polygon.outdoors = (surface.flags & dif::surface_outside_visible) != 0;
        const auto lightmap = dif::lightmap_texgen(interior, surface);
        if (!lightmap || settings.show == Show::textures) continue;
        const bool alarm =
            settings.alarm && interior.lighting.has_alarm && surface.alarm_sheet < sheets.size();
        polygon.sheet = &sheets[alarm ? surface.alarm_sheet : surface.normal_sheet];
        polygon.lightmap = widen(*lightmap);
    }
}

void add_zones(const dif::Interior& interior, std::vector<Polygon>& polygons) {
    const dif::Zoning& zoning = interior.zoning;
    std::vector<bool> added(interior.surfaces.size());
    for (std::size_t zone = zoning.zones.size(); zone-- > 0;) {
        const dif::Run run = zoning.zones[zone].surfaces;
        for (std::uint32_t i = 0; i < run.count; ++i) {
            const std::uint16_t surface = zoning.surfaces[run.start + i];
            if (added[surface]) continue;
            added[surface] = true;
            polygons.push_back(shape_of(interior, interior.surfaces[surface]));
            polygons.back().tint = zone == 0 ? outside_zone_colour : numbered_colour(zone);
        }
    }
    for (const dif::Portal& portal : zoning.portals) {
        const Plane plane = widen(dif::plane_of(interior, portal.plane));
        for (std::uint32_t i = 0; i < portal.fans.count; ++i) {
            const Winding ring = widen(dif::ring_of(interior, zoning.fans[portal.fans.start + i]));
            for (const Plane& side : {plane, plane.flipped()})
                polygons.push_back({.ring = ring, .plane = side, .tint = portal_colour, .is_portal = true});
        }
    }
}

void add_hulls(const dif::Interior& interior, std::vector<Polygon>& polygons) {
    std::size_t number = 0;
    for (const dif::Hull& hull : interior.collision.hulls) {
        const Colour tint = numbered_colour(number++);
        for (const auto& face : dif::faces_of(interior.collision, hull, interior.points)) {
            const Winding ring = widen(face);
            if (ring.size() < 3 || area(ring) == 0) continue;
            polygons.push_back({ring, Plane::through(ring[0], normalized(area_vector(ring))), tint});
        }
    }
}

// Where the BSP is solid at that height.
void add_cut_faces(const dif::Interior& interior, double z, std::vector<Polygon>& polygons) {
    if (interior.nodes.empty() || interior.points.empty()) return;
    const Plane cut{{0, 0, 1}, -z};
    std::vector<std::pair<std::uint32_t, Winding>> pending{
        {0, Winding::on(cut, geometry::Box::around(widen(interior.points)))}};
    std::vector<bool> visited(interior.nodes.size());  // A damaged tree may have a cycle.
    while (!pending.empty()) {
        const auto [child, ring] = pending.back();
        pending.pop_back();
        if (ring.size() < 3) continue;
        if ((child & dif::leaf_bit) != 0) {
            if ((child & dif::solid_bit) != 0) polygons.push_back({ring, cut, cut_colour});
        } else if (!visited[child]) {
            visited[child] = true;
            const dif::Node& node = interior.nodes[child];
            const Plane plane = widen(dif::plane_of(interior, node.plane));
            pending.emplace_back(node.front, ring).second.clip(plane.flipped(), 0);
            pending.emplace_back(node.back, ring).second.clip(plane, 0);
        }
    }
}

void add_shown(const dif::Interior& interior, const Settings& settings, std::vector<Polygon>& polygons) {
    switch (settings.show) {
        case Show::zones: add_zones(interior, polygons); break;
        case Show::hulls: add_hulls(interior, polygons); break;
        default: add_surfaces(interior, settings, polygons);
    }
}

bool has_no_area(const Polygon& polygon) {
    return polygon.ring.size() < 3;
}

}  // namespace

std::vector<Polygon> polygons_of(const dif::Interior& interior, const Settings& settings) {
    std::vector<Polygon> polygons;
    polygons.reserve(interior.surfaces.size());
    add_shown(interior, settings, polygons);
    std::erase_if(polygons, has_no_area);
    return polygons;
}

std::vector<Polygon> polygons_of(const dif::File& file, const Settings& settings) {
    if (settings.level >= file.levels.size()) {
        throw Error(fmt::format("there is no level {}: the file has {}, numbered from 0", settings.level,
                                counted(file.levels.size(), "level")));
    }
    std::vector<const dif::Interior*> interiors{&file.levels[settings.level]};
    for (const dif::Interior& part : file.sub_objects) interiors.push_back(&part);

    std::vector<Polygon> polygons;
    for (const dif::Interior* interior : interiors) add_shown(*interior, settings, polygons);
    if (settings.cut) {
        const double z = *settings.cut - cut_clearance;
        for (Polygon& polygon : polygons) polygon.ring.clip(Plane{{0, 0, 1}, -z}, 0);
        for (const dif::Interior* interior : interiors) add_cut_faces(*interior, z, polygons);
    }
    std::erase_if(polygons, has_no_area);
    return polygons;
}

}  // namespace difbuild::preview
