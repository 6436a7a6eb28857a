// The outlines of a level from all round, beside those of the original. They are far finer than Pictures, and
// cheaper to ask, since a lump is one span in each row.
#pragma once

#include "compile/reduce/lump.h"

namespace difbuild::compile::reduce {

class Outlines {
public:
    // They start with no lump in them.
    explicit Outlines(std::span<const Facet> original);

    void add(const Lump& lump) { paint(lump, 1); }
    void remove(const Lump& lump) { paint(lump, -1); }
    // By what share of the original's area they would be further off. `added` may be null. A cost that is
    // plainly above `enough` is only estimated. Thread-safe.
    double cost(std::span<const Lump* const> removed, const Lump* added, double enough) const;

private:
    struct Picture {
        Vec3 toward_eye;
        Plane column;  // These two give the place of a point.
        Plane row;
        double weight = 0;  // Of one pixel.
        // Twice the number of lumps that cover each pixel, and one more if the original does. The count may
        // wrap, which misleads only where it is just 128.
        std::vector<std::uint8_t> pixels;
    };
    class Spans;

    void paint(const Lump& lump, int count);

    double diameter_;
    std::vector<Picture> pictures_;
};

}  // namespace difbuild::compile::reduce
