#include "compile/mesh/weave.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "geometry/triangulate.h"

namespace difbuild::compile {
namespace {

void add_triangles(const map::Brush& mesh, Weave& weave) {
    geometry::PointWelder welder(mesh.rings.size());
    // By their corners in rising order.
    boost::unordered_flat_map<std::array<PointId, 3>, std::uint32_t> known;
    known.reserve(mesh.rings.size());
    for (std::size_t i = 0; i < mesh.rings.size(); ++i) {
        const std::vector<Vec3>& ring = mesh.rings[i];
        const map::Face* face = &mesh.faces[i];
        for (const auto& [a, b, c] : geometry::triangulate(ring)) {
            std::array corners{welder.add(ring[a]), welder.add(ring[b]), welder.add(ring[c])};
            std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
            const std::array key{corners[0], std::min(corners[1], corners[2]),
                                 std::max(corners[1], corners[2])};
            if (key[0] == key[1] || key[1] == key[2]) continue;
            const auto [entry, is_new] = known.try_emplace(key, weave.triangles.size());
            if (is_new) weave.triangles.push_back({corners, face, mesh.two_sided ? face : nullptr});
            Weave::Triangle& triangle = weave.triangles[entry->second];
            (triangle.corners == corners ? triangle.front : triangle.back) = face;
        }
    }
    weave.points = welder.points();
}

// A surface is closed if as many of its edges run one way as the other, everywhere.
void find_shells(Weave& weave, Sets& surfaces, const std::vector<Edge>& unbalanced) {
    std::vector<bool> open(weave.triangles.size());
    for (const Edge edge : unbalanced) open[surfaces.of(triangle_of(edge))] = true;
    std::vector<double> volumes(weave.triangles.size());
    for (std::uint32_t i = 0; i < weave.triangles.size(); ++i) {
        const std::uint32_t surface = surfaces.of(i);
        const auto ring = weave.ring(i);
        volumes[surface] += dot(geometry::area_vector(ring), ring[0] - weave.start(3 * surface));
    }
    for (std::uint32_t i = 0; i < weave.triangles.size(); ++i) {
        const std::uint32_t surface = surfaces.of(i);
        if (!open[surface] && weave.triangles[i].back == nullptr)
            weave.triangles[i].shell = volumes[surface] > 0 ? Shell::outer : Shell::inner;
    }
}

void link_edges(Weave& weave) {
    struct Entry {
        // Its ends, the lower first, and whether it has two sides: such triangles are a surface apart.
        std::uint64_t line;
        Edge edge;
        bool rises;
    };
    std::vector<Entry> entries;
    entries.reserve(3 * weave.triangles.size());
    for (Edge edge = 0; edge < 3 * weave.triangles.size(); ++edge) {
        const Weave::Triangle& triangle = weave.triangles[triangle_of(edge)];
        const std::uint64_t from = index_of(triangle.corners[edge % 3]);
        const std::uint64_t to = index_of(triangle.corners[(edge + 1) % 3]);
        entries.push_back(
            {std::min(from, to) << 33 | std::max(from, to) << 1 | (triangle.back != nullptr ? 1 : 0), edge,
             from < to});
    }
    std::ranges::stable_sort(entries, {}, &Entry::line);

    weave.twins.assign(entries.size(), no_edge);
    Sets surfaces(weave.triangles.size());
    std::vector<Edge> unbalanced;
    for (std::size_t first = 0, last = 0; first < entries.size(); first = last) {
        const Edge edge = entries[first].edge;
        int balance = 0;
        for (; last < entries.size() && entries[last].line == entries[first].line; ++last) {
            balance += entries[last].rises ? 1 : -1;
            surfaces.join(triangle_of(edge), triangle_of(entries[last].edge));
        }
        if (balance != 0) unbalanced.push_back(edge);
        if (last - first != 2) continue;
        const Edge other = entries[first + 1].edge;
        if (balance == 0) {
            weave.twins[edge] = other;
            weave.twins[other] = edge;
        } else if (weave.triangles[triangle_of(edge)].back == nullptr) {
            weave.clashes.push_back(other);
        }
    }
    find_shells(weave, surfaces, unbalanced);
}

}  // namespace

Weave weave_of(const map::Brush& mesh) {
    Weave weave;
    add_triangles(mesh, weave);
    link_edges(weave);
    return weave;
}

}  // namespace difbuild::compile
