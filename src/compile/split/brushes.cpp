#include "compile/split/brushes.h"

#include "geometry/polyhedron.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::on_plane;
using geometry::tolerance::point_weld;

// The brush's own faces behind all of `seams`, then one on each seam. Any may be empty.
std::vector<Winding> faces_behind(const Solids& solids, BrushId brush, const Seams& seams) {
    std::vector<Winding> faces;
    for (const SideId side : solids.sides_of(brush)) faces.emplace_back(solids.ring(side));
    const Box box = Box::around(solids.corners_of(brush)).grown(1);
    for (const Plane& seam : seams) {
        Winding& section = faces.emplace_back(Winding::on(seam, box));
        for (const SideId side : solids.sides_of(brush)) {
            if (!section.clip(solids.plane(side), geometry::tolerance::rounding)) break;
        }
    }
    for (Winding& face : faces) {
        for (const Plane& seam : seams) {
            if (!face.empty()) face.clip(seam, on_plane);
        }
    }
    return faces;
}

}  // namespace

CutBrushes cut_brushes(const Solids& whole, const Seams& seams, std::span<const Plane> separators) {
    CutBrushes cut{{whole.planes}};
    Solids& solids = cut.solids;
    append_slice(solids.planes.items, separators);
    cut.in_part.items.resize(whole.sides.size());
    for (const BrushId brush : whole.brushes.ids()) {
        if (whole.brushes[brush].role == Role::portal) continue;
        Seams crossing;
        bool beyond = false;
        for (std::size_t i = 0; i < seams.size() && !beyond; ++i) {
            const Lies lies = classify(whole.corners_of(brush), seams[i], point_weld);
            beyond = lies == Lies::front;
            if (lies == Lies::across) crossing.push_back(seams[i]);
        }
        if (beyond) continue;
        const std::vector<Winding> faces = faces_behind(whole, brush, crossing);
        const auto some_face = std::ranges::find_if_not(faces, &Winding::empty);
        if (some_face == faces.end()) continue;

        const Slice own = whole.brushes[brush].sides;
        const std::uint32_t first = solids.sides.size();
        for (std::uint32_t i = 0; i < faces.size(); ++i) {
            const bool on_seam = i >= own.count;
            if (on_seam && faces[i].empty()) continue;
            const SideId original{own.start + (on_seam ? 0 : i)};
            const SideId side = solids.sides.add(
                {on_seam ? add_plane(solids, crossing[i - own.count]) : whole.sides[original].plane,
                 BrushId{solids.brushes.size()},
                 append_slice(solids.corners,
                              faces[i].empty() ? Ring(*some_face).first(1) : Ring(faces[i]))});
            cut.in_whole.add(original);
            if (!on_seam) cut.in_part[original] = side;
        }
        Brush& added = solids.brushes.items.emplace_back(whole.brushes[brush]);
        added.sides = {first, solids.sides.size() - first};
    }
    return cut;
}

void add_speck(Solids& solids, const Vec3& centre) {
    constexpr double half_side = geometry::tolerance::crack;
    std::vector<Plane> planes;
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec3& normal : {geometry::unit_axis(axis), -geometry::unit_axis(axis)})
            planes.push_back(Plane::through(centre + normal * half_side, normal));
    }
    const geometry::Polyhedron cube = geometry::polyhedron_from(planes);
    const BrushId brush = solids.brushes.add({{solids.sides.size(), 6}});
    for (std::size_t i = 0; i < planes.size(); ++i)
        solids.sides.add({add_plane(solids, planes[i]), brush, append_slice(solids.corners, cube.face(i))});
}

}  // namespace difbuild::compile
