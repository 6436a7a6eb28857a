// The solid shape of a level, from the collision hulls of its compiled interior.
#pragma once

#include "compile/marble/level.h"
#include "geometry/box_tree.h"

namespace difbuild::compile::marble {

class Course {
public:
    // The parts of one interior, which must outlive this. The first has the platforms; they count as solid
    // where they are drawn.
    explicit Course(std::span<const dif::File> parts);

    std::size_t platform_count() const { return parts_.front().sub_objects.size(); }
    bool is_solid(const Vec3& point) const { return meets(point, point.z); }
    bool has_floor_under(const Vec3& point) const { return meets(point, -Box::far); }
    // For a level that has drawn none: room round the interior, the platforms' paths and every object.
    Box bounds_for(const Level& level) const;

private:
    struct Hull {
        const dif::Interior* interior;
        const dif::Hull* hull;
    };
    static std::vector<Hull> hulls_of(std::span<const dif::File> parts);
    static std::vector<Box> boxes_of(const std::vector<Hull>& hulls);
    // Whether anything solid lies straight below `top`, down to that height.
    bool meets(const Vec3& top, double bottom) const;

    std::span<const dif::File> parts_;
    std::vector<Hull> hulls_;
    geometry::BoxTree tree_;
};

}  // namespace difbuild::compile::marble
