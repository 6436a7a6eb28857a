#include "compile/reduce/silhouette.h"

#include "compile/reduce/view.h"
#include "formats/dif/queries.h"

namespace difbuild::compile::reduce {
namespace {

// In pixels. A last level's min_pixels is often 0, and a picture larger than a screen shows no more.
constexpr std::uint32_t least_radius = 10;
constexpr std::uint32_t most_radius = 500;

std::vector<Facet> drawn_facets(const dif::Interior& level) {
    std::vector<Facet> facets;
    const std::vector<bool> drawn = dif::drawn_surfaces(level);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        if (!drawn[i]) continue;
        Facet facet;
        for (const dif::Vec& point : dif::ring_of(level, level.surfaces[i]))
            facet.ring.push_back({point[0], point[1], point[2]});
        if (facet.ring.empty()) continue;
        const dif::Plane plane = dif::plane_of(level, level.surfaces[i].plane);
        facet.plane = Plane::through(facet.ring[0], {plane[0], plane[1], plane[2]});
        facets.push_back(std::move(facet));
    }
    return facets;
}

}  // namespace

double silhouette_overlap(std::span<const Facet> reference, std::span<const Facet> other, int radius) {
    // The picture is twice as wide as the reference, so that what sticks out is counted.
    const Box tight = bounds_of(reference);
    const Box bounds{tight.min - tight.size() / 2, tight.max + tight.size() / 2};
    double sum = 0;
    int views = 0;
    for (int i = 0; i < 27; ++i) {
        const int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        if (x == 0 && y == 0 && z == 0) continue;
        const View view(Vec3{1.0 * x, 1.0 * y, 1.0 * z}, bounds, 4 * radius);
        std::vector<std::uint8_t> covers(view.pixels());
        for (const Facet& facet : reference)
            view.draw(facet, [&](std::size_t at, float) { covers[at] |= 1; });
        for (const Facet& facet : other) view.draw(facet, [&](std::size_t at, float) { covers[at] |= 2; });
        const auto either = std::ssize(covers) - std::ranges::count(covers, 0);
        if (either == 0) continue;
        sum += static_cast<double>(std::ranges::count(covers, 3)) / static_cast<double>(either);
        ++views;
    }
    return views == 0 ? 1 : sum / views;
}

double silhouette_overlap(const dif::Interior& finest, const dif::Interior& level) {
    return silhouette_overlap(drawn_facets(finest), drawn_facets(level),
                              static_cast<int>(std::clamp(level.min_pixels, least_radius, most_radius)));
}

}  // namespace difbuild::compile::reduce
