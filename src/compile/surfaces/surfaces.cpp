#include "compile/surfaces/surfaces.h"

#include <utility>

#include "base/threads/parallel.h"
#include "compile/surfaces/junctions.h"
#include "compile/surfaces/patches.h"
#include "formats/dif/limits.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::on_plane;
using geometry::tolerance::point_weld;

constexpr std::size_t surfaces_per_task = 512;

Table<ZoneId, std::uint8_t> spread_outside_light(const Solids& solids, const Bsp& bsp,
                                                 const Shading& shading) {
    Table<ZoneId, std::uint8_t> lit{std::vector<std::uint8_t>(bsp.zone_count)};
    lit[ZoneId{0}] = 1;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (const Portal& portal : bsp.portals) {
            if (lit[portal.front] == lit[portal.back] ||
                shading.brushes[solids.sides[portal.side].brush].passes_ambient == 0)
                continue;
            lit[portal.front] = lit[portal.back] = 1;
            spreading = true;
        }
    }
    return lit;
}

// Collision uses a surface's corners alone. A point that closes a T-junction may lie just outside its edge,
// and in a sliver that is a good part of the area, so such a point becomes a corner too.
void promote_bulges(const Table<PointId, Vec3>& points, std::vector<Stop>& ring) {
    constexpr double tolerated_share = 0.005;
    if (std::all_of(ring.begin(), ring.end(), [](Stop stop) { return stop.is_corner; })) return;
    Winding corners;
    for (const Stop stop : ring) {
        if (stop.is_corner) corners.push_back(points[stop.id]);
    }
    const Vec3 whole = geometry::area_vector(corners);
    const auto at = [&](std::size_t i) -> Stop& { return ring[i % ring.size()]; };
    for (std::size_t from = 0; from < ring.size();) {
        std::size_t to = from + 1, farthest = from;
        while (!at(to).is_corner) ++to;
        double most = tolerated_share * length_squared(whole);
        for (std::size_t i = from + 1; i < to; ++i) {
            const std::array triangle{points[at(from).id], points[at(i).id], points[at(to).id]};
            if (const double gain = dot(geometry::area_vector(triangle), whole); gain > most) {
                most = gain;
                farthest = i;
            }
        }
        if (farthest == from) from = to;
        at(farthest).is_corner = true;
    }
}

class Stitcher {
public:
    explicit Stitcher(Surfaces& surfaces) : surfaces_(surfaces) {}

    // Splits a ring with more points than the file allows.
    void add(Surface surface, std::vector<Stop>& ring) {
        if (ring.size() > dif::max_surface_points) return split(surface, ring);
        // Torque 3D takes the tangent frame from the points around the first.
        std::rotate(ring.begin(),
                    std::find_if(ring.begin(), ring.end(), [](Stop stop) { return stop.is_corner; }),
                    ring.end());
        promote_bulges(surfaces_.points, ring);
        surface.points = {static_cast<std::uint32_t>(surfaces_.rings.size()),
                          static_cast<std::uint32_t>(ring.size())};
        for (std::size_t i = 0; i < ring.size(); ++i) {
            surfaces_.rings.push_back(ring[i].id);
            if (ring[i].is_corner) surface.corner_mask |= 1U << i;
        }
        surfaces_.items.add(surface);
    }

private:
    // Along the chord that shares the points most evenly and leaves a corner on either side.
    void split(const Surface& surface, const std::vector<Stop>& ring) {
        const std::size_t count = ring.size();
        std::vector<std::size_t> corners_before(2 * count + 1);
        for (std::size_t i = 0; i < 2 * count; ++i)
            corners_before[i + 1] = corners_before[i] + (ring[i % count].is_corner ? 1 : 0);
        const auto has_corner = [&](std::size_t from, std::size_t to) {
            return corners_before[to] > corners_before[from + 1];
        };
        for (std::size_t span = count / 2; span >= 2; --span) {
            std::optional<std::size_t> best;
            const auto chord = [&](std::size_t i) {
                return length_squared(surfaces_.points[ring[i].id] -
                                      surfaces_.points[ring[(i + span) % count].id]);
            };
            for (std::size_t i = 0; i < count; ++i) {
                if (has_corner(i, i + span) && has_corner(i + span, i + count) &&
                    (!best || chord(i) < chord(*best)))
                    best = i;
            }
            if (!best) continue;
            for (const auto& [from, to] :
                 {std::pair(*best, *best + span), std::pair(*best + span, *best + count)}) {
                std::vector<Stop> part;
                for (std::size_t i = from; i <= to; ++i) part.push_back(ring[i % count]);
                part.front().is_corner = part.back().is_corner = true;
                add(surface, part);
            }
            return;
        }
    }

    Surfaces& surfaces_;
};

// Welds the corners, and leaves out those that then no longer turn the outline.
Slice weld_corners(Ring ring, const Vec3& normal, geometry::PointWelder& welder,
                   std::vector<PointId>& corners) {
    const std::size_t first = corners.size();
    for (const Vec3& point : ring) corners.push_back(welder.add(point));
    for (std::size_t i = 0, straight_on = 0;
         corners.size() - first >= 3 && straight_on < corners.size() - first;) {
        const std::size_t count = corners.size() - first;
        i %= count;
        const auto at = [&](std::size_t k) { return welder.points()[corners[first + k % count]]; };
        const Vec3 chord = at(i + 1) - at(i + count - 1);
        const double bulge = dot(cross(normal, chord), at(i) - at(i + 1));
        // Against the longest side, so that the tip of a needle goes too.
        const double longest = std::max({length_squared(chord), length_squared(at(i) - at(i + 1)),
                                         length_squared(at(i) - at(i + count - 1))});
        if (bulge > 0 && bulge * bulge > point_weld * point_weld * longest) {
            ++i;
            ++straight_on;
        } else {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(first + i));
            straight_on = 0;
        }
    }
    if (corners.size() - first < 3) corners.resize(first);
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(corners.size() - first)};
}

void stitch(const Solids& solids, const std::vector<Patches>& batches, Surfaces& surfaces) {
    std::size_t expected = 0;
    for (const Patches& batch : batches) expected += batch.corners.size();
    geometry::PointWelder welder(expected / 2);
    std::vector<PointId> corners;
    corners.reserve(expected);
    std::vector<Outline> outlines;
    std::vector<Surface> unstitched;
    for (const Patches& batch : batches) {
        for (const Patch& patch : batch.items) {
            const Slice welded = weld_corners(patch.corners.of(batch.corners),
                                              solids.plane(patch.side).normal, welder, corners);
            if (welded.count == 0) continue;
            outlines.push_back(
                {welded, (patch.flags & Surface::drawn) != 0, solids.role(patch.side) == Role::detail});
            unstitched.push_back(
                {patch.side, {}, 0, append_slice(surfaces.zones, patch.zones.of(batch.zones)), patch.flags});
        }
    }
    surfaces.points = welder.points();

    const std::vector<Junction> junctions = find_junctions(surfaces.points, corners, outlines);
    auto junction = junctions.begin();
    Stitcher stitcher(surfaces);
    std::vector<Stop> ring;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        const Slice own = outlines[i].corners;
        const auto own_corners = own.of(corners);
        ring.clear();
        for (std::uint32_t corner = own.start; corner < own.start + own.count; ++corner) {
            ring.push_back({corners[corner]});
            for (; junction != junctions.end() && junction->corner == corner; ++junction) {
                // In a sliver, a point can be close to two edges.
                const auto is_it = [&](Stop stop) { return stop.id == junction->point; };
                if (std::find(own_corners.begin(), own_corners.end(), junction->point) == own_corners.end() &&
                    std::none_of(ring.begin(), ring.end(), is_it)) {
                    ring.push_back({junction->point, false});
                }
            }
        }
        stitcher.add(unstitched[i], ring);
    }
}

// Engines find the face that a ray hit in the list of the solid leaf that it entered.
void list_in_leaves(const Solids& solids, Surfaces& surfaces) {
    std::uint32_t leaves = 0;
    for (Node& node : surfaces.tree.nodes.items) {
        for (Child* child : {&node.front, &node.back}) {
            if (is_leaf(*child) && is_solid(number_of(*child))) *child = leaf(solid_mark | leaves++);
        }
    }
    const Space space{surfaces.tree, solids.planes};
    const std::uint32_t count = surfaces.items.size();
    std::vector<std::vector<std::pair<std::uint32_t, SurfaceId>>> batches((count + surfaces_per_task - 1) /
                                                                          surfaces_per_task);
    parallel_for(batches.size(), 1, [&](std::size_t batch) {
        for (std::uint32_t i = batch * surfaces_per_task;
             i < std::min<std::size_t>(count, (batch + 1) * surfaces_per_task); ++i) {
            const Plane& plane = solids.plane(surfaces.items[SurfaceId{i}].side);
            // Welding may have lifted corners off the plane.
            Winding flat;
            for (const Vec3& point : surfaces.corners(SurfaceId{i}))
                flat.push_back(point - plane.normal * plane.distance(point));
            space.each_part(surfaces.tree.root, flat, -plane.normal, on_plane,
                            [&](std::uint32_t number, Ring) {
                                if (is_solid(number))
                                    batches[batch].emplace_back(number & ~solid_mark, SurfaceId{i});
                            });
        }
    });
    surfaces.solid_leaves.resize(leaves);
    for (const auto& batch : batches) {
        for (const auto& [number, id] : batch) ++surfaces.solid_leaves[number].count;
    }
    std::uint32_t total = 0;
    for (Slice& list : surfaces.solid_leaves) list = {std::exchange(total, total + list.count), 0};
    surfaces.leaf_surfaces.resize(total);
    for (const auto& batch : batches) {
        for (const auto& [number, id] : batch) {
            Slice& list = surfaces.solid_leaves[number];
            surfaces.leaf_surfaces[list.start + list.count++] = id;
        }
    }
}

}  // namespace

Winding Surfaces::corners(SurfaceId id) const {
    Winding result;
    std::uint32_t mask = items[id].corner_mask;
    for (const PointId point : ring(id)) {
        if ((mask & 1) != 0) result.push_back(points[point]);
        mask >>= 1;
    }
    return result;
}

void add_surface(const Surface& surface, std::vector<Stop>& ring, Surfaces& surfaces) {
    Stitcher(surfaces).add(surface, ring);
}

Surfaces build_surfaces(const Solids& solids, const Bsp& bsp, const Shading& shading) {
    Surfaces surfaces;
    surfaces.outside_lit = spread_outside_light(solids, bsp, shading);
    surfaces.portals = bsp.portals;
    surfaces.leak = bsp.leak;
    stitch(solids, cut_patches(solids, bsp, shading, surfaces.outside_lit), surfaces);
    surfaces.tree = with_plain_solids(bsp.tree);
    list_in_leaves(solids, surfaces);
    return surfaces;
}

}  // namespace difbuild::compile
