#include "formats/dif/limits.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/image/image.h"

namespace difbuild::dif {
namespace {

std::size_t largest(const auto& items, const auto& measure) {
    std::size_t most = 0;
    for (const auto& item : items) most = std::max<std::size_t>(most, measure(item));
    return most;
}

std::size_t listed_points(const Interior& it) {
    std::size_t sum = 0;
    for (const std::uint16_t surface : it.zoning.surfaces) sum += it.surfaces[surface].winding.count;
    return sum;
}

std::size_t points_up_to_last_drawn(const Interior& it) {
    std::size_t count = 0;
    for (const std::uint16_t surface : it.zoning.surfaces) {
        const Run winding = it.surfaces[surface].winding;
        for (std::uint32_t i = 0; i < winding.count; ++i)
            count = std::max(count, std::size_t{it.windings[winding.start + i]} + 1);
    }
    return count;
}

std::size_t most_portals_to_outside(const Zoning& zoning) {
    std::vector<std::size_t> counts(zoning.zones.size());
    for (const Portal& portal : zoning.portals) {
        const std::size_t inner = std::max(portal.zone_front, portal.zone_back);
        if (std::min(portal.zone_front, portal.zone_back) == 0 && inner != 0 && inner < counts.size())
            ++counts[inner];
    }
    return largest(counts, [](std::size_t count) { return count; });
}

std::size_t longest_side(const Sheet& sheet) {
    const image::Size size = image::read_size(sheet.png);
    return std::max(size.width, size.height);
}

}  // namespace

std::vector<Usage> usage(const Interior& it, std::uint32_t version) {
    constexpr std::string_view fewer_brushes = "remove brushes";
    constexpr std::string_view fewer_lumels = "raise light_geometry_scale";
    constexpr std::string_view fewer_lights = "use fewer animated lights, or shorten their falloff2";
    constexpr std::string_view fewer_portals = "remove portals";
    constexpr std::string_view split_brush = "split the brush with the most faces";
    const bool wide = version >= 14;

    const Zoning& zoning = it.zoning;
    const Lighting& lighting = it.lighting;
    const auto& hulls = it.collision.hulls;
    const auto count = [](Run run) { return run.count; };
    const auto corners = [](const auto& polygon) { return polygon.winding.count; };
    return {
        {"surfaces", "surfaces", it.surfaces.size(), 65536, fewer_brushes},
        {"planes", "planes", it.planes.size(), 32768, fewer_brushes},
        {"bsp-nodes", "BSP nodes", it.nodes.size(), wide ? 524288U : max_nodes, fewer_brushes},
        {"solid-leaves", "solid BSP leaves", it.solid_leaves.size(), wide ? 65536U : max_solid_leaves,
         fewer_brushes},
        {"zones", "zones", zoning.zones.size(), max_zones, fewer_portals},
        {"portals", "portals", zoning.portals.size(), 65535, fewer_portals},
        {"materials", "materials", it.materials.size(), 65536, "use fewer textures"},
        {"sheets", "lightmap sheets", lighting.sheets.size(), max_sheets, fewer_lumels},
        {"hulls", "collision hulls", hulls.size(), 65536,
         "add collision brushes, which replace all other hulls"},
        {"light-slots", "pairs of a surface and an animated light", lighting.slot_count, 65535, fewer_lights},
        {"vertices", "drawn vertices", listed_points(it), 65536, fewer_brushes, true},
        {"drawn-points", "points up to the last that is drawn", points_up_to_last_drawn(it), 65536,
         fewer_brushes, true},
        {"zone-surfaces", "surfaces in one zone",
         largest(zoning.zones, [](const Zone& zone) { return zone.surfaces.count; }), 65535, fewer_brushes},
        {"leaf-surfaces", "surfaces on one BSP leaf", largest(it.solid_leaves, count), 65535, fewer_brushes},
        {"surface-points", "points of one surface",
         std::max(largest(it.surfaces, corners), largest(it.null_surfaces, corners)), max_surface_points,
         split_brush},
        {"zone-portals", "portal sides", zoning.zone_portals.size(), 65535, fewer_portals},
        {"outside-portals", "portals from one zone to the outside", most_portals_to_outside(zoning), 256,
         "cover several openings with one portal brush"},
        {"portal-points", "points of one portal", largest(zoning.fans, count), max_portal_points,
         "make the portal brush a plain box"},
        {"sheet-side", "texels along one sheet", largest(lighting.sheets, longest_side), max_sheet_side,
         fewer_lumels},
        {"lightmap-side", "lumels along one surface",
         largest(it.surfaces,
                 [](const Surface& s) { return std::max(s.rectangle.width, s.rectangle.height); }),
         max_sheet_side - 1 - 2 * std::min(lighting.border, max_sheet_side / 4), fewer_lumels},
        {"light-states", "states of one light",
         largest(lighting.lights, [](const AnimatedLight& light) { return light.states.count; }), 65535,
         "give the light fewer steps"},
        {"state-surfaces", "surfaces under one animated light",
         largest(lighting.states, [](const LightState& state) { return state.data.count; }), 65535,
         fewer_lights},
        {"hull-points", "points of one hull",
         largest(hulls, [](const Hull& hull) { return hull.points.count; }), 255, split_brush},
        {"hull-surfaces", "surfaces of one hull",
         largest(hulls, [](const Hull& hull) { return hull.surfaces.count; }), max_hull_surfaces,
         "split the brush that the most others stand on"},
        {"material-name", "characters in one texture name",
         largest(it.materials, [](const std::string& name) { return name.size(); }), 255,
         "rename the texture"},
    };
}

std::vector<Usage> usage(const Interior& interior, Target target) {
    std::vector<Usage> rows = usage(interior, interior.version);
    if (!is_shader_engine(target)) std::erase_if(rows, [](const Usage& row) { return row.torque_3d_only; });
    return rows;
}

std::vector<Usage> exceeded(const Interior& interior, Target target) {
    std::vector<Usage> rows = usage(interior, target);
    std::erase_if(rows, [](const Usage& row) { return !row.exceeded(); });
    return rows;
}

Usage usage(const VehicleCollision& vehicle) {
    return {"vehicle-planes", "planes of vehicle_collision brushes", vehicle.planes.size(), plane_flip,
            "use fewer"};
}

bool is_shared_by_parts(const Usage& usage) {
    constexpr std::array others{"surface-points", "portal-points", "sheet-side",
                                "lightmap-side",  "light-states",  "hull-points",
                                "hull-surfaces",  "material-name", "materials"};
    return std::ranges::find(others, usage.key) == others.end();
}

std::string to_string(const Usage& exceeded) {
    return fmt::format("{} {}, over the limit of {}{}; {}", exceeded.count, exceeded.quantity, exceeded.limit,
                       exceeded.torque_3d_only ? " in OpenMBU and Torque 3D" : "", exceeded.remedy);
}

}  // namespace difbuild::dif
