#include "compile/surfaces/junctions.h"

#include "base/threads/parallel.h"
#include "geometry/box_tree.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::point_weld;

constexpr std::size_t edges_per_task = 1024;

struct Edge {
    PointId from{};
    PointId to{};
    std::uint32_t corner = 0;
    bool is_detail = false;
};

// Those that no polygon runs along the other way. Only there can a crack open.
std::vector<Edge> unpaired_edges(std::size_t point_count, const std::vector<PointId>& corners,
                                 const std::vector<Outline>& outlines) {
    std::vector<Edge> edges;
    edges.reserve(corners.size());
    std::vector<std::uint32_t> starts(point_count + 2);
    for (const Outline& outline : outlines) {
        if (!outline.takes_points) continue;
        const auto [start, count] = outline.corners;
        for (std::uint32_t i = 0; i < count; ++i) {
            edges.push_back({corners[start + i], corners[start + (i + 1 == count ? 0 : i + 1)], start + i,
                             outline.is_detail});
            ++starts[index_of(edges.back().from) + 2];
        }
    }
    for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
    std::vector<Edge> by_start(edges.size());
    for (const Edge& edge : edges) by_start[starts[index_of(edge.from) + 1]++] = edge;

    std::erase_if(edges, [&](const Edge& edge) {
        int balance = 0;
        for (const auto& [from, to, weight] :
             {std::tuple(edge.from, edge.to, 1), std::tuple(edge.to, edge.from, -1)}) {
            for (std::uint32_t i = starts[index_of(from)]; i < starts[index_of(from) + 1]; ++i) {
                if (by_start[i].to == to && by_start[i].is_detail == edge.is_detail) balance += weight;
            }
        }
        return balance == 0;
    });
    return edges;
}

}  // namespace

std::vector<Junction> find_junctions(const Table<PointId, Vec3>& points, const std::vector<PointId>& corners,
                                     const std::vector<Outline>& outlines) {
    const std::vector<Edge> edges = unpaired_edges(points.size(), corners, outlines);
    enum Use : std::uint8_t { structural = 1, detail = 2 };
    std::vector<std::uint8_t> uses(points.size());
    for (const Edge& edge : edges) {
        for (const PointId end : {edge.from, edge.to})
            uses[index_of(end)] |= edge.is_detail ? detail : structural;
    }
    std::vector<PointId> ends;
    std::vector<Box> boxes;
    for (const PointId id : points.ids()) {
        if (uses[index_of(id)] == 0) continue;
        ends.push_back(id);
        boxes.push_back({points[id], points[id]});
    }
    const geometry::BoxTree tree(boxes);

    std::vector<std::vector<Junction>> batches((edges.size() + edges_per_task - 1) / edges_per_task);
    parallel_for(batches.size(), 1, [&](std::size_t batch) {
        std::vector<std::pair<double, PointId>> found;
        for (std::size_t e = batch * edges_per_task; e < std::min(edges.size(), (batch + 1) * edges_per_task);
             ++e) {
            const Edge& edge = edges[e];
            const std::array<Vec3, 2> line{points[edge.from], points[edge.to]};
            const Vec3 along = line[1] - line[0];
            const double size = length_squared(along);
            found.clear();
            tree.each(Box::around(line).grown(point_weld), [&](std::uint32_t i) {
                const PointId id = ends[i];
                if (id == edge.from || id == edge.to ||
                    (!edge.is_detail && (uses[index_of(id)] & structural) == 0))
                    return;
                const Vec3 offset = points[id] - line[0];
                const double t = dot(offset, along) / size;
                if (t > 0 && t < 1 && length_squared(offset - along * t) <= point_weld * point_weld)
                    found.emplace_back(t, id);
            });
            std::sort(found.begin(), found.end());
            for (const auto& [t, id] : found) batches[batch].push_back({edge.corner, id});
        }
    });
    std::vector<Junction> junctions;
    for (const auto& batch : batches) append_slice(junctions, batch);
    return junctions;
}

}  // namespace difbuild::compile
