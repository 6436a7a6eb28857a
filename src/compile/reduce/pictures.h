// Pictures of a level from all round, beside those of the original, that say what a change would cost.
#pragma once

#include <array>

#include "compile/reduce/view.h"

namespace difbuild::compile::reduce {

// Some facets go and, unless its ring is empty, one comes.
struct Change {
    std::vector<std::uint32_t> removed;
    Facet added;
};

class Pictures {
public:
    // The original is what `facets` holds now. The caller may add to that list, and empty a facet's ring to
    // remove it.
    Pictures(const std::vector<Facet>& facets, int side);

    // How many pixels of the original each of its facets fills.
    std::vector<std::uint32_t> pixels_shown() const;
    // By how many wrong pixels the change would make the pictures worse. Thread-safe.
    double cost(const Change& change) const;

    void add(std::uint32_t facet);
    // A pixel remembers only its nearest few facets, so this is due after many have been removed.
    void redraw();

private:
    static constexpr std::uint32_t nothing = 0xFFFFFFFF;
    struct Layer {
        float nearness = -std::numeric_limits<float>::infinity();
        std::uint32_t facet = nothing;
    };
    struct Pixel {
        Layer original;
        std::array<Layer, 3> layers;  // Nearest first.
    };
    struct Look {
        Vec3 normal;
        std::uint32_t face = 0;
    };

    void draw(std::size_t view, std::uint32_t facet);
    double error(const Pixel& pixel, const Look* look, float nearness) const;
    double error(const Pixel& pixel, const Layer& layer) const;

    const std::vector<Facet>& facets_;
    std::vector<Look> looks_;
    std::vector<View> views_;
    std::vector<std::vector<Pixel>> pixels_;
    float deep_;
};

}  // namespace difbuild::compile::reduce
