#include "assets/preview/view.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/data/elementary.h"
#include "base/diagnostics/diagnostic.h"

namespace difbuild::preview {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr double margin = 1.06;  // The picture's size over that of what it frames.

struct Span {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    double middle() const { return (low + high) / 2; }
    double size() const { return high - low; }
};

// Never empty, so that nothing is divided by zero.
Span span_along(const std::vector<Polygon>& polygons, const Vec3& axis) {
    constexpr double least = 1e-3;
    Span span;
    for (const Polygon& polygon : polygons) {
        for (const Vec3& point : polygon.ring) {
            span = {std::min(span.low, dot(point, axis)), std::max(span.high, dot(point, axis))};
        }
    }
    return polygons.empty() ? Span{-1, 1} : Span{span.low - least, span.high + least};
}

// With axes of length 1, and level.
View looking(const Vec3& forward, image::Size size) {
    const Vec3 level = cross(forward, {0, 0, 1});
    const Vec3 right = length(level) > 1e-9 ? normalized(level) : Vec3{1, 0, 0};
    return {{}, right, cross(forward, right), forward, size};
}

// The eye from which all just fits. Each pair of opposite sides of the view's pyramid is pushed against the
// polygons; the pair that meets farther back decides the distance.
Vec3 framing_eye(const std::vector<Polygon>& polygons, const View& view, double pixel) {
    Vec3 eye{};
    double depth = std::numeric_limits<double>::infinity();
    for (const auto& [axis, pixels] :
         {std::pair(view.right, view.size.width), std::pair(view.down, view.size.height)}) {
        const double slope = pixel * pixels / 2 / margin;
        const double one_side = span_along(polygons, axis - view.forward * slope).high;
        const double other_side = span_along(polygons, axis + view.forward * slope).low;
        eye += axis * ((one_side + other_side) / 2);
        depth = std::min(depth, (other_side - one_side) / (2 * slope));
    }
    return eye + view.forward * depth;
}

View top_view(const Frame& frame, image::Size size) {
    if (!(frame.max_x > frame.min_x && frame.max_y > frame.min_y)) {
        throw Error("the frame has no area; give its lower corner first");
    }
    return {.eye = {(frame.min_x + frame.max_x) / 2, (frame.min_y + frame.max_y) / 2, 0},
            .right = {(frame.max_x - frame.min_x) / size.width, 0, 0},
            .down = {0, (frame.min_y - frame.max_y) / size.height, 0},
            .forward = {0, 0, -1},
            .size = size,
            .perspective = false};
}

}  // namespace

Vec3 toward(double azimuth, double elevation) {
    const double a = azimuth * radians_per_degree;
    const double e = elevation * radians_per_degree;
    return {elementary::sin(a) * elementary::cos(e), elementary::cos(a) * elementary::cos(e),
            elementary::sin(e)};
}

View view_of(const std::vector<Polygon>& polygons, const Settings& settings) {
    image::check_size(settings.size);
    if (settings.top_down) return top_view(*settings.top_down, settings.size);

    const double field = settings.field_of_view.value_or(settings.camera ? 90 : 40);
    if (!(field >= 1 && field <= 170)) throw Error("the field of view must be from 1 to 170 degrees");
    const double pixel = 2 * elementary::tan(field * radians_per_degree / 2) / settings.size.width;
    View view;
    if (settings.camera) {
        const auto& [eye, target] = *settings.camera;
        if (eye == target) throw Error("the camera is at its own target; move one of them");
        view = looking(normalized(Vec3{target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]}),
                       settings.size);
        view.eye = {eye[0], eye[1], eye[2]};
    } else {
        view = looking(-toward(settings.azimuth, settings.elevation), settings.size);
        view.eye = framing_eye(polygons, view, pixel);
    }
    view.right = view.right * pixel;
    view.down = view.down * pixel;
    return view;
}

View parallel_view(const std::vector<Polygon>& polygons, const Vec3& forward, image::Size size) {
    View view = looking(forward, size);
    const Span across = span_along(polygons, view.right);
    const Span along = span_along(polygons, view.down);
    view.perspective = false;
    view.eye = view.right * across.middle() + view.down * along.middle();
    view.right = view.right * (across.size() / size.width);
    view.down = view.down * (along.size() / size.height);
    return view;
}

Frame frame_of(const dif::File& file, image::Size size, std::uint32_t level) {
    image::check_size(size);
    const std::vector<Polygon> polygons = polygons_of(file, {.level = level});
    const Span x = span_along(polygons, {1, 0, 0});
    const Span y = span_along(polygons, {0, 1, 0});
    const double half_pixel = margin * std::max(x.size() / size.width, y.size() / size.height) / 2;
    return {x.middle() - half_pixel * size.width, y.middle() - half_pixel * size.height,
            x.middle() + half_pixel * size.width, y.middle() + half_pixel * size.height};
}

}  // namespace difbuild::preview
