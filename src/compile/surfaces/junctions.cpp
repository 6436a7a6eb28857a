#include "compile/surfaces/junctions.h"

#include <numeric>

#include "base/threads/parallel.h"
#include "geometry/box_tree.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::point_weld;

constexpr std::size_t edges_per_bundle = 32;

struct Edge {
    PointId from{};
    PointId to{};
    std::uint32_t corner = 0;
    bool is_detail = false;
};

void each_edge(const Outline& outline, const std::vector<PointId>& corners, const auto& visit) {
    if (!outline.takes_points) return;
    const auto [start, count] = outline.corners;
    for (std::uint32_t i = 0; i < count; ++i)
        visit(Edge{corners[start + i], corners[start + (i + 1 == count ? 0 : i + 1)], start + i,
                   outline.is_detail});
}

// The edges, listed by the point where they start.
class EdgeIndex {
public:
    EdgeIndex(std::size_t point_count, const std::vector<PointId>& corners,
              const std::vector<Outline>& outlines)
        : starts_(point_count + 2) {
        for (const Outline& outline : outlines)
            each_edge(outline, corners, [&](const Edge& edge) { ++starts_[index_of(edge.from) + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        ends_.resize(starts_.back());
        for (const Outline& outline : outlines) {
            each_edge(outline, corners, [&](const Edge& edge) {
                ends_[starts_[index_of(edge.from) + 1]++] = end_of(edge.to, edge.is_detail);
            });
        }
    }

    // Whether as many polygons of its kind run along it one way as the other. Then no crack can open there.
    bool is_paired(const Edge& edge) const {
        return count(edge.from, edge.to, edge.is_detail) == count(edge.to, edge.from, edge.is_detail);
    }

private:
    static std::uint32_t end_of(PointId point, bool is_detail) {
        return 2 * index_of(point) + (is_detail ? 1 : 0);
    }

    std::ptrdiff_t count(PointId from, PointId to, bool is_detail) const {
        return std::count(ends_.begin() + starts_[index_of(from)],
                          ends_.begin() + starts_[index_of(from) + 1], end_of(to, is_detail));
    }

    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> ends_;
};

// A *bundle* is a few edges of one brush. Searching for all of them at once costs little more than for one.
struct LooseEdges {
    std::vector<Edge> edges;
    std::vector<Slice> bundles;
};

LooseEdges unpaired_edges(const EdgeIndex& index, const std::vector<PointId>& corners,
                          std::span<const Outline> outlines) {
    LooseEdges loose;
    std::optional<BrushId> brush;
    for (const Outline& outline : outlines) {
        each_edge(outline, corners, [&](const Edge& edge) {
            if (index.is_paired(edge)) return;
            if (outline.brush != brush || loose.bundles.back().count == edges_per_bundle)
                loose.bundles.push_back({static_cast<std::uint32_t>(loose.edges.size()), 0});
            brush = outline.brush;
            loose.edges.push_back(edge);
            ++loose.bundles.back().count;
        });
    }
    return loose;
}

// As Box::contains, without the branches, which no processor could predict here.
int holds(const Box& box, const Vec3& p) {
    return int{p.x >= box.min.x} & int{p.x <= box.max.x} & int{p.y >= box.min.y} & int{p.y <= box.max.y} &
           int{p.z >= box.min.z} & int{p.z <= box.max.z};
}

struct End {
    Vec3 at;
    PointId id{};
};

// The ends of the loose edges. Each is kept with the first bundle that has it.
class LooseEnds {
public:
    LooseEnds(const Table<PointId, Vec3>& points, const std::vector<LooseEdges>& batches)
        : uses_(points.size()), tree_(gather(points, batches)) {}

    bool is_structural(PointId id) const { return (uses_[index_of(id)] & structural) != 0; }

    // Uses `room`, which it makes large enough.
    std::span<const End> within(const Box& box, std::vector<End>& room) const {
        std::size_t count = 0;
        tree_.each(box, [&](std::uint32_t bundle) {
            if (room.size() < count + runs_[bundle].count) room.resize(2 * (count + runs_[bundle].count));
            for (const End& end : runs_[bundle].of(ends_)) {
                room[count] = end;
                count += holds(box, end.at);
            }
        });
        return {room.data(), count};
    }

private:
    enum Use : std::uint8_t { structural = 1, detail = 2 };

    std::vector<Box> gather(const Table<PointId, Vec3>& points, const std::vector<LooseEdges>& batches) {
        std::vector<Box> boxes;
        ends_.reserve(points.size());
        for (const LooseEdges& batch : batches) {
            for (const Slice bundle : batch.bundles) {
                const auto first = static_cast<std::uint32_t>(ends_.size());
                Box box;
                for (const Edge& edge : bundle.of(batch.edges)) {
                    for (const PointId id : {edge.from, edge.to}) {
                        if (uses_[index_of(id)] == 0) box.add(ends_.emplace_back(End{points[id], id}).at);
                        uses_[index_of(id)] |= edge.is_detail ? detail : structural;
                    }
                }
                runs_.push_back({first, static_cast<std::uint32_t>(ends_.size()) - first});
                boxes.push_back(box);
            }
        }
        return boxes;
    }

    std::vector<std::uint8_t> uses_;
    std::vector<End> ends_;
    std::vector<Slice> runs_;
    geometry::BoxTree tree_;
};

std::vector<Junction> junctions_on(const LooseEdges& loose, const Table<PointId, Vec3>& points,
                                   const LooseEnds& ends) {
    std::vector<Junction> junctions;
    std::vector<End> room;
    std::vector<std::pair<double, PointId>> found;
    for (const Slice bundle : loose.bundles) {
        Box whole;
        for (const Edge& edge : bundle.of(loose.edges)) {
            whole.add(points[edge.from]);
            whole.add(points[edge.to]);
        }
        const std::span<const End> nearby = ends.within(whole.grown(point_weld), room);
        for (const Edge& edge : bundle.of(loose.edges)) {
            const std::array<Vec3, 2> line{points[edge.from], points[edge.to]};
            const Box box = Box::around(line).grown(point_weld);
            const Vec3 along = line[1] - line[0];
            found.clear();
            for (const auto& [at, id] : nearby) {
                if ((holds(box, at) & int{id != edge.from} & int{id != edge.to}) == 0) continue;
                if (!edge.is_detail && !ends.is_structural(id)) continue;
                const Vec3 offset = at - line[0];
                const double t = dot(offset, along) / length_squared(along);
                if (t > 0 && t < 1 && length_squared(offset - along * t) <= point_weld * point_weld)
                    found.emplace_back(t, id);
            }
            if (found.size() > 1) std::sort(found.begin(), found.end());
            for (const auto& [t, id] : found) junctions.push_back({edge.corner, id});
        }
    }
    return junctions;
}

}  // namespace

std::vector<std::vector<Junction>> find_junctions(const Table<PointId, Vec3>& points,
                                                  const std::vector<PointId>& corners,
                                                  const std::vector<Outline>& outlines,
                                                  const std::vector<std::size_t>& firsts) {
    const EdgeIndex index(points.size(), corners, outlines);
    std::vector<LooseEdges> loose(firsts.size());
    parallel_for(firsts.size(), 1, [&](std::size_t i) {
        const std::size_t end = i + 1 < firsts.size() ? firsts[i + 1] : outlines.size();
        loose[i] = unpaired_edges(index, corners, std::span(outlines).subspan(firsts[i], end - firsts[i]));
    });
    const LooseEnds ends(points, loose);
    std::vector<std::vector<Junction>> junctions(loose.size());
    parallel_for(loose.size(), 1,
                 [&](std::size_t i) { junctions[i] = junctions_on(loose[i], points, ends); });
    return junctions;
}

}  // namespace difbuild::compile
