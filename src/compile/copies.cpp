#include "compile/copies.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace difbuild::compile {
namespace {

bool are_copies(const Solids& solids, const Brush& a, const Brush& b) {
    const auto ours = a.sides.of(solids.sides.items), theirs = b.sides.of(solids.sides.items);
    return (a.role == Role::portal) == (b.role == Role::portal) &&
           std::is_permutation(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                               [](const Side& p, const Side& q) { return p.plane == q.plane; });
}

}  // namespace

Table<BrushId, BrushId> shown_copies(const Solids& solids) {
    boost::unordered_flat_map<std::uint64_t, BrushId> first_of_shape;
    first_of_shape.reserve(solids.brushes.size());
    Table<BrushId, BrushId> first{std::vector<BrushId>(solids.brushes.size())}, shown = first;
    for (const BrushId brush : solids.brushes.ids()) {
        // A sum is the same in any order of the planes. If another shape has the key, the next one is tried.
        std::uint64_t key = 0;
        for (const SideId side : solids.sides_of(brush))
            key += mix(0, mix(1, index_of(solids.sides[side].plane)));
        do {
            first[brush] = first_of_shape.try_emplace(key++, brush).first->second;
        } while (first[brush] != brush &&
                 !are_copies(solids, solids.brushes[first[brush]], solids.brushes[brush]));
        const Role role = solids.brushes[brush].role;
        BrushId& winner = shown[first[brush]];
        if (first[brush] == brush || role == Role::structural || solids.brushes[winner].role == role)
            winner = brush;
    }
    for (const BrushId brush : solids.brushes.ids()) shown[brush] = shown[first[brush]];
    return shown;
}

}  // namespace difbuild::compile
