#include "compile/bsp/bsp.h"

#include "compile/bsp/partition.h"
#include "compile/bsp/zones.h"
#include "compile/mesh/graft.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

Bsp zoned(const Solids& solids, const Pieces& pieces, const Tree& tree, bool keep_sealed_rooms,
          Diagnostics& diagnostics) {
    const Cells cells = cells_of(solids, pieces, tree);
    Zones zones = find_zones(solids, cells, keep_sealed_rooms, diagnostics);
    const auto content = [&](std::uint32_t i) {
        const Cell& cell = cells.cells[i];
        if (cell.area == 0) return void_leaf;
        return index_of(zones.of_cell[i]) | (cell.filling != Filling::nothing ? solid_mark : 0);
    };
    return {{}, renumbered(tree, content), zones.count, std::move(zones.portals), std::move(zones.leak)};
}

// How near a version 0 file would be to its limit on nodes, solid leaves or planes; over 1 is past it.
double fullness(const Solids& solids, const Tree& tree) {
    constexpr double max_planes = dif::plane_flip;
    const Tree stored = with_plain_solids(tree);
    double solid_leaves = 0;
    for (const Node& node : stored.nodes.items) {
        for (const Child child : {node.front, node.back}) solid_leaves += child == leaf(solid_mark) ? 1 : 0;
    }
    return std::max({static_cast<double>(stored.nodes.size()) / dif::max_nodes,
                     solid_leaves / dif::max_solid_leaves,
                     static_cast<double>(solids.planes.size() + tree.separators.size()) / 2 / max_planes});
}

Bsp bsp_of_brushes(const Solids& solids, const BspSettings& settings, Diagnostics& diagnostics) {
    Pieces pieces = exposed_pieces(solids);
    bool avoided_grazing = false;
    const auto attempt = [&](const SplitterSettings& choosing, Diagnostics& found) {
        const Partition divided = partition(solids, pieces, choosing);
        avoided_grazing = avoided_grazing || divided.avoided_grazing;
        return zoned(solids, pieces, divided.tree, settings.keep_sealed_rooms, found);
    };
    const auto smallest = [&](bool avoid_grazing, Diagnostics& found) {
        Bsp bsp = attempt({false, avoid_grazing}, found);
        if (!settings.exhaustive) return bsp;
        // The best plane at each node need not give the best tree.
        Diagnostics repeated;
        Bsp other = attempt({true, avoid_grazing}, repeated);
        if (with_plain_solids(other.tree).nodes.size() < with_plain_solids(bsp.tree).nodes.size())
            return other;
        return bsp;
    };
    Bsp bsp = smallest(true, diagnostics);

    // Separators must not be what keeps a map from fitting the file. They hardly ever triple a tree, so one
    // that is further past a limit is not worth another try.
    if (const double full = avoided_grazing ? fullness(solids, bsp.tree) : 0; full > 1 && full < 3) {
        Diagnostics repeated;
        if (Bsp plain = smallest(false, repeated); fullness(solids, plain.tree) <= 1) {
            bsp = std::move(plain);
            diagnostics.warning_at(
                anchor("worldspawn", 0),
                "this map only just fits one interior, so on its gentle curves the game may not "
                "find the material and the light under an object; split the map into several interiors");
        }
    }
    std::erase_if(pieces.items, [&](const Piece& piece) { return solids.role(piece.side) == Role::portal; });
    bsp.pieces = std::move(pieces);
    return bsp;
}

}  // namespace

Bsp build_bsp(const Solids& solids, const BspSettings& settings, Diagnostics& diagnostics) {
    if (solids.brushes.size() == 0 || solids.brushes.items.back().shell == Shell::none)
        return bsp_of_brushes(solids, settings, diagnostics);
    Bsp bsp = bsp_of_brushes(without_slabs(solids), settings, diagnostics);
    graft_slabs(solids, settings.exhaustive, bsp);
    return bsp;
}

Tree with_plain_solids(const Tree& tree) {
    return renumbered(tree, [](std::uint32_t number) { return is_solid(number) ? solid_mark : number; });
}

}  // namespace difbuild::compile
