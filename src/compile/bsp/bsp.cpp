#include "compile/bsp/bsp.h"

#include "base/threads/parallel.h"
#include "compile/bsp/zones.h"
#include "compile/mesh/graft.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

constexpr std::size_t brushes_per_task = 256;

Table<BrushId, Hash> digests_of(const Solids& solids) {
    Table<BrushId, Hash> digests{std::vector<Hash>(solids.brushes.size())};
    parallel_for(digests.size(), brushes_per_task, [&](std::size_t i) {
        const BrushId brush{static_cast<std::uint32_t>(i)};
        Digest digest;
        digest.add(solids.brushes[brush].role);
        for (const SideId side : solids.sides_of(brush))
            digest.add(solids.plane(side), solids.sides[side].corners.count);
        digest.add_all(solids.corners_of(brush));
        digests[brush] = digest.finish();
    });
    return digests;
}

Bsp zoned(const Solids& solids, const Division& division, bool keep_sealed_rooms, Diagnostics& diagnostics) {
    Zones zones = find_zones(solids, division, keep_sealed_rooms, diagnostics);
    const auto content = [&](std::uint32_t i) {
        const Cell& cell = division.cells.items[i];
        if (cell.area == 0) return void_leaf;
        if (cell.filling == Filling::structural) return index_of(in_structure) | solid_mark;
        return index_of(zones.of_cell[i]) | (cell.filling == Filling::detail ? solid_mark : 0);
    };
    return {
        {}, renumbered(division.tree, content), zones.count, std::move(zones.portals), std::move(zones.leak)};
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

Bsp bsp_of_brushes(const Solids& solids, const BspSettings& settings, Diagnostics& diagnostics,
                   BspMemo* memo) {
    std::optional<Hiders> brushes;
    in_parallel([&] { brushes.emplace(solids); },
                [&] {
                    if (memo != nullptr) memo->brushes = digests_of(solids);
                });
    Pieces pieces = exposed_pieces(solids, *brushes, memo);
    bool avoided_grazing = false;
    const auto attempt = [&](const SplitterSettings& choosing, Diagnostics& found) {
        const Division divided = divide(solids, *brushes, pieces, choosing, memo);
        avoided_grazing = avoided_grazing || divided.avoided_grazing;
        return zoned(solids, divided, settings.keep_sealed_rooms, found);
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
    if (memo != nullptr) {
        memo->pieces.end_run();
        memo->limbs.end_run();
        memo->seams.end_run();
    }
    return bsp;
}

}  // namespace

Bsp build_bsp(const Solids& solids, const BspSettings& settings, Diagnostics& diagnostics, BspMemo* memo) {
    if (solids.brushes.size() == 0 || solids.brushes.items.back().shell == Shell::none)
        return bsp_of_brushes(solids, settings, diagnostics, memo);
    Bsp bsp = bsp_of_brushes(without_slabs(solids), settings, diagnostics, memo);
    graft_slabs(solids, settings.exhaustive, bsp);
    return bsp;
}

Tree with_plain_solids(const Tree& tree) {
    return renumbered(tree, [](std::uint32_t number) { return is_solid(number) ? solid_mark : number; });
}

}  // namespace difbuild::compile
