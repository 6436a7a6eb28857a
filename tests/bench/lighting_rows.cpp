#include "lighting_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compile/light/light.h"
#include "compile/light/unpacking.h"
#include "compile/parse/parse.h"
#include "inputs.h"
#include "jobs.h"
#include "report.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::bench {
namespace {

using namespace compile;

// Every lumel traces all its rays in these.
const LightSettings plain{LightingModel::smooth, {12}, {48}};
const LightSettings reference{LightingModel::smooth, {256}, {1024}};

struct Lighting {
    Lightmaps lightmaps;
    double ms = 0;
};

// How far the lumels are from the reference's, in steps of 255.
struct Deviation {
    double typical = 0;  // The root of the mean square.
    double rare = 0;     // What one lumel in a thousand exceeds.
};

Deviation deviation_of(const Lightmaps& tried, const Lightmaps& right) {
    const auto lumel = [](const Lightmap& map, std::size_t i) {
        return map.normal[map.normal.size() == 1 ? 0 : i];
    };
    std::vector<double> errors;
    double squares = 0;
    for (const SurfaceId id : right.ids()) {
        for (std::size_t i = 0; !right[id].normal.empty() && i < right[id].grid.size(); ++i) {
            const Rgb ours = lumel(tried[id], i), theirs = lumel(right[id], i);
            int error = 0;
            for (std::size_t channel = 0; channel < ours.size(); ++channel)
                error = std::max(error, std::abs(ours[channel] - theirs[channel]));
            errors.push_back(error);
            squares += error * error;
        }
    }
    std::ranges::sort(errors);
    return {std::sqrt(squares / static_cast<double>(errors.size())), errors[errors.size() * 999 / 1000]};
}

void compare_on(std::string_view name, const std::string& map) {
    Diagnostics diagnostics;
    const Model world = parse(map, {}, diagnostics).world;
    const Surfaces surfaces = build_surfaces(
        world.solids, build_bsp(world.solids, {.keep_sealed_rooms = true}, diagnostics), world.shading);
    const auto lit = [&](const LightSettings& settings) {
        const Stopwatch stopwatch;
        const Sheets sheets = light(world.solids, world.shading, surfaces, world.lights, settings);
        const double ms = stopwatch.ms();
        return Lighting{unpacked(sheets), ms};
    };
    const Lighting right = lit(reference), usual = lit({LightingModel::smooth}), other = lit(plain);
    const Deviation ours = deviation_of(usual.lightmaps, right.lightmaps),
                    theirs = deviation_of(other.lightmaps, right.lightmaps);
    const auto text = [](const Deviation& deviation, double ms) {
        return fmt::format("off by {:.2f}, rarely by {}; {}", deviation.typical, deviation.rare,
                           time_text(ms));
    };
    print(name, text(ours, usual.ms), "no further off than the next", ours.typical <= theirs.typical);
    print("  with 12 and 48 rays for every lumel", text(theirs, other.ms));
}

}  // namespace

void smooth_quality(const Setup& /*setup*/) {
    compare_on("a tenth of the town", Town(20).text());
    compare_on("the village's inn",
               read_file(test::source_path("examples/village/data/interiors/village/houses/inn/inn_0.map")));
    compare_on("LibreQuake's e2m2", read_file(corpus("quake/librequake/lq1/maps/src/e2/e2m2.map")));
}

}  // namespace difbuild::bench
