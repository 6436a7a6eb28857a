#include "assets/decompile/decompile.h"

#include <fmt/core.h>

#include "assets/decompile/block.h"
#include "assets/decompile/records.h"
#include "assets/decompile/rooms.h"
#include "base/text/text.h"
#include "formats/dif/queries.h"
#include "formats/image/header.h"
#include "geometry/merge.h"

namespace difbuild::decompile {
namespace {

constexpr double portal_thickness = 2;
constexpr int usual_lumel = 32;

// In map units: the size that most surfaces have. Only those count whose lightmap is about as large as they
// are, since some exporters give all surfaces one rectangle.
int lumel_size(const dif::Interior& level, Effort& effort) {
    std::vector<image::Size> sheets;
    sheets.reserve(level.lighting.sheets.size());
    for (const dif::Sheet& sheet : level.lighting.sheets)
        sheets.push_back(image::read_header(sheet.png).size);
    std::map<int, std::size_t> votes;
    for (const dif::Surface& surface : level.surfaces) {
        const std::optional<dif::Texgen> texgen = dif::lightmap_texgen(level, surface);
        if (!texgen) continue;
        effort.spend(surface.winding.count);
        const Vec3 along =
            Vec3{texgen->u[0], texgen->u[1], texgen->u[2]} * sheets[surface.normal_sheet].width;
        Box box;
        for (const dif::Vec& point : dif::ring_of(level, surface)) box.add(to_map(point));
        const double lumel = map_scale / length(along), lumels = dot(box.size(), along) / map_scale;
        if (lumel >= 1 && lumel <= 65536 && std::abs(surface.rectangle.width - lumels) <= 4)
            ++votes[1 << std::ilogb(lumel)];
    }
    const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return most != votes.end() ? most->first : usual_lumel;
}

map::Entity worldspawn_of(const dif::Interior& level, std::size_t number, Effort& effort) {
    const auto colour = [](const dif::Colour& c) { return fmt::format("{} {} {}", c[0], c[1], c[2]); };
    return {{{"classname", "worldspawn"},
             {"mapversion", "220"},
             {"detail_number", std::to_string(number)},
             {"min_pixels", std::to_string(std::min<std::uint32_t>(level.min_pixels, INT32_MAX))},
             {"geometry_scale", fmt::format("{}", map_scale)},
             {"light_geometry_scale", std::to_string(lumel_size(level, effort))},
             {"ambient_color", colour(level.lighting.ambient)},
             {"emergency_ambient_color", colour(level.lighting.alarm_ambient)}}};
}

std::optional<Solid> portal_shape(const dif::Interior& level, const dif::Portal& portal, Effort& effort) {
    const std::optional<Plane> plane = to_map(dif::plane_of(level, portal.plane));
    if (!plane) return std::nullopt;
    std::vector<Vec3> points;
    for (std::uint32_t i = 0; i < portal.fans.count; ++i) {
        const dif::Run fan = level.zoning.fans[portal.fans.start + i];
        effort.spend(100 * (fan.count + 1));
        for (const dif::Vec& stored : dif::ring_of(level, fan)) {
            const Vec3 point = to_map(stored);
            if (is_in_world(point)) points.push_back(point - plane->normal * plane->distance(point));
        }
    }
    const Winding outline = geometry::convex_hull(std::move(points), plane->normal);
    return outline.empty() ? std::nullopt : plate_behind(outline, *plane, portal_thickness, effort);
}

void add_portals(const dif::Interior& level, BrushMaker& maker, Effort& effort, map::Map& map,
                 Diagnostics& diagnostics) {
    const auto is_outside_lit = [&](std::size_t zone) {
        return zone < level.zoning.zones.size() && (level.zoning.zones[zone].flags & dif::zone_inside) == 0;
    };
    for (const dif::Portal& portal : level.zoning.portals) {
        const std::optional<Solid> shape = portal_shape(level, portal, effort);
        if (!shape) {
            diagnostics.warning(0,
                                "a portal has no area, and is left out; see that its room is still sealed");
            continue;
        }
        const bool passes = is_outside_lit(portal.zone_front) && is_outside_lit(portal.zone_back);
        map.entities.push_back({{{"classname", "portal"}, {"ambient_light", passes ? "1" : "0"}},
                                {maker.brush_of(*shape, "NULL")}});
    }
}

void add_mirrors(const dif::Interior& level, map::Map& map) {
    for (const dif::Mirror& mirror : level.mirrors) {
        if (mirror.surfaces.count == 0) continue;
        std::vector<Vec3> corners;
        for (const dif::Vec& point : dif::ring_of(level, level.surfaces[mirror.surfaces.start]))
            corners.push_back(to_map(point));
        if (corners.empty() || !is_in_world(geometry::centre(corners))) continue;
        const double alpha = mirror.alpha > 0 ? std::min(mirror.alpha, 1.0F) : 0;
        map.entities.push_back({{{"classname", "mirror_surface"},
                                 {"origin", position_text(geometry::centre(corners))},
                                 {"alpha_level", fmt::format("{}", tidy(6 * alpha, 1e-4))}}});
    }
}

map::Map map_of(const dif::Interior& level, std::size_t number, BrushMaker& maker, Effort& effort,
                Diagnostics& diagnostics) {
    BlockBrushes brushes = brushes_of(level, BlockKind::level, maker, effort);
    report_fallbacks(brushes, fmt::format("level {}", number), diagnostics);
    map::Map map{{worldspawn_of(level, number, effort)}};
    map.entities[0].brushes = std::move(brushes.structural);
    if (!brushes.detail.empty())
        map.entities.push_back({{{"classname", "detail"}}, std::move(brushes.detail)});
    if (!brushes.collision.empty())
        map.entities.push_back({{{"classname", "collision"}}, std::move(brushes.collision)});
    add_portals(level, maker, effort, map, diagnostics);
    add_mirrors(level, map);
    return map;
}

// The original compiler draws special/NULL, which it takes for an ordinary texture.
bool draws_special_name(const dif::Interior& level) {
    const std::vector<bool> drawn = dif::drawn_surfaces(level);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        const std::string name = lower(dif::image_path(level.materials[level.surfaces[i].material]));
        if (drawn[i] && (name.ends_with("/null") || name.ends_with("/origin") || name.ends_with("/trigger")))
            return true;
    }
    return false;
}

void report_losses(const dif::File& file, Effort& effort, Diagnostics& diagnostics) {
    if (file.levels.empty())
        return diagnostics.warning(0, "this file has no detail level, so the map is empty");
    if (file.levels.size() > max_levels) {
        diagnostics.warning(0, fmt::format("only the first {} of its {} detail levels fit in a set of maps",
                                           max_levels, file.levels.size()));
    }
    const dif::Interior& first = file.levels[0];
    if (first.collision.hulls.empty() && !first.surfaces.empty())
        diagnostics.warning(0, "nothing collides with this interior, but its brushes will");
    if (std::ranges::any_of(file.levels,
                            [&](const dif::Interior& level) { return draws_sealed_room(level, effort); }))
        diagnostics.warning(0, "it draws a room that has no portal; build it with sealed-rooms set to keep");
    if (draws_special_name(first)) {
        diagnostics.add(
            {Severity::note,
             "it draws NULL, ORIGIN or TRIGGER from a folder; a build leaves those faces out, unless "
             "quirks is set to keep"});
    }
    const std::size_t animated = first.lighting.lights.size();
    diagnostics.add(
        {Severity::note,
         fmt::format("a .dif holds light but not its sources, so the map has the ambient colours and "
                     "no lights{}; place them again",
                     animated > 0 ? fmt::format(" ({} animated)", animated) : "")});
}

}  // namespace

Result decompile(const dif::File& file, const Settings& settings, Diagnostics& diagnostics) {
    Effort effort(settings.max_steps);
    BrushMaker maker(settings);
    Result result;
    const dif::Interior nothing;
    for (std::size_t i = 0; i < std::clamp<std::size_t>(file.levels.size(), 1, max_levels); ++i) {
        maker.begin_map();
        const dif::Interior& level = file.levels.empty() ? nothing : file.levels[i];
        map::Map& map = result.levels.emplace_back(map_of(level, i, maker, effort, diagnostics));
        if (i == 0) add_records(file, maker, effort, map, diagnostics);
        std::size_t properties = 0;
        for (const map::Entity& entity : map.entities) properties += entity.properties.size();
        if (map.entities.size() > map::max_entities || properties > map::max_properties) {
            throw Error(
                fmt::format("this gives more than the {} entities or {} properties that a map may have",
                            map::max_entities, map::max_properties));
        }
    }
    report_losses(file, effort, diagnostics);
    result.missing_images = maker.missing_images();
    return result;
}

std::string to_text(const map::Map& map) {
    return "// Game: Torque\n// Format: Valve\n" + map::write(map);
}

}  // namespace difbuild::decompile
