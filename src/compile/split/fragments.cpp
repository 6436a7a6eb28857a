#include "compile/split/fragments.h"

#include "geometry/box_tree.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::point_weld;
using geometry::tolerance::rounding;
using Points = std::vector<Fragment::Point>;

Box box_around(const Points& ring) {
    Box box;
    for (const Fragment::Point& point : ring) box.add(point.position);
    return box;
}

// The part of a ring that lies across an axial plane which is behind it. Whether a point is on the plane, and
// where an edge crosses it, depend on that point or edge alone, so the surfaces that share one agree.
Points behind(const Points& ring, const Plane& plane) {
    const int axis = geometry::major_axis(plane.normal);
    Points kept;
    const Fragment::Point* from = &ring.back();
    for (const Fragment::Point& to : ring) {
        const double before = plane.distance(from->position), after = plane.distance(to.position);
        if (std::min(before, after) < -point_weld && std::max(before, after) > point_weld) {
            const bool rises = from->position[axis] < to.position[axis];
            const Vec3 &low = rises ? from->position : to.position,
                       &high = rises ? to.position : from->position;
            const double share = plane.distance(low) / (plane.distance(low) - plane.distance(high));
            kept.push_back({plane.project(low + (high - low) * share, axis)});
        }
        if (after <= point_weld) kept.push_back({to.position, to.is_corner || after >= -point_weld});
        from = &to;
    }
    // Welding can leave a point that is no corner the farthest out.
    if (std::ranges::count(kept, true, &Fragment::Point::is_corner) < 3) {
        for (Fragment::Point& point : kept) point.is_corner = true;
    }
    return kept;
}

// With those of `corners` that lie on its edges.
Points with_junctions(const Points& ring, const std::vector<Vec3>& corners) {
    Points closed;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec3 &from = ring[i].position, &to = ring[(i + 1) % ring.size()].position;
        std::vector<Vec3> between;
        for (const Vec3& corner : corners) {
            if (std::min(length(corner - from), length(corner - to)) > rounding &&
                length(geometry::nearest_on_segment(from, to, corner) - corner) < rounding)
                between.push_back(corner);
        }
        std::ranges::stable_sort(between, {},
                                 [&](const Vec3& point) { return length_squared(point - from); });
        closed.push_back(ring[i]);
        for (const Vec3& point : between) {
            if (length(point - closed.back().position) > rounding) closed.push_back({point, false});
        }
    }
    return closed;
}

std::size_t count_parts(const Region& region) {
    return region.halves.empty() ? 1 : count_parts(region.halves[0]) + count_parts(region.halves[1]);
}

class Cutter {
public:
    Cutter(std::size_t parts, double scale) : parts_(parts), scale_(scale) {}

    // `first` is the number of the region's first part.
    void place(Fragment fragment, const Vec3& normal, const Region& region, std::size_t first) {
        if (region.halves.empty()) return parts_[first].push_back(std::move(fragment));
        const auto place_in = [&](std::size_t half, Points ring) {
            place({fragment.whole, std::move(ring)}, normal, region.halves[half],
                  half == 0 ? first : first + count_parts(region.halves[0]));
        };
        const Plane seam = region.seam(scale_);
        const Box box = box_around(fragment.ring);
        const Lies lies = classify(std::array{box.min, box.max}, seam, point_weld);
        if (lies != Lies::across) {
            // A surface on the seam goes with the solid behind it.
            const bool below = lies == Lies::back || (lies == Lies::on && normal[region.axis] > 0);
            return place_in(below ? 0 : 1, std::move(fragment.ring));
        }
        Points lower = behind(fragment.ring, seam);
        for (const Fragment::Point& point : lower) {
            if (seam.distance(point.position) == 0) new_corners_.push_back({point.position, point.position});
        }
        place_in(0, std::move(lower));
        place_in(1, behind(fragment.ring, seam.flipped()));
    }

    // Where one seam ends on another, the corners that it made lie on the edges of the part beyond.
    std::vector<std::vector<Fragment>> close_junctions(const Surfaces& surfaces) {
        const geometry::BoxTree tree(new_corners_);
        for (std::vector<Fragment>& part : parts_) {
            for (Fragment& fragment : part) {
                if (!surfaces.items[fragment.whole].is(Surface::drawn)) continue;
                std::vector<Vec3> corners;
                tree.each(box_around(fragment.ring).grown(rounding),
                          [&](std::uint32_t i) { corners.push_back(new_corners_[i].min); });
                if (!corners.empty()) fragment.ring = with_junctions(fragment.ring, corners);
            }
        }
        return std::move(parts_);
    }

private:
    std::vector<std::vector<Fragment>> parts_;
    double scale_;
    std::vector<Box> new_corners_;
};

// Torque 3D and the Marble Blast engines take an interior with a single surface for another layout.
void halve_lone_fragment(const Surfaces& surfaces, std::vector<Fragment>& fragments) {
    const auto is_drawn = [&](const Fragment& it) { return surfaces.items[it.whole].is(Surface::drawn); };
    if (std::ranges::count_if(fragments, is_drawn) != 1) return;
    const auto lone = std::ranges::find_if(fragments, is_drawn);
    const Box box = box_around(lone->ring);
    const int axis = geometry::major_axis(box.size());
    if (box.size()[axis] <= 4 * point_weld) return;
    const Plane middle = Plane::through(box.centre(), geometry::unit_axis(axis));
    Fragment other{lone->whole, behind(lone->ring, middle)};
    lone->ring = behind(lone->ring, middle.flipped());
    fragments.insert(lone, std::move(other));
}

}  // namespace

std::vector<std::vector<Fragment>> cut_surfaces(const Solids& solids, const Surfaces& surfaces,
                                                const Region& space, double scale) {
    Cutter cutter(count_parts(space), scale);
    for (const SurfaceId id : surfaces.items.ids()) {
        const Surface& surface = surfaces.items[id];
        Points ring(surface.points.count);
        for (std::size_t i = 0; i < ring.size(); ++i)
            ring[i] = {surfaces.points[surfaces.ring(id)[i]], (surface.corner_mask >> i & 1) != 0};
        cutter.place({id, std::move(ring)}, solids.plane(surface.side).normal, space, 0);
    }
    std::vector<std::vector<Fragment>> parts = cutter.close_junctions(surfaces);
    for (std::vector<Fragment>& fragments : parts) halve_lone_fragment(surfaces, fragments);
    return parts;
}

}  // namespace difbuild::compile
