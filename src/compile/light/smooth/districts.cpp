#include "compile/light/smooth/districts.h"

#include <map>

#include "base/threads/parallel.h"

namespace difbuild::compile::baking {
namespace {

// In map units. Smaller districts share more of their scenery, which is prepared for each.
constexpr double district_side = 2048;
// Scenery takes in a distant lamp by steps of this size, so that it seldom changes when the lamp moves.
constexpr double lamp_step = 512;

Box with_lamps(const Box& receivers, const Lamps& lamps, double reach, double lamp_radius) {
    const Box near = receivers.grown(reach);
    Box all = near;
    lamps.each_near(receivers, [&](const Emitter& emitter) {
        const Box ball = Box{emitter.origin, emitter.origin}.grown(lamp_radius);
        const auto steps = [](double beyond) { return lamp_step * std::ceil(beyond / lamp_step); };
        for (int axis = 0; axis < 3; ++axis) {
            all.min[axis] = std::min(all.min[axis], near.min[axis] - steps(near.min[axis] - ball.min[axis]));
            all.max[axis] = std::max(all.max[axis], near.max[axis] + steps(ball.max[axis] - near.max[axis]));
        }
    });
    return all;
}

}  // namespace

std::vector<District> districts_of(const Survey& survey, const Lamps& lamps, double reach,
                                   double lamp_radius) {
    std::vector<District> districts;
    std::map<std::array<double, 3>, std::size_t> numbers;
    for (const SurfaceId id : survey.extents.ids()) {
        if (survey.extents[id].empty()) continue;
        // The origin is in the middle of a district, so that a small level is one.
        const Vec3 place = survey.extents[id].centre() / district_side + Vec3{0.5, 0.5, 0.5};
        const auto [entry, is_new] = numbers.try_emplace(
            {std::floor(place.x), std::floor(place.y), std::floor(place.z)}, districts.size());
        if (is_new) districts.emplace_back();
        districts[entry->second].receivers.push_back(id);
    }

    parallel_for(districts.size(), 1, [&](std::size_t i) {
        District& district = districts[i];
        Box box;
        for (const SurfaceId id : district.receivers) box.add(survey.extents[id]);
        box = with_lamps(box, lamps, reach, lamp_radius);
        Bytes keys;
        for (const SurfaceId id : survey.extents.ids()) {
            if (!survey.extents[id].overlaps(box)) continue;
            district.scenery.push_back(id);
            append(keys, survey.keys[id]);
        }
        district.scenery_key = hash_of(keys);
    });
    return districts;
}

}  // namespace difbuild::compile::baking
