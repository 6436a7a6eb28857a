#include "compile/surfaces/surfaces.h"

#include <bit>
#include <utility>

#include "base/threads/batches.h"
#include "compile/bsp/forks.h"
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
    const auto at = [&](std::size_t i) -> Stop& { return ring[i < ring.size() ? i : i - ring.size()]; };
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
    Stitcher(const Table<PointId, Vec3>& points, std::vector<PointId>& rings, std::vector<Surface>& surfaces)
        : points_(points), rings_(rings), surfaces_(surfaces) {}

    // Splits a ring with more points than the file allows.
    void add(Surface surface, std::vector<Stop>& ring) {
        if (ring.size() > dif::max_surface_points) return split(surface, ring);
        // Torque 3D takes the tangent frame from the points around the first.
        std::rotate(ring.begin(),
                    std::find_if(ring.begin(), ring.end(), [](Stop stop) { return stop.is_corner; }),
                    ring.end());
        promote_bulges(points_, ring);
        surface.points = {static_cast<std::uint32_t>(rings_.size()), static_cast<std::uint32_t>(ring.size())};
        for (std::size_t i = 0; i < ring.size(); ++i) {
            rings_.push_back(ring[i].id);
            if (ring[i].is_corner) surface.corner_mask |= 1U << i;
        }
        surfaces_.push_back(surface);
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
                return length_squared(points_[ring[i].id] - points_[ring[(i + span) % count].id]);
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

    const Table<PointId, Vec3>& points_;
    std::vector<PointId>& rings_;
    std::vector<Surface>& surfaces_;
};

// Leaves out the corners that no longer turn the outline now that they are welded. Returns how many remain.
std::uint32_t straighten(std::span<PointId> corners, const Vec3& normal, const Table<PointId, Vec3>& points) {
    std::size_t count = corners.size();
    for (std::size_t i = 0, straight_on = 0; count >= 3 && straight_on < count;) {
        if (i >= count) i = 0;
        const Vec3 &before = points[corners[(i == 0 ? count : i) - 1]], &corner = points[corners[i]],
                   &after = points[corners[i + 1 == count ? 0 : i + 1]];
        const Vec3 chord = after - before;
        const double bulge = dot(cross(normal, chord), corner - after);
        // Against the longest side, so that the tip of a needle goes too.
        const double longest = std::max(
            {length_squared(chord), length_squared(corner - after), length_squared(corner - before)});
        if (bulge > 0 && bulge * bulge > point_weld * point_weld * longest) {
            ++i;
            ++straight_on;
        } else {
            std::copy(corners.data() + i + 1, corners.data() + count--, corners.data() + i);
            straight_on = 0;
        }
    }
    return count < 3 ? 0 : static_cast<std::uint32_t>(count);
}

// The patches, with their corners as points. One that welding has left no area has no corners.
struct Welded {
    std::vector<PointId> corners;
    std::vector<Outline> outlines;
    std::vector<std::size_t> first_outlines;  // Of each batch.
};

Welded weld(const Solids& solids, const std::vector<Patches>& batches, Table<PointId, Vec3>& points) {
    Welded welded;
    std::vector<std::uint32_t> first_corners;
    std::size_t corners = 0, patches = 0;
    for (const Patches& batch : batches) {
        first_corners.push_back(
            static_cast<std::uint32_t>(std::exchange(corners, corners + batch.corners.size())));
        welded.first_outlines.push_back(std::exchange(patches, patches + batch.items.size()));
    }
    welded.corners.resize(corners);
    welded.outlines.resize(patches);

    // The first point seen stands for those near it, so this much has one thread.
    geometry::PointWelder welder(corners / 3);
    for (std::size_t b = 0; b < batches.size(); ++b) {
        for (const Patch& patch : batches[b].items) {
            PointId* id = &welded.corners[first_corners[b] + patch.corners.start];
            for (const Vec3& point : patch.corners.of(batches[b].corners)) *id++ = welder.add(point);
        }
    }
    points = welder.points();

    parallel_for(batches.size(), 1, [&](std::size_t b) {
        Outline* outline = &welded.outlines[welded.first_outlines[b]];
        for (const Patch& patch : batches[b].items) {
            const std::uint32_t start = first_corners[b] + patch.corners.start;
            const std::uint32_t count =
                straighten(std::span(welded.corners).subspan(start, patch.corners.count),
                           solids.plane(patch.side).normal, points);
            *outline++ = {{start, count},
                          solids.sides[patch.side].brush,
                          (patch.flags & Surface::drawn) != 0,
                          solids.role(patch.side) == Role::detail};
        }
    });
    return welded;
}

// The outline's corners, with the points of its junctions between them.
void trace_ring(const Outline& outline, const std::vector<PointId>& corners,
                std::span<const Junction>& junctions, std::vector<Stop>& ring) {
    const auto own = outline.corners.of(corners);
    ring.clear();
    for (std::uint32_t i = 0; i < own.size(); ++i) {
        ring.push_back({own[i]});
        for (; !junctions.empty() && junctions[0].corner == outline.corners.start + i;
             junctions = junctions.subspan(1)) {
            // In a sliver, a point can be close to two edges.
            const PointId point = junctions[0].point;
            if (std::find(own.begin(), own.end(), point) == own.end() &&
                std::none_of(ring.begin(), ring.end(), [&](Stop stop) { return stop.id == point; }))
                ring.push_back({point, false});
        }
    }
}

void stitch(const Solids& solids, const std::vector<Patches>& batches, Surfaces& surfaces) {
    const Welded welded = weld(solids, batches, surfaces.points);
    const auto junctions =
        find_junctions(surfaces.points, welded.corners, welded.outlines, welded.first_outlines);

    std::vector<std::pair<std::vector<PointId>, std::vector<Surface>>> stitched(batches.size());
    parallel_for(batches.size(), 1, [&](std::size_t b) {
        auto& [rings, items] = stitched[b];
        rings.reserve(batches[b].corners.size() + junctions[b].size());
        items.reserve(batches[b].items.size());
        Stitcher stitcher(surfaces.points, rings, items);
        const Outline* outline = &welded.outlines[welded.first_outlines[b]];
        std::span<const Junction> rest = junctions[b];
        std::vector<Stop> ring;
        for (const Patch& patch : batches[b].items) {
            trace_ring(*outline++, welded.corners, rest, ring);
            if (!ring.empty()) stitcher.add({patch.side, {}, 0, patch.zones, patch.flags}, ring);
        }
    });

    std::size_t stops = 0;
    for (const auto& [rings, items] : stitched) stops += rings.size();
    surfaces.rings.reserve(stops);
    surfaces.items.items.reserve(welded.outlines.size());
    for (std::size_t b = 0; b < batches.size(); ++b) {
        const std::uint32_t first_stop = append_slice(surfaces.rings, stitched[b].first).start;
        const std::uint32_t first_zone = append_slice(surfaces.zones, batches[b].zones).start;
        for (Surface surface : stitched[b].second) {
            surface.points.start += first_stop;
            surface.zones.start += first_zone;
            surfaces.items.add(surface);
        }
    }
}

// Returns how many there are.
std::uint32_t number_solid_leaves(Tree& tree) {
    std::uint32_t leaves = 0;
    for (Node& node : tree.nodes.items) {
        for (Child* child : {&node.front, &node.back}) {
            if (is_leaf(*child) && is_solid(number_of(*child))) *child = leaf(solid_mark | leaves++);
        }
    }
    return leaves;
}

// Engines find the face that a ray hit in the list of the solid leaf that it entered.
void list_in_leaves(const Solids& solids, const Forks& forks, Surfaces& surfaces) {
    const auto batches =
        in_batches(surfaces.items.size(), surfaces_per_task, [&](std::uint32_t first, std::uint32_t end) {
            std::vector<std::pair<std::uint32_t, SurfaceId>> found;
            found.reserve(2 * (end - first));
            std::optional<BrushId> brush;
            Child start{};
            for (const SurfaceId id : IdRange<SurfaceId>{first, end - first}) {
                const Surface& surface = surfaces.items[id];
                if (solids.sides[surface.side].brush != brush) {
                    brush = solids.sides[surface.side].brush;
                    start = forks.around(
                        Box::around(solids.corners_of(*brush)).grown(geometry::tolerance::crack));
                }
                // Welding may have lifted corners off the plane.
                const Plane& plane = solids.plane(surface.side);
                Winding flat;
                for (std::uint32_t mask = surface.corner_mask; mask != 0; mask &= mask - 1) {
                    const Vec3& point =
                        surfaces.points[surfaces.rings[surface.points.start + std::countr_zero(mask)]];
                    flat.push_back(point - plane.normal * plane.distance(point));
                }
                forks.each_part(start, flat, -plane.normal, on_plane, [&](std::uint32_t number, Ring) {
                    if (is_solid(number)) found.emplace_back(number & ~solid_mark, id);
                });
            }
            return found;
        });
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
    Stitcher(surfaces.points, surfaces.rings, surfaces.items.items).add(surface, ring);
}

Surfaces build_surfaces(const Solids& solids, const Bsp& bsp, const Shading& shading, bool cut_at_screens) {
    Surfaces surfaces;
    surfaces.outside_lit = spread_outside_light(solids, bsp, shading);
    surfaces.portals = bsp.portals;
    surfaces.leak = bsp.leak;
    const std::vector<Patches> patches =
        cut_patches(solids, bsp, shading, surfaces.outside_lit, cut_at_screens);
    Forks forks;
    in_parallel([&] { stitch(solids, patches, surfaces); },
                [&] {
                    surfaces.tree = with_plain_solids(bsp.tree);
                    surfaces.solid_leaves.resize(number_solid_leaves(surfaces.tree));
                    forks = Forks::of({surfaces.tree, solids.planes});
                });
    list_in_leaves(solids, forks, surfaces);
    return surfaces;
}

}  // namespace difbuild::compile
