#include "compile/reduce/reshape.h"

#include "geometry/tolerance.h"

namespace difbuild::compile::reduce {
namespace {

using geometry::area;

constexpr std::size_t most_facets = 20;
constexpr std::size_t box_facets = 6;
constexpr std::size_t trims_tried = 3;

bool is_more_fit(const Facet& a, const Facet& b, const Vec3& normal, Prominence prominence) {
    constexpr double alike = 0.7;
    const auto fitness = [&](const Facet& facet) {
        const double cosine = dot(facet.plane.normal, normal);
        return cosine > alike ? cosine * (1 + prominence[facet.face]) : cosine - 1;
    };
    return fitness(a) > fitness(b);
}

// Without rings.
std::vector<Facet> bounds_of(const Lump& lump) {
    std::vector<Facet> bounds;
    bounds.reserve(lump.facets.size());
    for (const Facet& facet : lump.facets) bounds.push_back({{}, facet.plane, facet.face});
    return bounds;
}

bool share_an_edge(const Facet& a, const Facet& b) {
    return std::ranges::count_if(a.ring, [&](const Vec3& point) {
               return std::abs(b.plane.distance(point)) < geometry::tolerance::on_plane;
           }) >= 2;
}

// Takes a facet away or, if they differ, puts one in the place of two.
struct Trim {
    double guess = 0;  // Of how much it changes.
    std::size_t first = 0;
    std::size_t second = 0;
};

std::vector<Trim> trims_of(const Lump& lump) {
    std::vector<double> areas;
    areas.reserve(lump.facets.size());
    for (const Facet& facet : lump.facets) areas.push_back(area(facet.ring));
    std::vector<Trim> trims;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        trims.push_back({areas[i], i, i});
        for (std::size_t k = 0; k < i; ++k) {
            const Vec3 &a = lump.facets[i].plane.normal, &b = lump.facets[k].plane.normal;
            if (dot(a, b) > -0.1 && share_an_edge(lump.facets[i], lump.facets[k]))
                trims.push_back({std::min(areas[i], areas[k]) * 2 * length(a - b), i, k});
        }
    }
    std::ranges::stable_sort(trims, {}, &Trim::guess);
    return trims;
}

// The new facet has `points` behind it or, without any, goes through the middle of the two.
std::optional<Lump> trimmed(const Lump& lump, const Trim& trim, std::span<const Vec3> points,
                            Prominence prominence) {
    std::vector<Facet> bounds = bounds_of(lump);
    if (trim.first != trim.second) {
        const Facet &a = lump.facets[trim.first], &b = lump.facets[trim.second];
        const double share = area(a.ring) / (area(a.ring) + area(b.ring));
        const Vec3 normal = normalized(a.plane.normal * share + b.plane.normal * (1 - share));
        const Vec3 middle = geometry::centre(a.ring) * share + geometry::centre(b.ring) * (1 - share);
        bounds[trim.second] = {{},
                               points.empty() ? Plane::through(middle, normal) : support(normal, points),
                               is_more_fit(a, b, normal, prominence) ? a.face : b.face};
    }
    bounds.erase(bounds.begin() + static_cast<std::ptrdiff_t>(trim.first));
    std::optional<Lump> result = Lump::behind(bounds);
    // It would be a spike.
    const Box room = lump.box.grown(length(lump.box.size()) / 4);
    if (result && !(room.contains(result->box.min) && room.contains(result->box.max))) return std::nullopt;
    return result;
}

// The smallest with fewer facets that still holds the points.
std::optional<Lump> tightest_trim(const Lump& lump, std::span<const Vec3> points, Prominence prominence) {
    std::optional<Lump> best;
    std::size_t found = 0, tried = 0;
    for (const Trim& trim : trims_of(lump)) {
        if (found == (lump.facets.size() > 12 ? 1 : trims_tried) || tried++ == 3 * trims_tried) break;
        std::optional<Lump> result = trimmed(lump, trim, points, prominence);
        if (!result) continue;
        ++found;
        if (!best || result->volume() < best->volume()) best = std::move(result);
    }
    return best;
}

// Each facet is moved in by a part of the gap between its corners and the two.
std::optional<Lump> shrunk(const Lump& around, const Lump& a, const Lump& b) {
    constexpr double share_of_gap = 0.8;
    const auto distance = [](const Lump& lump, const Vec3& point) {
        double most = 0;
        for (const Facet& facet : lump.facets) most = std::max(most, facet.plane.distance(point));
        return most;
    };
    std::vector<Facet> bounds = bounds_of(around);
    bool is_moved = false;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        const std::vector<Vec3>& ring = around.facets[i].ring;
        const Vec3 middle = geometry::centre(ring);
        double gaps = 0;
        for (const Vec3& corner : ring) {
            const Vec3 point = (corner + middle) / 2;
            gaps += std::min(distance(a, point), distance(b, point));
        }
        const double move = share_of_gap * gaps / static_cast<double>(ring.size());
        if (move < geometry::tolerance::crack) continue;
        bounds[i].plane.d += move;
        is_moved = true;
    }
    return is_moved ? Lump::behind(bounds) : std::nullopt;
}

}  // namespace

std::vector<Lump> joined(const Lump& a, const Lump& b, Prominence prominence) {
    if (a.facets.size() + b.facets.size() > 4 * most_facets) return {};
    std::vector<Vec3> points = a.corners;
    points.insert(points.end(), b.corners.begin(), b.corners.end());
    std::vector<Facet> bounds;
    for (const Lump* lump : {&a, &b}) {
        for (const Facet& facet : lump->facets) {
            const Vec3& normal = facet.plane.normal;
            const auto same = std::ranges::find_if(
                bounds, [&](const Facet& other) { return dot(other.plane.normal, normal) > 1 - 1e-6; });
            if (same == bounds.end()) {
                bounds.push_back({{}, support(normal, points), facet.face});
            } else if (is_more_fit(facet, *same, normal, prominence)) {
                same->face = facet.face;
            }
        }
    }
    // Two that lie aslant of each other, as steps do, need planes that run along both.
    const Vec3 apart = b.box.centre() - a.box.centre();
    for (std::size_t i = 0, count = a.facets.size(); i < count && length(apart) > 0; ++i) {
        const Vec3 across = bounds[std::min(i, bounds.size() - 1)].plane.normal;
        const Vec3 normal = across - apart * (dot(across, apart) / length_squared(apart));
        const auto is_new = [&](const Facet& other) {
            return dot(other.plane.normal, normal) < 0.999 * length(normal);
        };
        if (length(normal) > 0.5 && std::ranges::all_of(bounds, is_new))
            bounds.push_back({{}, support(normalized(normal), points), a.facets[i].face});
    }

    std::vector<Lump> results;
    const std::size_t many = std::min(most_facets, a.facets.size() + b.facets.size() - 3);
    const std::size_t few = std::max(box_facets, std::max(a.facets.size(), b.facets.size()) - 1);
    for (std::optional<Lump> lump = Lump::behind(bounds); lump;
         lump = tightest_trim(*lump, points, prominence)) {
        const std::size_t count = lump->facets.size();
        if (count <= few || (count <= many && results.empty())) results.push_back(*lump);
        if (count <= few) break;
    }
    if (std::optional<Lump> lump = results.empty() ? std::nullopt : shrunk(results.back(), a, b))
        results.push_back(std::move(*lump));
    return results;
}

double gap_between(const Lump& a, const Lump& b) {
    const auto growth = [](const Lump& lump, const Lump& other) {
        double swept = 0, scale = 1;
        const double volume = lump.volume();
        for (const Facet& facet : lump.facets) {
            const double push = std::max(0.0, facet.plane.d - support(facet.plane.normal, other.corners).d);
            swept += area(facet.ring) * push;
            scale *= 1 + area(facet.ring) * push / volume;
        }
        return std::min(volume * (scale - 1), 8 * swept) - other.volume();
    };
    return std::max(0.0, std::min(growth(a, b), growth(b, a)));
}

std::vector<Lump> plainer(const Lump& lump, Prominence prominence) {
    std::vector<Lump> results;
    std::size_t tried = 0;
    for (const Trim& trim : trims_of(lump)) {
        if (results.size() == trims_tried || tried++ == 6 * trims_tried) break;
        if (std::optional<Lump> result = trimmed(lump, trim, {}, prominence))
            results.push_back(std::move(*result));
    }
    return results;
}

std::vector<Lump> nudged(const Lump& lump, std::size_t facet, double step) {
    const Facet& own = lump.facets[facet];
    const Vec3 middle = geometry::centre(own.ring), &normal = own.plane.normal;
    Vec3 longest;
    for (std::size_t i = 0; i < own.ring.size(); ++i) {
        const Vec3 edge = own.ring[(i + 1) % own.ring.size()] - own.ring[i];
        if (length_squared(edge) > length_squared(longest)) longest = edge;
    }
    std::vector<Lump> results;
    std::vector<Facet> bounds = bounds_of(lump);
    const auto add = [&](const Plane& plane) {
        bounds[facet].plane = plane;
        if (std::optional<Lump> result = Lump::behind(bounds)) results.push_back(std::move(*result));
    };
    for (const double move : {-step, step}) {
        add({normal, own.plane.d + move});
        for (const Vec3& way : {normalized(longest), cross(normal, normalized(longest))}) {
            const double reach = -support(way, own.ring).d - dot(way, middle);
            if (reach > 2 * step) add(Plane::through(middle, normalized(normal + way * (move / reach))));
        }
    }
    return results;
}

Lump box_around(std::span<const Lump> lumps, Prominence prominence) {
    Box box;
    for (const Lump& lump : lumps) box.add(lump.box);
    box = box.grown(geometry::tolerance::crack);
    std::vector<Facet> facets;
    for (int i = 0; i < 6; ++i) {
        const Vec3 normal = geometry::unit_axis(i / 2) * (i % 2 == 0 ? -1 : 1);
        const Facet* model = lumps[0].facets.data();
        for (const Lump& lump : lumps) {
            for (const Facet& facet : lump.facets)
                model = is_more_fit(facet, *model, normal, prominence) ? &facet : model;
        }
        const Plane plane = Plane::through(i % 2 == 0 ? box.min : box.max, normal);
        const auto ring = geometry::Winding::on(plane, box);
        facets.push_back({{ring.begin(), ring.end()}, plane, model->face});
    }
    return Lump::of(std::move(facets));
}

}  // namespace difbuild::compile::reduce
