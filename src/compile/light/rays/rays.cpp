#include "compile/light/rays/rays.h"

#include <bit>

#include "base/threads/parallel.h"
#include "compile/light/rays/tree.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

constexpr std::size_t surfaces_per_task = 1024;
// Keeps a ray from hitting a wall that it starts or ends on.
constexpr double ray_slack = 0.01;
// Welding moves corners by as much as this. Each polygon is grown by it, so that no ray slips between two.
constexpr double overlap = geometry::tolerance::point_weld;

// With room for the overlap, and for several times what single precision loses there.
FloatBox loose(const Box& box) {
    const double farthest = std::max({-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z});
    const Box grown = box.grown(2 * overlap + farthest * 0x1p-20);
    return {rounded(grown.min), rounded(grown.max)};
}

}  // namespace

Scenery::Scenery(const Level& level, const Survey& survey, InstructionSet set)
    : loops_(RayLoops::of(set)), surface_count_(level.surfaces.items.size()) {
    const std::vector<std::vector<Vec3>>& doors = level.lights.world.door_faces;
    std::vector<TreeItem> items;
    std::uint32_t edges = 0;
    obstacles_.items.resize(surface_count_ + doors.size());
    const auto add = [&](std::uint32_t number, const Plane& plane, std::uint32_t corners,
                         std::uint64_t rank) {
        obstacles_.items[number] = {plane, {edges, corners}, rank};
        items.push_back({{}, number});
        edges += corners;
    };
    for (const SurfaceId id : level.surfaces.items.ids()) {
        const Surface& surface = level.surfaces.items[id];
        if (surface.is(Surface::drawn) && level.lights.faces[surface.side].casts_shadow)
            add(index_of(id), level.solids.plane(surface.side), std::popcount(surface.corner_mask),
                survey.keys[id].low);
    }
    for (std::uint32_t i = 0; i < doors.size(); ++i) {
        const Vec3 normal = geometry::area_vector(doors[i]);
        if (length(normal) > 0)
            add(surface_count_ + i, Plane::through(doors[i][0], normalized(normal)), doors[i].size(), i);
    }
    obstacles_.edges.resize(edges);
    parallel_for(items.size(), surfaces_per_task, [&](std::size_t i) {
        const std::uint32_t number = items[i].number;
        const Obstacle& obstacle = obstacles_.items[number];
        const Winding ring = number < surface_count_ ? level.surfaces.corners(SurfaceId{number})
                                                     : Winding(doors[number - surface_count_]);
        items[i].box = loose(Box::around(ring));
        for (std::size_t k = 0; k < ring.size(); ++k) {
            Plane& edge = obstacles_.edges[obstacle.edges.start + k];
            edge = geometry::edge_plane(ring, k, obstacle.plane.normal);
            edge.d -= overlap;
        }
    });
    obstacles_.nodes = tree_for_rays(std::move(items));
}

Rays::Rays(const Scenery& scenery, const Box& region)
    : scenery_(scenery), root_(root_within(scenery.obstacles_.nodes, loose(region))) {}

bool Rays::meets_any(const Vec3& from, const Vec3& to, bool or_front) const {
    const double distance = length(to - from);
    if (distance <= 2 * ray_slack) return false;
    return scenery_.loops_.meets_any(scenery_.obstacles_, root_, (to - from) * (1 / distance),
                                     {from, distance - ray_slack}, ray_slack, or_front);
}

}  // namespace difbuild::compile::baking
