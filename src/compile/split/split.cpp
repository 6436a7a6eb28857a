#include "compile/split/split.h"

#include <utility>

#include "base/threads/parallel.h"
#include "compile/split/part.h"
#include "compile/split/seams.h"
#include "formats/dif/part.h"

namespace difbuild::compile {
namespace {

// Each round divides every part that is still too full, and nearly all maps need one or two.
constexpr int max_rounds = 12;

struct Attempt {
    Linked linked;
    Region finer;  // If it is over a limit.
    std::uint32_t coarsened = 0;
    Diagnostics diagnostics;
};

void add_records(const CompiledLevel& whole, CompiledLevel& part) {
    std::vector<MirrorMarker> mirrors = std::move(part.entities.mirrors);
    part.entities = whole.entities;
    part.entities.mirrors = std::move(mirrors);
    for (const Block& block : whole.parts) part.parts.push_back(block);
}

bool is_blank(const CompiledLevel& level) {
    return std::ranges::none_of(level.world.surfaces.items.items,
                                [](const Surface& surface) { return surface.is(Surface::drawn); });
}

// An engine compares min_pixels with the size on the screen of the last level's sphere. A part's is smaller
// than the whole's, and should switch at the same distance.
void scale_min_pixels(std::vector<dif::Interior>& levels, double whole_radius) {
    if (levels.size() < 2 || whole_radius <= 0) return;
    const double share = std::min(1.0, levels.back().bounds.radius / whole_radius);
    std::uint32_t before = 0, least = 0;
    for (std::size_t i = levels.size(); i-- > 0;) {
        std::uint32_t& pixels = levels[i].min_pixels;
        // Rounding must not make two levels equal, or the second would never be drawn.
        if (pixels > before) ++least;
        before = pixels;
        least = pixels = std::max(least, static_cast<std::uint32_t>(std::llround(pixels * share)));
    }
}

std::vector<Attempt> link_parts(const std::vector<Whole>& wholes, const Region& space,
                                const LinkSettings& settings) {
    std::vector<std::vector<Seams>> seams;
    std::vector<std::vector<std::vector<Fragment>>> fragments;
    for (const Whole& whole : wholes) {
        const double scale = whole.level.entities.header.geometry_scale;
        seams.push_back(seams_of_parts(space, scale));
        fragments.push_back(cut_surfaces(whole.level.world.solids, whole.level.world.surfaces, space, scale));
    }
    std::vector<Attempt> attempts(seams[0].size());
    parallel_for(attempts.size(), 1, [&](std::size_t part) {
        Attempt& attempt = attempts[part];
        std::vector<CompiledLevel> levels;
        for (std::size_t i = 0; i < wholes.size(); ++i) {
            CompiledLevel level = cut_part(wholes[i], seams[i][part], fragments[i][part]);
            // Engines measure a part by its last level, so that must not be empty.
            if (i > 0 && is_blank(level)) continue;
            if (i == 0 && part == 0) add_records(wholes[0].level, level);
            attempt.coarsened += level.world.sheets.coarsened;
            levels.push_back(std::move(level));
        }
        // Levels are linked at once, and only errors are of use: the whole has had the warnings.
        std::vector<Diagnostics> diagnostics(levels.size());
        for (std::size_t i = 0; i < levels.size(); ++i) levels[i].diagnostics = &diagnostics[i];
        attempt.linked = link(levels, settings);
        for (const Diagnostics& own : diagnostics) {
            for (const Diagnostic& problem : own.list()) {
                if (problem.severity == Severity::error) attempt.diagnostics.add(problem);
            }
        }
        if (!attempt.linked.overflow.empty()) attempt.finer = choose_seams(levels, attempt.linked.overflow);
    });
    return attempts;
}

// Divides the parts that are too full. False if there is none, or one that cannot be divided.
bool refine(Region& space, std::vector<Attempt>& attempts) {
    const std::vector<Region*> parts = parts_of(space);
    bool divided = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (attempts[i].linked.overflow.empty()) continue;
        if (attempts[i].finer.halves.empty()) return false;
        *parts[i] = std::move(attempts[i].finer);
        divided = true;
    }
    return divided;
}

void report(const std::vector<Attempt>& attempts, Diagnostics& diagnostics) {
    const std::string place = anchor("worldspawn", 0);
    std::uint32_t coarsened = 0;
    for (const Attempt& attempt : attempts) {
        coarsened += attempt.coarsened;
        for (const Diagnostic& problem : attempt.diagnostics.list())
            diagnostics.error_at(place, "after splitting, " + problem.message);
        for (const dif::Usage& usage : attempt.linked.overflow)
            diagnostics.error_at(place, "however this map is split, one part has " + to_string(usage));
    }
    warn_of_coarsening(coarsened, diagnostics);
}

}  // namespace

std::vector<dif::File> link_cut_at(std::vector<CompiledLevel> levels, Region space,
                                   const LinkSettings& settings) {
    std::vector<CompiledLevel*> order;
    order.reserve(levels.size());
    for (CompiledLevel& level : levels) order.push_back(&level);
    std::ranges::stable_sort(order, {},
                             [](const CompiledLevel* level) { return level->entities.header.detail_number; });
    Diagnostics& diagnostics = *order[0]->diagnostics;
    Diagnostics repeated;
    std::vector<Whole> wholes;
    for (CompiledLevel* level : order) {
        level->diagnostics = &repeated;
        wholes.emplace_back(*level, settings.target);
    }

    // A new seam ends on its neighbours' faces, so all parts are cut again.
    std::vector<Attempt> attempts = link_parts(wholes, space, settings);
    for (int round = 1; round < max_rounds && refine(space, attempts); ++round) {
        attempts.clear();
        attempts = link_parts(wholes, space, settings);
    }
    report(attempts, diagnostics);
    std::vector<dif::File> files;
    files.reserve(attempts.size());
    for (Attempt& attempt : attempts) files.push_back(std::move(attempt.linked.file));
    return files;
}

Parts link_in_parts(std::vector<CompiledLevel> levels, const LinkSettings& settings, LinkMemo* memo) {
    Parts parts{link(levels, settings, memo)};
    const auto failed = [](const CompiledLevel& level) { return level.diagnostics->failed(); };
    if (parts.first.overflow.empty() || std::ranges::any_of(levels, failed)) return parts;

    const double radius = parts.first.file.levels.back().bounds.radius;
    parts.first.file = {};
    Region space = choose_seams(levels, std::exchange(parts.first.overflow, {}));
    parts.others = link_cut_at(std::move(levels), std::move(space), settings);
    const auto count = static_cast<std::uint32_t>(parts.others.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        scale_min_pixels(parts.others[i].levels, radius);
        if (count > 1) dif::mark_as_part(parts.others[i], {i + 1, count});
    }
    parts.first.file = std::move(parts.others[0]);
    parts.others.erase(parts.others.begin());
    return parts;
}

}  // namespace difbuild::compile
