#include "compile/light/surface_lamps.h"

#include <map>

#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

constexpr double usual_spacing = 128;
constexpr double most_squares = 4096;

// Those of a brush's face divide its own box evenly, so that a small one has one lamp wherever it is. The
// many small faces of a mesh share those of the world.
struct Squares {
    Vec3 origin;
    Vec3 size;

    std::array<double, 3> holding(const Vec3& point) const {
        const Vec3 offset = point - origin;
        return {std::floor(offset.x / size.x), std::floor(offset.y / size.y), std::floor(offset.z / size.z)};
    }
};

Squares squares_over(const Box& box, double spacing) {
    const Box room = box.grown(geometry::tolerance::crack);
    Squares squares{room.min, room.size()};
    for (int axis = 0; axis < 3; ++axis)
        squares.size[axis] /= std::max(1.0, std::ceil(box.size()[axis] / spacing));
    return squares;
}

template <class Visit>
void each_part(Ring ring, const Squares& squares, const Visit& visit) {
    const Box box = Box::around(ring).grown(-geometry::tolerance::point_weld);
    const auto low = squares.holding(box.min), high = squares.holding(box.max);
    for (int axis = 0; axis < 3; ++axis) {
        if (low[axis] >= high[axis]) continue;
        const double line =
            squares.origin[axis] + squares.size[axis] * std::ceil((low[axis] + high[axis]) / 2);
        Winding front, back;
        geometry::split(ring, {geometry::unit_axis(axis), -line}, geometry::tolerance::on_plane, front, back);
        each_part(front, squares, visit);
        return each_part(back, squares, visit);
    }
    visit(ring);
}

double spacing_for(const Level& level, const std::vector<SurfaceId>& surfaces) {
    double area = 0, extent = 0;
    for (const SurfaceId id : surfaces) {
        const Winding ring = level.surfaces.corners(id);
        area += geometry::area(ring);
        extent = std::max(extent, length(Box::around(ring).size()));
    }
    double spacing = usual_spacing;
    while (area / (spacing * spacing) + extent / spacing > most_squares) spacing *= 2;
    return spacing;
}

}  // namespace

void add_surface_lamps(const Level& level, const Lamp& lamp, std::vector<Lamp>& lamps) {
    const Steering& steering = lamp.emitter.steering;
    std::vector<SurfaceId> glowing;
    for (const SurfaceId id : level.surfaces.items.ids()) {
        const Surface& surface = level.surfaces.items[id];
        if (surface.is(Surface::drawn) && level.lights.faces[surface.side].texture == steering.texture)
            glowing.push_back(id);
    }
    const double spacing = spacing_for(level, glowing);
    const Space space{level.surfaces.tree, level.solids.planes};

    // The largest part in each square gets the lamp.
    struct Part {
        double area = 0;
        Vec3 place;
        Vec3 normal;
    };
    std::map<std::pair<std::int64_t, std::array<double, 3>>, Part> parts;
    for (const SurfaceId id : glowing) {
        const SideId side = level.surfaces.items[id].side;
        const Vec3& normal = level.solids.plane(side).normal;
        const int axis = geometry::major_axis(normal);
        const bool is_mesh = level.solids.brushes[level.solids.sides[side].brush].shell != Shell::none;
        const std::int64_t owner =
            is_mesh ? -1 - 2 * axis - int{normal[axis] > 0} : std::int64_t{index_of(side)};
        const Squares squares = is_mesh ? Squares{{}, {spacing, spacing, spacing}}
                                        : squares_over(Box::around(level.solids.ring(side)), spacing);
        each_part(level.surfaces.corners(id), squares, [&](Ring ring) {
            const Vec3 middle = geometry::centre(ring);
            const Part part{geometry::area(ring), middle + normal * steering.offset, normal};
            // From inside a brush it would shine out on all sides.
            if (is_solid(space.leaf_at(part.place))) return;
            Part& largest = parts.try_emplace({owner, squares.holding(middle)}, part).first->second;
            if (part.area > largest.area) largest = part;
        });
    }
    for (const auto& [square, part] : parts) {
        Emitter& copy = lamps.emplace_back(lamp).emitter;
        copy.origin = part.place;
        if (steering.along_normal) copy.axis = part.normal;
    }
}

}  // namespace difbuild::compile::baking
