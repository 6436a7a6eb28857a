#include "compile/link/mirrors.h"

#include <fmt/core.h>

#include "compile/units.h"

namespace difbuild::compile {
namespace {

// In map units.
constexpr double mirror_reach = 1;

std::optional<SurfaceId> nearest_surface(const Block& block, const Vec3& origin) {
    std::optional<SurfaceId> nearest;
    double least = mirror_reach;
    for (const SurfaceId id : block.surfaces.items.ids()) {
        const Surface& surface = block.surfaces.items[id];
        const Plane& plane = block.solids.plane(surface.side);
        if (surface.zones.count == 0 || block.solids.role(surface.side) != Role::structural ||
            std::abs(plane.distance(origin)) >= least)
            continue;
        const double distance =
            length(geometry::nearest_point(block.surfaces.corners(id), plane, origin) - origin);
        if (distance < least) {
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}

}  // namespace

std::vector<Mirror> find_mirrors(const CompiledLevel& level, Target target) {
    const Surfaces& surfaces = level.world.surfaces;
    std::vector<Mirror> mirrors;
    std::vector<SideId> taken;
    for (const auto& [marker, alpha] : level.entities.mirrors) {
        const auto warn = [&, at = marker](std::string_view problem) {
            level.diagnostics->warning_at(
                anchor("entity", at.entity),
                fmt::format("the mirror at {} {}", position_text(at.origin), problem), problem);
        };
        if (dif::is_shader_engine(target)) {
            warn(
                fmt::format("is an ordinary surface, because {} draws no mirrors; delete it, and set "
                            "planarReflection in the material of that face",
                            title_of(target)));
            continue;
        }
        const auto touched = nearest_surface(level.world, marker.origin);
        if (!touched) {
            warn("touches no drawn structural face, and is left out; move it to within 1 unit of one");
            continue;
        }
        const SideId side = surfaces.items[*touched].side;
        if (std::find(taken.begin(), taken.end(), side) != taken.end()) {
            warn("is on a face that is a mirror already; delete it");
            continue;
        }
        taken.push_back(side);
        Mirror& mirror =
            mirrors.emplace_back(Mirror{surfaces.items[*touched].zones.of(surfaces.zones)[0], alpha});
        bool spans_zones = false;
        for (const SurfaceId id : surfaces.items.ids()) {
            const Surface& surface = surfaces.items[id];
            if (surface.side != side || surface.zones.count == 0) continue;
            const auto zones = surface.zones.of(surfaces.zones);
            spans_zones = spans_zones || zones.size() > 1 || zones[0] != mirror.zone;
            if (std::find(zones.begin(), zones.end(), mirror.zone) != zones.end())
                mirror.surfaces.push_back(id);
        }
        if (spans_zones)
            warn(
                "is on a face that lies in several zones, and reflects in only one; split the brush at the "
                "portal");
    }
    return mirrors;
}

}  // namespace difbuild::compile
