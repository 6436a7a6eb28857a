#include "compile/reduce/pictures.h"

#include <map>
#include <numbers>

#include "base/threads/parallel.h"
#include "geometry/spiral.h"

namespace difbuild::compile::reduce {
namespace {

// In Outlines, a wrong pixel counts 1. Here it counts up to these for showing something at another depth, at
// another angle (which changes its light), and with another face's texture.
constexpr double depth_weight = 0.15;
constexpr double angle_weight = 0.08;
constexpr double face_weight = 0.03;
// The depth, as a share of the level's diameter, that counts in full.
constexpr float deep_share = 0.1F;
constexpr int view_count = 12;
// Of a large change, this many rows tell enough.
constexpr double rows_sampled = 12;

}  // namespace

Pictures::Pictures(std::span<const Facet> original, const Cluster& cluster, int side)
    : cluster_(cluster), side_(side), deep_(deep_share * static_cast<float>(side)) {
    // With a margin, so that what sticks out is seen.
    const Box tight = bounds_of(original), bounds = tight.grown(length(tight.size()) / 50);
    pixel_ = length(bounds.size()) / side;
    for (const Vec3& direction : geometry::spiral(normalized(Vec3{7, 1, 2}), -1, view_count, false)) {
        views_.emplace_back(direction, bounds, side);
        pixels_.emplace_back(views_.back().pixels());
    }
    for (const Facet& facet : original) looks_.push_back({facet.plane.normal, facet.face});
    parallel_for(views_.size(), 1, [&](std::size_t view) {
        for (std::uint32_t facet = 0; facet < original.size(); ++facet) {
            views_[view].draw(original[facet], [&](std::size_t at, float nearness) {
                Layer& layer = pixels_[view][at].original;
                if (nearness > layer.nearness) layer = {nearness, facet};
            });
        }
    });
    for (const std::vector<Pixel>& picture : pixels_) {
        for (const Pixel& pixel : picture) covered_ += pixel.original.look != nothing ? 1 : 0;
    }
    redraw();
}

std::vector<std::uint32_t> Pictures::pixels_shown(std::size_t faces) const {
    std::vector<std::uint32_t> counts(faces);
    for (const std::vector<Pixel>& picture : pixels_) {
        for (const Pixel& pixel : picture) {
            if (pixel.original.look != nothing) ++counts[looks_[pixel.original.look].face];
        }
    }
    return counts;
}

std::vector<Lump> Pictures::repainted() const {
    // A texture that is turned further than this from its own face would be smeared.
    constexpr double least_cosine = 0.5;
    std::vector<std::map<std::uint32_t, double>> votes(looks_.size());
    for (const std::vector<Pixel>& picture : pixels_) {
        for (const Pixel& pixel : picture) {
            const Layer& now = pixel.layers[0];
            if (now.look == nothing || pixel.original.look == nothing ||
                std::abs(now.nearness - pixel.original.nearness) > deep_)
                continue;
            const Look& original = looks_[pixel.original.look];
            const double cosine = dot(looks_[now.look].normal, original.normal);
            if (cosine > least_cosine) votes[now.look][original.face] += cosine;
        }
    }
    std::vector<Lump> lumps;
    for (const std::uint32_t lump : cluster_.left()) {
        std::uint32_t look = first_looks_[lump];
        for (Facet& facet : lumps.emplace_back(cluster_[lump]).facets) {
            // A few stray pixels do not outvote the face that it has.
            std::map<std::uint32_t, double>& own = votes[look++];
            own[facet.face] += 2;
            facet.face =
                std::ranges::max_element(own, {}, [](const auto& vote) { return vote.second; })->first;
        }
    }
    return lumps;
}

void Pictures::add_looks() {
    for (std::uint32_t lump = first_looks_.size(); lump < cluster_.size(); ++lump) {
        first_looks_.push_back(looks_.size());
        for (const Facet& facet : cluster_[lump].facets)
            looks_.push_back({facet.plane.normal, facet.face, lump});
    }
}

void Pictures::draw(std::size_t view, std::uint32_t lump) {
    std::uint32_t look = first_looks_[lump];
    for (const Facet& facet : cluster_[lump].facets) {
        views_[view].draw(facet, [&](std::size_t at, float nearness) {
            std::array<Layer, 3>& layers = pixels_[view][at].layers;
            const auto is_gone = [&](const Layer& layer) { return !is_there(layer); };
            std::fill(std::remove_if(layers.begin(), layers.end(), is_gone), layers.end(), Layer{});
            Layer carried{nearness, look};
            for (Layer& layer : layers) {
                if (carried.nearness > layer.nearness) std::swap(carried, layer);
            }
        });
        ++look;
    }
}

void Pictures::draw_last() {
    add_looks();
    for (std::size_t view = 0; view < views_.size(); ++view) draw(view, cluster_.size() - 1);
}

void Pictures::redraw() {
    add_looks();
    parallel_for(views_.size(), 1, [&](std::size_t view) {
        for (Pixel& pixel : pixels_[view]) pixel.layers = {};
        for (const std::uint32_t lump : cluster_.left()) draw(view, lump);
    });
}

double Pictures::error(const Pixel& pixel, const Look* look, float nearness) const {
    if (pixel.original.look == nothing) return 0;
    if (look == nullptr) return angle_weight + face_weight;
    const Look& original = looks_[pixel.original.look];
    return depth_weight * std::min(std::abs(nearness - pixel.original.nearness) / deep_, 1.0F) +
           angle_weight * std::min(1 - dot(look->normal, original.normal), 1.0) +
           (look->face == original.face ? 0 : face_weight);
}

double Pictures::error(const Pixel& pixel, const Layer& layer) const {
    return error(pixel, layer.look == nothing ? nullptr : &looks_[layer.look], layer.nearness);
}

double Pictures::error_width() const {
    double wrong = 0, outline = 0;
    for (const std::vector<Pixel>& picture : pixels_) {
        for (std::size_t at = side_; at < picture.size(); ++at) {
            const Layer &original = picture[at].original, &now = picture[at].layers[0];
            const bool is_covered = original.look != nothing;
            if (is_covered != (now.look != nothing)) {
                ++wrong;
            } else if (is_covered) {
                wrong += error(picture[at], now) -
                         (looks_[now.look].face != looks_[original.look].face ? face_weight : 0);
            }
            for (const std::size_t beside : {at - 1, at - side_})
                outline += is_covered != (picture[beside].original.look != nothing) ? 1 : 0;
        }
    }
    // Counted in steps along the axes, a line is longer by this much on average.
    constexpr double staircase = 4 / std::numbers::pi;
    return pixel_ * std::max(wrong, 0.0) * staircase / std::max(outline, 1.0);
}

double Pictures::cost(const Change& change) const {
    // The nearest lump now, and the nearest of those that stay.
    const auto fronts = [&](const Pixel& pixel) {
        std::pair<Layer, Layer> result;
        for (const Layer& layer : pixel.layers) {
            if (!is_there(layer)) continue;
            if (result.first.look == nothing) result.first = layer;
            if (change.removes(looks_[layer.look].lump)) continue;
            result.second = layer;
            break;
        }
        return result;
    };
    Box box = change.added ? change.added->box : Box{};
    for (const std::uint32_t lump : change.removed) box.add(cluster_[lump].box);
    const int stride =
        1 + static_cast<int>(std::min<double>(length(box.size()) / pixel_, side_) / rows_sampled);

    double sum = 0;
    for (std::size_t view = 0; view < views_.size(); ++view) {
        const std::vector<Pixel>& picture = pixels_[view];
        for (const std::uint32_t lump : change.removed) {
            const auto uncover = [&](std::size_t at, float /*nearness*/) {
                const auto [now, staying] = fronts(picture[at]);
                if (now.look != nothing && looks_[now.look].lump == lump)
                    sum += error(picture[at], staying) - error(picture[at], now);
            };
            for (const Facet& facet : cluster_[lump].facets) views_[view].draw(facet, uncover, stride);
        }
        for (const Facet& facet : change.added ? std::span(change.added->facets) : std::span<const Facet>()) {
            const Look look{facet.plane.normal, facet.face};
            const auto cover = [&](std::size_t at, float nearness) {
                const Layer staying = fronts(picture[at]).second;
                if (nearness > staying.nearness)
                    sum += error(picture[at], &look, nearness) - error(picture[at], staying);
            };
            views_[view].draw(facet, cover, stride);
        }
    }
    return sum * stride / covered_;
}

}  // namespace difbuild::compile::reduce
