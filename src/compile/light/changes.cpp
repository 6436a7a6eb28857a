#include "compile/light/changes.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "base/data/serial.h"
#include "base/threads/parallel.h"

namespace difbuild::compile::baking {
namespace {

constexpr std::size_t surfaces_per_task = 1024;

Hash key_of(const Receiver& receiver) {
    // A new member does not compile until it has been named here.
    const auto& [plane, ring, grid, glow, outside, treatment, bend] = receiver;
    boost::container::small_vector<Vec3, 16> values{
        plane.normal, {plane.d, static_cast<double>(grid.lumel), outside ? 1.0 : 0.0}, glow};
    values.insert(values.end(), ring.begin(), ring.end());
    // Adding zero makes the two zeros one, which no lighting tells apart.
    for (Vec3& value : values) value += Vec3{};
    const Hash key = hash_of({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Vec3)});
    if (bend == nullptr && treatment == Treatment{}) return key;
    return hash_of(encode(key) + encode(treatment) + encode(bend != nullptr ? bend->key : Hash{}));
}

}  // namespace

Survey Survey::of(const Level& level) {
    const std::size_t count = level.surfaces.items.size();
    Survey survey{{std::vector<Hash>(count)}, {std::vector<Box>(count)}};
    parallel_for(count, surfaces_per_task, [&](std::size_t i) {
        const auto id = static_cast<SurfaceId>(i);
        if (!level.surfaces.items[id].is(Surface::drawn)) return;
        const Receiver receiver(level, id);
        survey.keys[id] = key_of(receiver);
        survey.extents[id] = receiver.extent();
    });
    return survey;
}

Changes::Changes(const Survey& before, const Survey& now, const Lamps& lamps_before, const Lamps& lamps_now)
    : survey(now),
      same_surfaces_(&before == &now),
      surfaces_(same_surfaces_ ? std::vector<Box>() : match(before)),
      lamps_(lamps_now.differing_from(lamps_before)) {}

// Fills `earlier_`, and gives the extents of the surfaces that have no partner.
std::vector<Box> Changes::match(const Survey& before) {
    const std::vector<Hash>&old_keys = before.keys.items, &keys = survey.keys.items;
    earlier_.assign(keys.size(), none);
    std::uint32_t first = 0, old_end = old_keys.size(), end = keys.size();
    for (; first < std::min(old_end, end) && old_keys[first] == keys[first]; ++first) earlier_[first] = first;
    while (first < std::min(old_end, end) && old_keys[old_end - 1] == keys[end - 1])
        earlier_[--end] = --old_end;

    boost::unordered_flat_map<Hash, std::uint32_t, std::hash<Hash>> unmatched(old_end - first);
    std::vector<Box> extents;
    for (std::uint32_t i = first; i < old_end; ++i) {
        if (!unmatched.emplace(old_keys[i], i).second) extents.push_back(before.extents.items[i]);
    }
    for (std::uint32_t i = first; i < end; ++i) {
        if (const auto found = unmatched.find(keys[i]); found != unmatched.end()) {
            earlier_[i] = found->second;
            unmatched.erase(found);
        } else {
            extents.push_back(survey.extents.items[i]);
        }
    }
    for (const auto& entry : unmatched) extents.push_back(before.extents.items[entry.second]);
    // With nothing to carry over, nobody asks what has changed.
    if (old_keys.empty()) extents.clear();

    return extents;
}

bool Changes::has_lamp_for(const Level& level, SurfaceId surface) const {
    std::vector<std::uint32_t> found;
    lamps_.find(level.solids.plane(level.surfaces.items[surface].side), survey.extents[surface], found,
                level.bends != nullptr && level.bends->of(surface) != nullptr);
    return !found.empty();
}

}  // namespace difbuild::compile::baking
