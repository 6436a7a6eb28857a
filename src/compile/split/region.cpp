#include "compile/split/region.h"

namespace difbuild::compile {
namespace {

void list_seams(const Region& region, double scale, const Seams& around, std::vector<Seams>& parts) {
    if (region.halves.empty()) return parts.push_back(around);
    for (std::size_t half = 0; half < 2; ++half) {
        const Plane seam = half == 0 ? region.seam(scale) : region.seam(scale).flipped();
        Seams seams = around;
        std::erase_if(seams, [&](const Plane& farther) { return farther.normal == seam.normal; });
        seams.push_back(seam);
        list_seams(region.halves[half], scale, seams, parts);
    }
}

}  // namespace

std::vector<Seams> seams_of_parts(const Region& space, double scale) {
    std::vector<Seams> parts;
    list_seams(space, scale, {}, parts);
    return parts;
}

std::vector<Region*> parts_of(Region& space) {
    if (space.halves.empty()) return {&space};
    std::vector<Region*> parts;
    for (Region& half : space.halves) append_slice(parts, parts_of(half));
    return parts;
}

PlaneId add_plane(Solids& solids, const Plane& plane) {
    // As the parser orients them, so that the file stores a plane that the map has too only once.
    const bool flipped = plane.normal[geometry::major_axis(plane.normal)] < 0;
    const PlaneId first = solids.planes.add(flipped ? plane.flipped() : plane);
    const PlaneId second = solids.planes.add(flipped ? plane : plane.flipped());
    return flipped ? second : first;
}

}  // namespace difbuild::compile
