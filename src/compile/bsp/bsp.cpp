#include "compile/bsp/bsp.h"

#include "compile/bsp/partition.h"
#include "compile/bsp/zones.h"

namespace difbuild::compile {
namespace {

Bsp zoned(const Solids& solids, const Pieces& pieces, const BspSettings& settings, Diagnostics& diagnostics) {
    const Tree tree = partition(solids, pieces, settings.exhaustive);
    const Cells cells = cells_of(solids, pieces, tree);
    Zones zones = find_zones(solids, cells, settings.keep_sealed_rooms, diagnostics);
    const auto content = [&](std::uint32_t i) {
        const Cell& cell = cells.cells[i];
        if (cell.area == 0) return void_leaf;
        return index_of(zones.of_cell[i]) | (cell.filling != Filling::nothing ? solid_mark : 0);
    };
    return {{}, renumbered(tree, content), zones.count, std::move(zones.portals), std::move(zones.leak)};
}

}  // namespace

Bsp build_bsp(const Solids& solids, const BspSettings& settings, Diagnostics& diagnostics) {
    Pieces pieces = exposed_pieces(solids);
    Bsp bsp = zoned(solids, pieces, {false, settings.keep_sealed_rooms}, diagnostics);
    if (settings.exhaustive) {
        // The best plane at each node need not give the best tree.
        Diagnostics repeated;
        Bsp other = zoned(solids, pieces, settings, repeated);
        if (with_plain_solids(other.tree).nodes.size() < with_plain_solids(bsp.tree).nodes.size())
            bsp = std::move(other);
    }
    std::erase_if(pieces.items, [&](const Piece& piece) { return solids.role(piece.side) == Role::portal; });
    bsp.pieces = std::move(pieces);
    return bsp;
}

Tree with_plain_solids(const Tree& tree) {
    return renumbered(tree, [](std::uint32_t number) { return is_solid(number) ? solid_mark : number; });
}

}  // namespace difbuild::compile
