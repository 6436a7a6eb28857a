#include "compile/reduce/silhouette.h"

#include "compile/reduce/view.h"

namespace difbuild::compile::reduce {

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

}  // namespace difbuild::compile::reduce
