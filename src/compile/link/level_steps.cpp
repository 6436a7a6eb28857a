#include "compile/link/level_steps.h"

#include <fmt/core.h>

#include "compile/units.h"
#include "formats/dif/queries.h"

namespace difbuild::compile {
namespace {

// How far a side of the box may move, as a share of the finer level's diagonal. Artists drop chimneys and
// aerials, which move it by less.
constexpr double most_shift = 0.25;

struct Drawn {
    std::size_t surfaces = 0;
    geometry::Box box;
};

Drawn drawn_part(const dif::Interior& level) {
    Drawn part;
    const std::vector<bool> drawn = dif::drawn_surfaces(level);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        if (!drawn[i]) continue;
        ++part.surfaces;
        const dif::Run winding = level.surfaces[i].winding;
        for (std::uint32_t k = winding.start; k < winding.start + winding.count; ++k) {
            const dif::Vec& point = level.points[level.windings[k]];
            part.box.add(geometry::Vec3{point[0], point[1], point[2]});
        }
    }
    return part;
}

bool is_shifted(const geometry::Box& finer, const geometry::Box& coarser) {
    if (finer.empty() || coarser.empty()) return false;
    double shift = 0;
    for (int axis = 0; axis < 3; ++axis) {
        shift = std::max({shift, std::abs(finer.min[axis] - coarser.min[axis]),
                          std::abs(finer.max[axis] - coarser.max[axis])});
    }
    return shift > most_shift * length(finer.size());
}

}  // namespace

void check_level_step(const dif::Interior& finer, const dif::Interior& coarser,
                      std::optional<std::int32_t> tie, bool is_generated, Diagnostics& of_coarser) {
    if (tie && coarser.min_pixels == finer.min_pixels) {
        return of_coarser.warning_at(
            anchor("worldspawn", 0),
            fmt::format(
                "this map and the one before it in its set both have detail_number {}, yet their names make "
                "them detail levels of one .dif; if they are separate places, rename them or set lod-sets "
                "to false, and otherwise give each its own detail_number and min_pixels",
                *tie));
    }
    const auto warn = [&](const std::string& problem) {
        of_coarser.warning_at(anchor("worldspawn", 0),
                              fmt::format("level {} {}", coarser.detail_level, problem));
    };
    if (coarser.min_pixels >= finer.min_pixels) {
        warn(
            fmt::format("has min_pixels {}, which is not below the {} of the level before; lower it in the "
                        "map, or with min-pixels in the manifest",
                        coarser.min_pixels, finer.min_pixels));
    }
    const Drawn before = drawn_part(finer), after = drawn_part(coarser);
    if (after.surfaces > before.surfaces) {
        warn(
            fmt::format("has more surfaces than the level before, {} against {}; check the order of the "
                        "levels, or simplify this one",
                        after.surfaces, before.surfaces));
    }
    if (!is_generated && is_shifted(before.box, after.box)) {
        const auto text = [](const geometry::Box& box) {
            return fmt::format("({}) to ({})", position_text(box.min), position_text(box.max));
        };
        warn(
            fmt::format("has very different bounds from the level before, {} against {} in world units; "
                        "check that both maps have the same origin and geometry_scale",
                        text(after.box), text(before.box)));
    }
}

}  // namespace difbuild::compile
