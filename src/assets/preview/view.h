#pragma once

#include "assets/preview/scene.h"

namespace difbuild::preview {

// How the world falls on a grid of pixels, whose x grows to the right and whose y grows downward.
struct View {
    Vec3 eye;
    // These three stand at right angles. `right` is as long as one pixel is wide, and `down` as one is high.
    // With perspective, that holds at a distance of 1 from the eye.
    Vec3 right;
    Vec3 down;
    Vec3 forward;
    image::Size size;
    bool perspective = true;

    // The point's x and y in pixels. The z grows as it comes nearer, and can be interpolated across the
    // picture.
    Vec3 project(const Vec3& point) const {
        const Vec3 from_eye = point - eye;
        const double depth = dot(from_eye, forward);
        const double scale = perspective ? 1 / depth : 1;
        return {size.width / 2.0 + scale * dot(from_eye, right) / dot(right, right),
                size.height / 2.0 + scale * dot(from_eye, down) / dot(down, down),
                perspective ? scale : -depth};
    }

    // The point of the plane that is seen at x, y.
    Vec3 point_on(const Plane& plane, double x, double y) const {
        const Vec3 aside = right * (x - size.width / 2.0) + down * (y - size.height / 2.0);
        const Vec3 from = perspective ? eye : eye + aside;
        const Vec3 along = perspective ? forward + aside : forward;
        return from - along * (plane.distance(from) / dot(plane.normal, along));
    }
};

// A unit vector toward a bearing and a height in the sky.
Vec3 toward(double azimuth, double elevation);

// Throws Error if the settings make no picture.
View view_of(const std::vector<Polygon>& polygons, const Settings& settings);
// A view without perspective that looks along `forward`, and just covers the polygons.
View parallel_view(const std::vector<Polygon>& polygons, const Vec3& forward, image::Size size);

}  // namespace difbuild::preview
