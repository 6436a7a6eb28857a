#include "compile/floor_file.h"

#include "compile/bsp/csg.h"
#include "compile/link/tables.h"

namespace difbuild::compile {

Bytes floor_file(Solids solids) {
    constexpr double scale = 32;
    constexpr std::uint32_t filler = 0x00D0BD0B;
    struct Area {
        std::uint16_t corner_count;
        std::uint32_t first_index;
        std::uint32_t plane;
    };

    for (Brush& brush : solids.brushes.items) {
        if (brush.role == Role::detail) brush.role = Role::structural;
    }
    const Pieces pieces = exposed_pieces(solids);
    std::vector<dif::Plane> planes;
    std::vector<dif::Vec> points;
    std::vector<std::uint32_t> indices;
    std::vector<Area> areas;
    Interner<dif::Plane> known_planes;
    Interner<dif::Vec> known_points;
    for (const Piece& piece : pieces.items) {
        if (solids.role(piece.side) == Role::portal) continue;
        const dif::Plane plane = to_world(solids.plane(piece.side), scale);
        areas.push_back({static_cast<std::uint16_t>(piece.corners.count), size_of(indices),
                         known_planes.intern(planes, plane)});
        for (const Vec3& corner : pieces.ring(piece)) {
            const dif::Vec point = to_world(corner, scale);
            indices.push_back(known_points.intern(points, point));
        }
    }

    Bytes out;
    for (const std::uint32_t word : {0U, filler, filler, filler}) append(out, word);
    const auto add_array = [&](const auto& items) {
        append(out, size_of(items));
        append_array(out, items);
    };
    add_array(planes);
    add_array(points);
    add_array(indices);
    append(out, size_of(areas));
    for (const Area& area : areas) {
        append(out, area.corner_count);
        append(out, area.first_index);
        append(out, area.plane);
    }
    return out;
}

}  // namespace difbuild::compile
