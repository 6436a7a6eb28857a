// Brushes as the compiler works on them: checked, convex, on welded planes, in map units.
#pragma once

#include "geometry/weld.h"

namespace difbuild::compile {

using geometry::Box;
using geometry::Plane;
using geometry::PlaneId;
using geometry::PointId;
using geometry::Ring;
using geometry::Vec3;
using geometry::Winding;

enum class BrushId : std::uint32_t {};
enum class SideId : std::uint32_t {};

enum class Role : std::uint32_t { structural, detail, portal };

struct Side {
    PlaneId plane{};
    BrushId brush{};
    Slice corners;
};

// For a slab behind a face of a mesh, the kind of surface that the face belongs to; see mesh/slabs.h. An
// `outer` or `inner` one is closed, and faces away from what it encloses or towards it.
enum class Shell : std::uint32_t { none, open, outer, inner };

struct Brush {
    Slice sides;
    Role role = Role::structural;
    Shell shell = Shell::none;
};

// Brushes are in file order, which decides between faces that overlap.
struct Solids {
    Table<PlaneId, Plane> planes;
    std::vector<Vec3> corners;
    Table<SideId, Side> sides;
    Table<BrushId, Brush> brushes;

    Ring ring(SideId side) const { return sides[side].corners.of(corners); }
    const Plane& plane(SideId side) const { return planes[sides[side].plane]; }
    Role role(SideId side) const { return brushes[sides[side].brush].role; }
    IdRange<SideId> sides_of(BrushId brush) const {
        return {brushes[brush].sides.start, brushes[brush].sides.count};
    }
    // Those of all its sides, so each several times.
    Ring corners_of(BrushId brush) const {
        const auto own = brushes[brush].sides.of(sides.items);
        return {&corners[own.front().corners.start],
                &corners[own.back().corners.start] + own.back().corners.count};
    }
    std::vector<Box> brush_boxes() const {
        std::vector<Box> boxes;
        boxes.reserve(brushes.size());
        for (const BrushId brush : brushes.ids()) boxes.push_back(Box::around(corners_of(brush)));
        return boxes;
    }
    bool contains(BrushId brush, const Vec3& point, double slack = 0) const {
        for (const SideId side : sides_of(brush)) {
            if (plane(side).distance(point) > slack) return false;
        }
        return true;
    }
};

// What cutting faces into surfaces needs to know besides their shape.
struct Shading {
    struct OfBrush {
        std::uint32_t lumel = 32;  // In map units.
        std::uint32_t passes_ambient = 0;
    };
    Table<SideId, std::uint8_t> drawn;
    Table<BrushId, OfBrush> brushes;
};

}  // namespace difbuild::compile
