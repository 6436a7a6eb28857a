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

Scenery::Scenery(const Level& level, const Survey& survey, InstructionSet set) : loops_(RayLoops::of(set)) {
    std::vector<TreeItem> items;
    std::uint32_t edges = 0;
    obstacles_.items.resize(level.surfaces.items.size());
    for (const SurfaceId id : level.surfaces.items.ids()) {
        const Surface& surface = level.surfaces.items[id];
        if (!surface.is(Surface::drawn)) continue;
        const std::uint32_t corners = std::popcount(surface.corner_mask);
        obstacles_.items[index_of(id)] = {
            level.solids.plane(surface.side), {edges, corners}, survey.keys[id].low};
        items.push_back({{}, index_of(id)});
        edges += corners;
    }
    obstacles_.edges.resize(edges);
    parallel_for(items.size(), surfaces_per_task, [&](std::size_t i) {
        const Obstacle& obstacle = obstacles_.items[items[i].number];
        const Winding ring = level.surfaces.corners(SurfaceId{items[i].number});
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

bool Rays::in_shadow(const Vec3& point, const Vec3& light) const {
    const double distance = length(light - point);
    if (distance <= 2 * ray_slack) return false;
    return scenery_.loops_.meets_a_back(scenery_.obstacles_, root_, (light - point) * (1 / distance),
                                        {point, distance - ray_slack}, ray_slack);
}

}  // namespace difbuild::compile::baking
