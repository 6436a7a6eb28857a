#include "assets/preview/raster.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "geometry/scanline.h"

namespace difbuild::preview {
namespace {

constexpr double near_distance = 0.01;  // In world units.
constexpr double infinity = std::numeric_limits<double>::infinity();

// Nothing if the plane is turned away.
std::optional<Vec3> nearness_of(const Plane& plane, const View& view, int samples) {
    const double height = plane.distance(view.eye);
    const double facing = dot(plane.normal, view.forward);
    if (!(view.perspective ? height > 1e-9 : facing < -1e-9)) return std::nullopt;
    const double per_x = dot(plane.normal, view.right);
    const double per_y = dot(plane.normal, view.down);
    const double at_corner =
        (view.perspective ? facing : height) - (per_x * view.size.width + per_y * view.size.height) / 2;
    return Vec3{per_x / samples, per_y / samples, at_corner} * (view.perspective ? -1 / height : 1 / facing);
}

}  // namespace

Raster::Raster(const std::vector<Polygon>& polygons, const View& view, int samples)
    : samples_(samples), width_(static_cast<int>(view.size.width) * samples) {
    const Plane near_plane = Plane::through(view.eye + view.forward * near_distance, -view.forward);
    for (std::uint32_t i = 0; i < polygons.size(); ++i) {
        const Polygon& polygon = polygons[i];
        const std::optional<Vec3> nearness = nearness_of(polygon.plane, view, samples);
        if (!nearness) continue;
        Winding ring = polygon.ring;
        if (view.perspective) ring.clip(near_plane, 0);
        Outline outline{i, {ring.begin(), ring.end()}, infinity, -infinity, *nearness};
        for (Vec3& corner : outline.corners) {
            corner = view.project(corner) * samples;
            outline.top = std::min(outline.top, corner.y);
            outline.bottom = std::max(outline.bottom, corner.y);
        }
        if (outline.corners.size() >= 3) outlines_.push_back(std::move(outline));
    }
}

std::vector<std::uint32_t> Raster::rows(int first, int count) const {
    const int top = first * samples_;
    const int bottom = top + count * samples_;
    std::vector<std::uint32_t> seen(static_cast<std::size_t>(bottom - top) * width_, no_polygon);
    std::vector<double> nearest(seen.size(), -infinity);
    for (const Outline& outline : outlines_) {
        if (outline.bottom < top || outline.top > bottom) continue;
        const int end_y = geometry::sample_from(outline.bottom, top, bottom);
        for (int y = geometry::sample_from(outline.top, top, bottom); y < end_y; ++y) {
            const auto [first_x, end_x] = geometry::covered_span(outline.corners, y, width_);
            const double at_row = dot(outline.nearness, {0.5, y + 0.5, 1});
            const std::size_t row = static_cast<std::size_t>(y - top) * width_;
            for (int x = first_x; x < end_x; ++x) {
                const double nearness = at_row + outline.nearness.x * x;
                if (nearness <= nearest[row + x]) continue;
                nearest[row + x] = nearness;
                seen[row + x] = outline.polygon;
            }
        }
    }
    return seen;
}

}  // namespace difbuild::preview
