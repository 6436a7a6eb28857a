#include "compile/reduce/pictures.h"

#include "base/threads/parallel.h"

namespace difbuild::compile::reduce {
namespace {

// A pixel on the wrong side of the silhouette counts 1. One inside it counts up to these for showing
// something at another depth, at another angle (which changes its light), and with another face's texture.
constexpr double depth_weight = 0.3;
constexpr double angle_weight = 0.15;
constexpr double face_weight = 0.05;
// The depth, as a share of the level's diameter, that counts in full.
constexpr float deep_share = 0.1F;

// Toward the 12 corners and 20 faces of an icosahedron, turned so that no view runs along an axis. Written
// without sines, which differ between libraries.
std::vector<Vec3> directions() {
    const double phi = (1 + std::sqrt(5.0)) / 2;
    const Vec3 x = normalized(Vec3{7, 1, 2});
    const Vec3 y = normalized(cross({1, -2, 9}, x));
    const Vec3 z = cross(x, y);
    std::vector<Vec3> result;
    const auto add = [&](double a, double b, double c) { result.push_back(x * a + y * b + z * c); };
    for (const double s : {-1.0, 1.0}) {
        for (const double t : {-1.0, 1.0}) {
            for (const auto& [a, b] : {std::pair{s, t * phi}, std::pair{s * phi, t / phi}}) {
                add(0, a, b);
                add(a, b, 0);
                add(b, 0, a);
            }
            add(s, t, 1);
            add(s, t, -1);
        }
    }
    return result;
}

}  // namespace

Pictures::Pictures(const std::vector<Facet>& facets, int side)
    : facets_(facets), deep_(deep_share * static_cast<float>(side)) {
    const Box bounds = bounds_of(facets);
    for (const Vec3& direction : directions()) {
        views_.emplace_back(direction, bounds, side);
        pixels_.emplace_back(views_.back().pixels());
    }
    for (const Facet& facet : facets) looks_.push_back({facet.plane.normal, facet.face});
    redraw();
    for (std::vector<Pixel>& picture : pixels_) {
        for (Pixel& pixel : picture) pixel.original = pixel.layers[0];
    }
}

std::vector<std::uint32_t> Pictures::pixels_shown() const {
    std::vector<std::uint32_t> counts(facets_.size());
    for (const std::vector<Pixel>& picture : pixels_) {
        for (const Pixel& pixel : picture) {
            if (pixel.original.facet != nothing) ++counts[pixel.original.facet];
        }
    }
    return counts;
}

void Pictures::draw(std::size_t view, std::uint32_t facet) {
    views_[view].draw(facets_[facet], [&](std::size_t at, float nearness) {
        Layer carried{nearness, facet};
        for (Layer& layer : pixels_[view][at].layers) {
            if (layer.facet == nothing || facets_[layer.facet].ring.empty()) {
                // A gap that a removed facet left, unless the new one belongs further back.
                if (carried.nearness < layer.nearness && &layer != &pixels_[view][at].layers.back()) continue;
                layer = carried;
                break;
            }
            if (carried.nearness > layer.nearness) std::swap(carried, layer);
        }
    });
}

void Pictures::add(std::uint32_t facet) {
    looks_.push_back({facets_[facet].plane.normal, facets_[facet].face});
    for (std::size_t view = 0; view < views_.size(); ++view) draw(view, facet);
}

void Pictures::redraw() {
    parallel_for(views_.size(), 1, [&](std::size_t view) {
        for (Pixel& pixel : pixels_[view]) pixel.layers = {};
        for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
            if (!facets_[facet].ring.empty()) draw(view, facet);
        }
    });
}

double Pictures::error(const Pixel& pixel, const Look* look, float nearness) const {
    if (pixel.original.facet == nothing) return look != nullptr ? 1 : 0;
    if (look == nullptr) return 1;
    const Look& original = looks_[pixel.original.facet];
    return depth_weight * std::min(std::abs(nearness - pixel.original.nearness) / deep_, 1.0F) +
           angle_weight * std::min(1 - dot(look->normal, original.normal), 1.0) +
           (look->face == original.face ? 0 : face_weight);
}

double Pictures::error(const Pixel& pixel, const Layer& layer) const {
    return error(pixel, layer.facet == nothing ? nullptr : &looks_[layer.facet], layer.nearness);
}

double Pictures::cost(const Change& change) const {
    const auto goes = [&](std::uint32_t facet) {
        return std::ranges::find(change.removed, facet) != change.removed.end();
    };
    // The nearest facet now, and the nearest of those that stay.
    const auto fronts = [&](const Pixel& pixel) {
        std::pair<Layer, Layer> result;
        for (const Layer& layer : pixel.layers) {
            if (layer.facet == nothing || facets_[layer.facet].ring.empty()) continue;
            if (result.first.facet == nothing) result.first = layer;
            if (goes(layer.facet)) continue;
            result.second = layer;
            break;
        }
        return result;
    };
    const Look added{change.added.plane.normal, change.added.face};
    double sum = 0;
    for (std::size_t view = 0; view < views_.size(); ++view) {
        const std::vector<Pixel>& picture = pixels_[view];
        for (const std::uint32_t facet : change.removed) {
            views_[view].draw(facets_[facet], [&](std::size_t at, float) {
                const auto [now, staying] = fronts(picture[at]);
                if (now.facet == facet) sum += error(picture[at], staying) - error(picture[at], now);
            });
        }
        if (change.added.ring.empty()) continue;
        views_[view].draw(change.added, [&](std::size_t at, float nearness) {
            const Layer staying = fronts(picture[at]).second;
            if (nearness > staying.nearness)
                sum += error(picture[at], &added, nearness) - error(picture[at], staying);
        });
    }
    return sum;
}

}  // namespace difbuild::compile::reduce
