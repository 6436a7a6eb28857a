// Pictures of a level from all round, beside those of the original, that say what a change would do to
// the look of its faces.
#pragma once

#include <array>

#include "compile/reduce/cluster.h"
#include "compile/reduce/view.h"

namespace difbuild::compile::reduce {

class Pictures {
public:
    // They show the cluster once it has been drawn.
    Pictures(std::span<const Facet> original, const Cluster& cluster, int side);

    // How many pixels of the original each `face` fills.
    std::vector<std::uint32_t> pixels_shown(std::size_t faces) const;
    // By what share of the original's area the change would make the pictures worse, outlines aside.
    // Thread-safe.
    double cost(const Change& change) const;
    // In map units: the width of a band along the original's outlines that has as many pixels as are wrong in
    // shape.
    double error_width() const;

    // The cluster's lumps, each facet with the face that the original shows most in its place.
    std::vector<Lump> repainted() const;

    // For the cluster's newest lump.
    void draw_last();
    // A pixel remembers only its nearest few lumps, so this is due after many have been removed.
    void redraw();

private:
    static constexpr std::uint32_t nothing = 0xFFFFFFFF;
    struct Layer {
        float nearness = -std::numeric_limits<float>::infinity();
        std::uint32_t look = nothing;
    };
    struct Pixel {
        Layer original;
        std::array<Layer, 3> layers;  // Nearest first.
    };
    // Of a facet.
    struct Look {
        Vec3 normal;
        std::uint32_t face = 0;
        std::uint32_t lump = 0;
    };

    bool is_there(const Layer& layer) const {
        return layer.look != nothing && !cluster_.is_gone(looks_[layer.look].lump);
    }
    void add_looks();
    void draw(std::size_t view, std::uint32_t lump);
    double error(const Pixel& pixel, const Look* look, float nearness) const;
    double error(const Pixel& pixel, const Layer& layer) const;

    const Cluster& cluster_;
    std::vector<Look> looks_;                 // The original's come first.
    std::vector<std::uint32_t> first_looks_;  // Of each lump.
    std::vector<View> views_;
    std::vector<std::vector<Pixel>> pixels_;
    int side_;
    double pixel_;  // In map units.
    float deep_;
    double covered_ = 1;  // The original's pixels in all pictures.
};

}  // namespace difbuild::compile::reduce
