#include "compile/light/smooth/seams.h"

#include <bit>

#include "base/threads/batches.h"
#include "compile/sets.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

using geometry::tolerance::point_weld;
using Member = Seams::Member;

constexpr std::size_t planes_per_task = 16;

// Finds the seams of one plane.
class SeamFinder {
public:
    SeamFinder(const Level& level, const Scenery& scenery, std::span<const SurfaceId> surfaces)
        : level_(level), scenery_(scenery), surfaces_(surfaces) {
        std::vector<Box> boxes;
        receivers_.reserve(surfaces.size());
        for (const SurfaceId id : surfaces)
            boxes.push_back(Box::around(receivers_.emplace_back(level, id).ring).grown(point_weld));
        const geometry::BoxTree tree(boxes);
        for (std::uint32_t own = 0; own < boxes.size(); ++own) {
            tree.each(boxes[own], [&](std::uint32_t other) {
                if (own < other && are_lit_alike(receivers_[own], receivers_[other])) join(own, other);
            });
        }
    }

    void add_members(const Table<SurfaceId, Lit>& lit, std::vector<Member>& members) const {
        std::vector<Place> places;
        for (const auto& [one, other] : pairs_) places.insert(places.end(), {one, other});
        std::ranges::sort(places);
        places.erase(std::unique(places.begin(), places.end()), places.end());
        const auto number = [&](Place place) {
            return std::ranges::lower_bound(places, place) - places.begin();
        };
        Sets sets(places.size());
        for (const auto& [one, other] : pairs_) sets.join(number(one), number(other));

        std::vector<std::pair<std::uint32_t, Place>> ordered;
        for (std::uint32_t i = 0; i < places.size(); ++i) ordered.emplace_back(sets.of(i), places[i]);
        std::ranges::sort(ordered);
        for (std::size_t i = 0; i < ordered.size(); ++i) {
            const auto [surface, lumel] = ordered[i].second;
            // A value that was only copied from its neighbours counts for little.
            const int usable =
                std::popcount(static_cast<unsigned>(lit[surfaces_[surface]].points[lumel].usable));
            members.push_back({surfaces_[surface], static_cast<std::uint16_t>(lumel),
                               static_cast<std::uint8_t>(1 + 32 * usable),
                               i + 1 == ordered.size() || ordered[i + 1].first != ordered[i].first});
        }
    }

private:
    using Place = std::pair<std::uint32_t, std::uint32_t>;  // A receiver and one of its lumels.

    static bool are_lit_alike(const Receiver& a, const Receiver& b) {
        return a.grid.lumel == b.grid.lumel && a.outside == b.outside && a.glow == b.glow &&
               a.treatment.least == b.treatment.least && a.treatment.takes_dirt == b.treatment.takes_dirt &&
               (a.bend == nullptr) == (b.bend == nullptr) &&
               a.treatment.convex_cosine == b.treatment.convex_cosine;
    }

    // The stretch of edge that both have, if they have one.
    static std::optional<std::array<Vec3, 2>> shared_edge(Ring a, Ring b) {
        constexpr double slack = 2 * point_weld;
        for (std::size_t i = 0; i < a.size(); ++i) {
            const Vec3 from = a[i], edge = a[(i + 1) % a.size()] - from, along = normalized(edge);
            double first = Box::far, last = -Box::far;
            for (const Vec3& corner : b) {
                if (length_squared(cross(corner - from, along)) > slack * slack) continue;
                first = std::min(first, dot(corner - from, along));
                last = std::max(last, dot(corner - from, along));
            }
            first = std::max(first, 0.0);
            last = std::min(last, length(edge));
            if (last > first + slack) return std::array{from + along * first, from + along * last};
        }
        return std::nullopt;
    }

    void join(std::uint32_t own, std::uint32_t other) {
        const Receiver &a = receivers_[own], &b = receivers_[other];
        const auto edge = shared_edge(a.ring, b.ring);
        if (!edge) return;
        const LumelGrid& grid = a.grid;
        const Vec3 from = (*edge)[0] + a.plane.normal * probe_lift, along = (*edge)[1] - (*edge)[0];
        const auto count = static_cast<std::size_t>(std::ceil(2 * length(along) / grid.lumel));
        std::vector<Ray> upwards(count);
        for (std::size_t i = 0; i < count; ++i)
            upwards[i] = {from + along * ((0.5 + static_cast<double>(i)) / static_cast<double>(count)),
                          gap_height(grid.lumel)};
        Rays(scenery_, Box::around(*edge).grown(grid.lumel + 2)).cast(a.plane.normal, upwards);

        // Under a wall, the two may be in different rooms.
        const Space space{level_.surfaces.tree, level_.solids.planes};
        for (const Ray& ray : upwards) {
            if (ray.met != nullptr || is_solid(space.leaf_at(ray.from))) continue;
            // The four lumels that the game's filter blends there.
            for (const double s : {-0.49, 0.49}) {
                for (const double t : {-0.49, 0.49}) {
                    Vec3 point = ray.from - a.plane.normal * probe_lift;
                    point[grid.axis_s] += s * grid.lumel;
                    point[grid.axis_t] += t * grid.lumel;
                    pairs_.push_back({{own, lumel_at(grid, point)}, {other, lumel_at(b.grid, point)}});
                }
            }
        }
    }

    const Level& level_;
    const Scenery& scenery_;
    std::span<const SurfaceId> surfaces_;
    std::vector<Receiver> receivers_;
    std::vector<std::pair<Place, Place>> pairs_;
};

const Rgb& value_at(const std::vector<Rgb>& lumels, std::size_t lumel) {
    return lumels[lumels.size() == 1 ? 0 : lumel];
}

const std::vector<Rgb>& lumels_of(const Lightmap& lightmap, bool of_alarm) {
    return of_alarm && !lightmap.alarm.empty() ? lightmap.alarm : lightmap.normal;
}

Rgb mean_of(std::span<const Member> members, const Lightmaps& lightmaps, bool of_alarm) {
    std::array<std::uint64_t, 3> sums{};
    std::uint64_t weights = 0;
    for (const Member& member : members) {
        const Rgb& value = value_at(lumels_of(lightmaps[member.surface], of_alarm), member.lumel);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += std::uint64_t{value[i]} * member.weight;
        weights += member.weight;
    }
    Rgb mean{};
    for (std::size_t i = 0; weights > 0 && i < sums.size(); ++i) mean[i] = (sums[i] + weights / 2) / weights;
    return mean;
}

void set(Lightmap& lightmap, std::size_t lumel, const Rgb& normal, const Rgb& alarm) {
    if (lightmap.alarm.empty() && alarm != normal) lightmap.alarm = lightmap.normal;
    for (const auto& [lumels, value] :
         {std::pair(&lightmap.normal, normal), std::pair(&lightmap.alarm, alarm)}) {
        if (lumels->empty()) continue;
        lumels->resize(lightmap.grid.size(), Rgb(lumels->front()));
        (*lumels)[lumel] = value;
    }
}

}  // namespace

Seams::Seams(const Level& level, const Scenery& scenery, const Table<SurfaceId, Lit>& lit) {
    const auto plane_of = [&](SurfaceId id) {
        return level.solids.sides[level.surfaces.items[id].side].plane;
    };
    std::vector<SurfaceId> drawn;
    for (const SurfaceId id : lit.ids()) {
        if (level.surfaces.items[id].is(Surface::drawn)) drawn.push_back(id);
    }
    std::ranges::stable_sort(drawn, {}, plane_of);
    std::vector<std::span<const SurfaceId>> planes;
    for (auto first = drawn.begin(), last = first; first != drawn.end(); first = last) {
        last = std::ranges::upper_bound(first, drawn.end(), plane_of(*first), {}, plane_of);
        if (last - first > 1) planes.emplace_back(first, last);
    }
    const auto batches = in_batches(planes.size(), planes_per_task, [&](std::size_t first, std::size_t end) {
        std::vector<Member> members;
        for (std::size_t i = first; i < end; ++i)
            SeamFinder(level, scenery, planes[i]).add_members(lit, members);
        return members;
    });
    for (const std::vector<Member>& batch : batches) append_slice(members_, batch);
}

std::vector<std::pair<SurfaceId, Lightmap>> Seams::close(Lightmaps& lightmaps, bool keep_originals) const {
    std::vector<std::pair<SurfaceId, Lightmap>> originals;
    std::vector<bool> is_kept(lightmaps.size(), !keep_originals);
    for (auto first = members_.begin(), end = first; first != members_.end(); first = end) {
        end = std::find_if(first, members_.end(), std::mem_fn(&Member::is_last)) + 1;
        const std::span<const Member> run(first, end);
        const Rgb normal = mean_of(run, lightmaps, false), alarm = mean_of(run, lightmaps, true);
        for (const Member& member : run) {
            Lightmap& lightmap = lightmaps[member.surface];
            if (value_at(lightmap.normal, member.lumel) == normal &&
                value_at(lumels_of(lightmap, true), member.lumel) == alarm)
                continue;
            if (!is_kept[index_of(member.surface)]) originals.emplace_back(member.surface, lightmap);
            is_kept[index_of(member.surface)] = true;
            set(lightmap, member.lumel, normal, alarm);
        }
    }
    return originals;
}

}  // namespace difbuild::compile::baking
