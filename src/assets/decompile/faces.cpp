#include "assets/decompile/faces.h"

#include <fmt/core.h>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "geometry/tolerance.h"

namespace difbuild::decompile {
namespace {

using Triangle = std::array<Vec3, 3>;

// Twice the share of its value that a float can be off by.
constexpr double float_error = 1.2e-7;
// The size that compilers assume for the names that need no image.
constexpr image::Size special_size{16, 16};
// The extremes of pixels in a map unit. With the least, one pixel covers any level.
constexpr double least_density = 1e-6, most_density = 1e6;

// The corner moved to the grid, if it is nearly there.
std::optional<Vec3> on_grid(const Vec3& corner, double grid) {
    Vec3 snapped;
    for (int axis = 0; axis < 3; ++axis) snapped[axis] = std::round(corner[axis] / grid) * grid;
    return length(snapped - corner) < geometry::tolerance::point_weld ? std::optional(snapped) : std::nullopt;
}

// Three of the corners, in their order, that lie far apart.
Triangle wide_triangle(Ring ring) {
    const auto farthest = [&](const auto& distance) {
        return std::ranges::max_element(ring, {}, distance) - ring.begin();
    };
    const auto a = farthest([&](const Vec3& p) { return length_squared(p - ring[0]); });
    const auto b = farthest([&](const Vec3& p) { return length_squared(p - ring[a]); });
    const auto c = farthest([&](const Vec3& p) { return length_squared(cross(p - ring[a], p - ring[b])); });
    std::array places{a, b, c};
    std::ranges::sort(places);
    return {ring[places[0]], ring[places[1]], ring[places[2]]};
}

// Points that stand for the plane over the whole face.
Triangle points_on(const Plane& plane, Ring ring) {
    const auto fits = [&](const Triangle& points, double tolerance) {
        const std::optional<Plane> own = Plane::through(points[0], points[1], points[2]);
        return own && width(points) > slack && dot(own->normal, plane.normal) > 1 - 1e-8 &&
               classify(ring, *own, tolerance) == Lies::on;
    };
    const double noise = 0.001 + 2 * float_error * length(ring[0]);
    for (const double grid : {1.0, 0.125}) {
        std::vector<Vec3> snapped;
        for (const Vec3& corner : ring) {
            if (const auto point = on_grid(corner, grid)) snapped.push_back(*point);
        }
        if (snapped.size() < 3) continue;
        const Triangle points = wide_triangle(snapped);
        if (fits(points, std::min(noise, geometry::tolerance::on_plane))) return points;
    }
    // Points far apart, whole in two of their coordinates.
    const int axis = major_axis(plane.normal);
    Box box = Box::around(ring).grown(8);
    for (int k = 0; k < 3; ++k) {
        box.min[k] = std::floor(box.min[k]);
        box.max[k] = std::ceil(box.max[k]);
    }
    const Winding square = Winding::on(plane, box);
    Triangle points{square[0], square[1], square[2]};
    for (Vec3& point : points)
        point[axis] = tidy(point[axis], plane.is_axial() ? float_error * std::abs(point[axis]) + 1e-5 : 1e-5);
    return points;
}

map::Face plain_face(const Solid& solid, std::size_t i, const std::string& texture) {
    map::Face face{points_on(solid.planes[i], solid.face(i)), texture};
    map::set_default_axes(face);
    return face;
}

// A .dif counts repeats along world units, and a map pixels along map units. `axis` comes with the default
// direction, which stays if the file's has none.
void align(map::Axis& axis, const dif::Plane& stored, double pixels) {
    const Vec3 density = Vec3{stored[0], stored[1], stored[2]} * (pixels / map_scale);
    const double size = length(density), shift = stored[3] * pixels;
    if (size >= least_density && size <= most_density) {
        for (int k = 0; k < 3; ++k) axis.direction[k] = tidy(density[k] / size, float_error);
        axis.scale = tidy(1 / size, float_error / size);
    } else {
        axis.scale = 1 / least_density;
    }
    if (std::isfinite(shift))
        axis.shift = tidy(std::fmod(shift, pixels), 1e-4 + float_error * std::abs(shift));
}

}  // namespace

double tidy(double value, double tolerance) {
    double power = 1;
    for (int decimals = 0; decimals < 15; ++decimals, power *= 10) {
        const double rounded = std::round(value * power) / power;
        if (std::abs(rounded - value) <= tolerance) return rounded + 0.0;
    }
    return value;
}

Vec3 tidy(const Vec3& point) {
    const auto one = [](double value) { return tidy(value, 1e-5 + float_error * std::abs(value)); };
    return {one(point.x), one(point.y), one(point.z)};
}

image::Size BrushMaker::size_of(const std::string& texture) {
    const auto [entry, is_new] = sizes_.try_emplace(lower(texture), assumed_size);
    if (!is_new) return entry->second;
    const std::string_view bare = name_of(entry->first);
    const bool is_special = bare == "null" || bare == "origin" || bare == "trigger" || bare == "forcefield";
    const bool is_sought = settings_.image_size && !(is_special && bare == entry->first);
    const std::optional<image::Size> size = is_sought ? settings_.image_size(texture) : std::nullopt;
    if (size && size->width > 0 && size->height > 0) {
        entry->second = *size;
    } else {
        // WHITE is the compilers' placeholder.
        if (is_special || bare == "white") entry->second = special_size;
        if (!is_special) missing_.push_back(texture);
    }
    return entry->second;
}

map::Brush BrushMaker::brush_of(const Solid& solid, const std::string& texture) {
    faces_ += solid.planes.size();
    if (++brushes_ > map::max_brushes || faces_ > map::max_faces) {
        throw Error(fmt::format("this gives more than the {} brushes or {} faces that a map may have",
                                map::max_brushes, map::max_faces));
    }
    map::Brush brush;
    for (std::size_t i = 0; i < solid.planes.size(); ++i)
        brush.faces.push_back(plain_face(solid, i, texture));
    return brush;
}

map::Brush BrushMaker::brush_of(const PaintedSolid& painted) {
    map::Brush brush = brush_of(painted.solid, "NULL");
    for (std::size_t i = 0; i < brush.faces.size(); ++i) {
        const Polygon* like = painted.faces[i].like;
        if (like == nullptr || like->texture.empty()) continue;
        map::Face& face = brush.faces[i];
        face.texture = like->texture;
        if (!like->texgen || !painted.faces[i].is_aligned) continue;
        const image::Size size = size_of(face.texture);
        align(face.u, like->texgen->u, size.width);
        align(face.v, like->texgen->v, size.height);
    }
    return brush;
}

}  // namespace difbuild::decompile
