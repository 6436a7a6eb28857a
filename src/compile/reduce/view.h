// A square picture of a level from far away.
#pragma once

#include "compile/reduce/facet.h"
#include "geometry/scanline.h"

namespace difbuild::compile::reduce {

class View {
public:
    // From the direction `toward_eye`, with the sphere round `bounds` just filling `side` pixels.
    View(const Vec3& toward_eye, const Box& bounds, int side)
        : centre_(bounds.centre()),
          scale_(side / length(bounds.size())),
          toward_eye_(normalized(toward_eye)),
          right_(perpendicular(toward_eye_)),
          down_(cross(right_, toward_eye_)),
          side_(side) {}

    std::size_t pixels() const { return static_cast<std::size_t>(side_) * side_; }

    // Calls visit(pixel, nearness) wherever the facet's front is seen. Nearness is in pixels too. Only
    // one row in `stride` is drawn.
    template <class Visit>
    void draw(const Facet& facet, Visit visit, int stride = 1) const {
        const double facing = dot(facet.plane.normal, toward_eye_);
        if (facing < 1e-6) return;
        geometry::Winding outline;
        double top = Box::far, bottom = -Box::far;
        for (const Vec3& corner : facet.ring) {
            const Vec3 offset = (corner - centre_) * scale_;
            const Vec3 point{dot(offset, right_) + side_ / 2.0, dot(offset, down_) + side_ / 2.0, 0};
            outline.push_back(point);
            top = std::min(top, point.y);
            bottom = std::max(bottom, point.y);
        }
        const double per_x = -dot(facet.plane.normal, right_) / facing;
        const double per_y = -dot(facet.plane.normal, down_) / facing;
        const double at_first =
            -facet.plane.distance(centre_) * scale_ / facing + (per_x + per_y) * (0.5 - side_ / 2.0);
        const int end_y = geometry::sample_from(bottom, 0, side_);
        const int first_y = (geometry::sample_from(top, 0, side_) + stride - 1) / stride * stride;
        for (int y = first_y; y < end_y; y += stride) {
            const auto [first_x, end_x] = geometry::covered_span(outline, y, side_);
            const double at_row = at_first + per_y * y;
            for (int x = first_x; x < end_x; ++x)
                visit(static_cast<std::size_t>(y) * side_ + x, static_cast<float>(at_row + per_x * x));
        }
    }

private:
    Vec3 centre_;
    double scale_;
    Vec3 toward_eye_;
    Vec3 right_;
    Vec3 down_;
    int side_;
};

}  // namespace difbuild::compile::reduce
