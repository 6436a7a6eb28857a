#include "compile/copies.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace difbuild::compile {

Table<BrushId, BrushId> shown_copies(const Solids& solids) {
    // Whether it is a portal, and then the planes in rising order.
    using Shape = boost::container::small_vector<std::uint32_t, 8>;
    boost::unordered_flat_map<Shape, BrushId> first_of_shape;
    first_of_shape.reserve(solids.brushes.size());
    Table<BrushId, BrushId> first{std::vector<BrushId>(solids.brushes.size())}, shown = first;
    for (const BrushId brush : solids.brushes.ids()) {
        const Role role = solids.brushes[brush].role;
        Shape shape{role == Role::portal ? 1U : 0U};
        for (const SideId side : solids.sides_of(brush)) shape.push_back(index_of(solids.sides[side].plane));
        std::sort(shape.begin() + 1, shape.end());
        first[brush] = first_of_shape.try_emplace(std::move(shape), brush).first->second;
        BrushId& winner = shown[first[brush]];
        if (first[brush] == brush || role == Role::structural || solids.brushes[winner].role == role)
            winner = brush;
    }
    for (const BrushId brush : solids.brushes.ids()) shown[brush] = shown[first[brush]];
    return shown;
}

}  // namespace difbuild::compile
